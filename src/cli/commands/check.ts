import type { Command } from "commander";
import { type CertificateCheck, checkCertificate } from "../../api/certificate.js";
import { checkPlainFile } from "../../api/checkTable.js";
import { InputError, RunError } from "../../base/errors.js";
import { TableFileError } from "../../io/binReader.js";
import { parseFile, startOfFile } from "../../io/files.js";
import { readGame } from "../../io/readGames.js";
import { withPlainFile } from "../../io/spool.js";
import { printResult } from "../output/destination.js";
import { addThreadFlags, type CommandOptions, type RunFlags, say, withRun } from "../run.js";

interface CheckFlags extends RunFlags {
  readonly game?: string;
  readonly sample?: string;
  readonly seed?: string;
}

const EXAMPLES = `
Examples:
  grundy check proof.json
  grundy check squares.bin --sample 1000 --seed 7
  grundy check b014586.txt --game squares`;

type Report = [{ readonly ok: boolean }, string];

/** A check of fewer heaps is mostly over at once. */
const LONG_CHECK_HEAPS = 2 ** 20;
const RATE_MS = 2000;

function roughly(seconds: number): string {
  const units = Object.entries({ years: 31_557_600, days: 86_400, hours: 3600, minutes: 60 });
  const [unit, length] = units.find(([, each]) => seconds > 2 * each) ?? ["seconds", 1];
  return `${Math.ceil(seconds / length)} ${unit}`;
}

/** Says what a long check will cost: its heaps at once, and its time as soon as a rate is known. */
function forecasting(options: CommandOptions): CommandOptions {
  const started = performance.now();
  let hasBegun = false;
  let hasRate = false;
  return {
    ...options,
    onProgress(progress) {
      const { done, total } = progress;
      const elapsed = performance.now() - started;
      if (!hasBegun && total >= LONG_CHECK_HEAPS)
        say(`This check computes up to ${total} heaps, with plain code on one thread.`);
      hasBegun = true;
      if (!hasRate && elapsed > RATE_MS && done > 0) {
        say(
          `At the rate so far, its ${total} heaps take ${roughly((elapsed / 1000) * (total / done))}.`,
        );
        hasRate = true;
      }
      options.onProgress?.(progress);
    },
  };
}

function claimOf(result: CertificateCheck): string {
  const { game, outcomes, preperiod, period, saltus, order, lastHeap, parameter, from } = result;
  if (parameter !== undefined)
    return `the ${outcomes ? "outcomes" : "values"} of ${game} follow this law for every ${parameter} from ${from} on`;
  const repeat = `least preperiod ${preperiod} and least period ${period}`;
  if (order === undefined)
    return `the ${outcomes ? "outcomes" : "values"} of ${game} have ${repeat}${saltus ? `, with saltus ${saltus}` : ""}`;
  return period === null
    ? `the misere quotient of ${game} up to heap ${lastHeap} is this one of order ${order}`
    : `the misere quotient of ${game} is this one of order ${order}, with ${repeat}`;
}

async function certificateReport(
  path: string,
  flags: CheckFlags,
  options: CommandOptions,
): Promise<Report> {
  if ((flags.game ?? flags.sample ?? flags.seed) !== undefined)
    throw new InputError(
      "A certificate names its game and is checked whole, so it takes no --game, --sample or --seed.",
    );
  const result = await checkCertificate(
    parseFile(path, (text) => text),
    forecasting(options),
  );
  const { ok, reason } = result;
  const claim = claimOf(result);
  return [result, ok ? `OK: ${claim}.` : `FAILED: it claims that ${claim}. ${reason}`];
}

async function tableReport(
  path: string,
  name: string,
  flags: CheckFlags,
  options: CommandOptions,
): Promise<Report> {
  const game = flags.game === undefined ? undefined : readGame(flags.game, {});
  const result = await checkPlainFile(path, name, {
    ...options,
    game,
    sample: flags.sample,
    seed: flags.seed,
  }).catch((error: unknown) => {
    // Here a damaged table is a failed check, and not bad input.
    const damaged =
      error instanceof TableFileError && ["corrupt", "truncated"].includes(error.problem);
    throw damaged ? new RunError(error.message) : error;
  });
  const { wrong, checked, count } = result;
  const hint = result.fitsFromHeapOne
    ? " The values fit if the first is that of heap 1; a table starts at heap 0."
    : "";
  const place = wrong?.position ? `position (${wrong.position})` : `heap ${wrong?.heap}`;
  return [
    result,
    wrong
      ? `FAILED: ${place} is stored as ${wrong.stored}, but its options give ${wrong.expected}.${hint}`
      : `OK: ${checked} of ${count} heaps were checked, and each is the mex of its options.`,
  ];
}

export function addCheck(program: Command): void {
  addThreadFlags(program.command("check"))
    .summary("re-prove a certificate, or audit a table")
    .description(
      "Check a stored table, or the certificate of a period, a law or a misere quotient, with plain code. Exits 1 if it is wrong.",
    )
    .argument("<file>", "or - for standard input")
    .option("--game <game>", "the game of a table that is not a bin file")
    .option("--sample <n>", "check only this many of a table's heaps")
    .option("--seed <n>", "decides the sample (default: 0)")
    .addHelpText("after", EXAMPLES)
    .action(async (path: string, flags: CheckFlags) => {
      const [result, words] = await withRun(flags, "heaps", (options) =>
        withPlainFile(path, options.signal, async (plain) => {
          const isJson = /^\s*\{/.test(String(await startOfFile(plain, 256)));
          return isJson
            ? certificateReport(plain, flags, options)
            : tableReport(plain, path, flags, options);
        }),
      );
      await printResult(flags, result, () => `${words}\n`);
      if (!result.ok) process.exitCode = 1;
    });
}
