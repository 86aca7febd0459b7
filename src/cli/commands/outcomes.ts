import type { Command } from "commander";
import { plannedJob } from "../../api/plannedJob.js";
import { losingByTheorem, parseMod, scan } from "../../api/scan.js";
import { askedOf } from "../../api/size.js";
import type { Job } from "../../engine/job.js";
import { PlaceWriter } from "../../io/boardText.js";
import { ListEncoder } from "../../io/text.js";
import { rulesOf } from "../../rulesets/parse.js";
import { secondsSince } from "../../runtime/runTask.js";
import type { Totals } from "../../tables/tally.js";
import { parseWhole } from "../../text/numbers.js";
import { readGameAndCount } from "../input/game.js";
import { print, printAll, toJson } from "../output/print.js";
import { checkStatsFlags, describe, MOD_HELP, type StatsFlags } from "../output/report.js";
import { addRunFlags, type RunFlags, withRun } from "../run.js";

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

/** From a theorem, the count may be of any size. */
async function printByTheorem(
  losingBelow: (count: bigint) => bigint[],
  count: bigint,
  flags: RunFlags & StatsFlags,
): Promise<void> {
  const started = performance.now();
  const mod = parseMod(flags.mod);
  const losing = losingBelow(count);
  if (!flags.stats)
    return print(
      flags.json ? `${toJson({ losing })}\n` : losing.map((heap) => `${heap}\n`).join(""),
    );
  const residues = mod === undefined ? undefined : new Array<number>(mod).fill(0);
  if (residues) for (const heap of losing) residues[Number(heap % BigInt(residues.length))]++;
  const totals = { count, zeros: losing.length, residues, seconds: secondsSince(started) };
  return printAll(flags.json ? [`${toJson(totals)}\n`] : describe(totals));
}

/** It gives the text of each next list of losing heaps or cells. */
function listerOf({ shape }: Job, json = false): (losing: Float64Array) => Uint8Array {
  const heaps = new ListEncoder(json ? "commas" : "lines");
  if (!shape) return (losing) => heaps.encode(losing);
  const places = new PlaceWriter(shape, json ? "," : " ");
  let listed = 0;
  const before = (): string => (json ? (listed++ > 0 ? ",[" : "[") : "");
  return (losing) => places.write(losing, before, () => (json ? "]" : "\n"));
}

async function runOutcomes(words: string[], flags: OutcomesFlags): Promise<void> {
  checkStatsFlags(flags);
  const { game, count } = readGameAndCount(words, flags);
  const { json, stats = false } = flags;
  const byTheorem = losingByTheorem(rulesOf(game), flags.kernel);
  if (byTheorem && flags.plot === undefined)
    return printByTheorem(byTheorem, parseWhole(count, "The number of heaps"), flags);
  const listing = !stats && (json === true || flags.plot === undefined);
  const totals = await withRun(flags, { unit: "heaps", listing }, async ({ options }) => {
    const started = performance.now();
    const job = await plannedJob(
      askedOf(game, count, { mod: flags.mod }),
      "outcomes",
      options,
      stats && (flags.mod ?? flags.plot) === undefined,
    );
    const { shape } = job;
    const list = listerOf(job, json);
    const plot =
      flags.plot === undefined
        ? undefined
        : await (await import("../output/plot.js")).openPlot(flags.plot, job, flags);
    const copy = listing || plot !== undefined;
    let last: Totals | undefined;
    if (json && listing) await print('{"losing":[');
    for await (const item of scan({ job, copy, tally: stats, mod: parseMod(flags.mod) }, options)) {
      if (item.losing) plot?.mark(item.losing);
      if (item.losing && listing) await print(list(item.losing));
      last = item.totals ?? last;
    }
    await plot?.write();
    if (last)
      return {
        count: shape?.reduce((cells, side) => cells * BigInt(side), 1n) ?? last.count,
        zeros: last.zeros,
        shape,
        residues: last.residues,
        seconds: secondsSince(started),
      };
    return undefined;
  });
  if (totals) await printAll(json ? [`${toJson(totals)}\n`] : describe(totals));
  else if (json) await print("]}\n");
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
