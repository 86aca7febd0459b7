import type { Command } from "commander";
import { type Listeners, outcomesByTheorem, scanTable } from "../../api/scan.js";
import { askedOf } from "../../api/size.js";
import { losingSink } from "../../io/streamSink.js";
import { printResult, targetOf } from "../output/destination.js";
import { print } from "../output/print.js";
import { checkStatsFlags, describeTotals, MOD_HELP, type StatsFlags } from "../output/report.js";
import { addRunFlags, type RunFlags, unlessListing, withRun } from "../run.js";
import { gameAndCountIn } from "../words.js";

interface OutcomesFlags extends RunFlags, StatsFlags {
  readonly plot?: string;
  readonly force?: boolean;
}

const EXAMPLES = `
Examples:
  grundy outcomes squares 100
  grundy outcomes misere:2,5,7 50 --json
  grundy outcomes wythoff 20
  grundy outcomes maharaja 300 --plot losing.png
  grundy outcomes squares 4e7 --stats --mod 10`;

async function runOutcomes(words: string[], flags: OutcomesFlags): Promise<void> {
  checkStatsFlags(flags);
  const { game, count } = gameAndCountIn(words, flags);
  const { json = false, stats, mod } = flags;
  const plot = targetOf(flags.plot, flags);
  const isListing = !stats && (json || !plot);
  await withRun(flags, unlessListing("heaps", isListing), async (options) => {
    const { losing, totals } =
      (plot ? undefined : outcomesByTheorem(game, count, { ...options, mod })) ?? {};
    if (totals && stats) return printResult(flags, totals, describeTotals);
    if (losing) return printResult(flags, { losing }, () => losing.map((heap) => `${heap}\n`));
    const listeners: Listeners = [];
    if (plot)
      listeners.push(async (job) =>
        (await import("../../api/files/plot.js")).plotListener(job, plot, options),
      );
    if (isListing) listeners.push((job) => losingSink(job, json, print));
    const asked = askedOf(game, "outcomes", count, { ...options, mod });
    const { zeros, shape, residues, seconds } = await scanTable(asked, {
      ...options,
      stats,
      mod,
      listeners,
    });
    const cells = shape?.reduce((product, side) => product * BigInt(side), 1n) ?? asked.to;
    if (stats)
      await printResult(flags, { count: cells, zeros, shape, residues, seconds }, describeTotals);
  });
}

export function addOutcomes(program: Command): void {
  addRunFlags(program.command("outcomes"))
    .summary("the losing heaps below N")
    .description("Print the losing heaps (P-positions) below N, one to a line.")
    .usage("GAME N [options]")
    .argument("<game-and-n...>")
    .option("--stats", "count them instead")
    .option("--mod <m>", MOD_HELP)
    .option("--plot <file>", "draw them instead, light on dark, in a PNG")
    .option("--force", "replace a file that exists")
    .addHelpText("after", EXAMPLES)
    .action(runOutcomes);
}
