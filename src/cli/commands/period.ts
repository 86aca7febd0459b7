import { rm } from "node:fs/promises";
import type { Command } from "commander";
import { certify, expectCertificate, obstacleToCheck } from "../../api/certificate.js";
import { describeLimits } from "../../api/help.js";
import { type Period, type PeriodOptions, period, spellBlock } from "../../api/period.js";
import { RunError } from "../../base/errors.js";
import { checkDestination } from "../../io/fileSink.js";
import { attempt, parseFile } from "../../io/files.js";
import { replaceFile } from "../../io/replace.js";
import {
  addResumeFlags,
  checkpointPath,
  existingOf,
  openOut,
  printResult,
  type ResumeFlags,
} from "../output/destination.js";
import { note } from "../output/notes.js";
import { toColumns, toLines } from "../output/print.js";
import { addRunFlags, PERIOD_LIMIT_HELP, type RunFlags, withRun } from "../run.js";
import { gameIn } from "../words.js";

type PeriodFlags = RunFlags &
  ResumeFlags &
  Pick<PeriodOptions, "outcomes" | "limit" | "row" | "show" | "expansion">;

const EXAMPLES = `
Default limits:
${describeLimits()}

Examples:
  grundy period 2,4,7
  grundy period kayles --show
  grundy period 1000000007,1000000009 --show
  grundy period 1,3,4 --expansion
  grundy period 7,9,65,67,74 --outcomes --out proof.json
  grundy period wythoff --row 3
  grundy period all-but:2,3,5,7
  grundy period 0.376 --limit 5e6 --checkpoint 376.checkpoint --resume`;

function describe({
  proven,
  provable,
  preperiod,
  period,
  saltus,
  reason,
  observed,
  limit,
}: Period): string {
  if (proven) return toLines({ preperiod, period, saltus: saltus || undefined });
  if (!observed) return `${reason}${provable ? "" : ` A repeat was not found up to ${limit}.`}\n`;
  return `${reason}\nObserved up to ${limit}, and not proven: a repeat every ${observed.period} heaps from heap ${observed.preperiod}${observed.saltus > 0 ? `, with saltus ${observed.saltus}` : ""}.\n`;
}

function describeBlock(result: Period): string {
  const { cycle, exceptions = [], preperiod } = result.observed ?? result;
  if (!cycle) return "";
  const spell = (value: number): string | number => (result.outcomes ? "PN"[value] : value);
  const key = result.outcomes ? " (P loses, N wins)" : "";
  const text = `\nThe block that repeats from heap ${preperiod}${key}:\n${cycle.map(spell).join(" ")}\n\n`;
  if (exceptions.length === 0) return `${text}There are no exceptions.\n`;
  const rows = exceptions.map(({ heap, value }) => [heap, spell(value)]);
  return `${text}The exceptions:${toColumns(["heap", result.outcomes ? "outcome" : "value"], rows)}`;
}

function describeRuns(result: Period): string {
  const text = spellBlock(result);
  return text ? `\nThe block in runs, where ^ says how many times:\n${text}\n` : "";
}

function describeExpansion({ expansion, expansionRule, period, outcomes }: Period): string {
  if (!expansion || !expansionRule) return "";
  const { from, remainders } = expansionRule;
  const rule =
    remainders.length > 0
      ? `From ${from} on, they are the amounts whose remainder on division by ${period} is one of: ${remainders.join(" ")}`
      : `From ${from} on, there is none.`;
  return `\nThese amounts can be moves, and change no ${outcomes ? "outcome" : "value"}:\n${expansion.join(" ")}\n${rule}\n`;
}

async function runPeriod(words: string[], flags: PeriodFlags): Promise<void> {
  const game = gameIn(words, flags);
  const { out, outcomes, limit, row, show, expansion } = flags;
  const path = checkpointPath(flags);
  const existing = existingOf(flags);
  const write = await openOut(
    flags,
    out === undefined ? undefined : expectCertificate(game, { outcomes, row }),
  );
  const isResumed =
    path !== undefined && (await checkDestination({ path, existing }, true)) && flags.resume;
  const checkpoint = isResumed ? parseFile(path, (text) => text) : undefined;
  const onCheckpoint =
    path === undefined
      ? undefined
      : (text: string) => attempt(`write ${path}`, () => replaceFile(path, text));
  const result = await withRun(flags, "heaps", (options) =>
    period(game, { ...options, outcomes, limit, row, checkpoint, onCheckpoint, show, expansion }),
  );
  const parts = [describe, describeBlock, describeExpansion, describeRuns];
  await printResult(flags, result, () => parts.map((part) => part(result)));
  // Without a proof the checkpoint stays, for a run with a greater limit.
  if (!result.proven && out !== undefined)
    throw new RunError("No period is proven, so no certificate was written.");
  if (!result.proven) return;
  if (out !== undefined) {
    const certificate = certify(result);
    await write([`${JSON.stringify(certificate, null, 2)}\n`]);
    const obstacle = await obstacleToCheck(certificate, {});
    if (obstacle)
      note(`The certificate is written, but grundy check cannot verify it. ${obstacle}`);
  }
  if (path !== undefined) await rm(path, { force: true });
}

export function addPeriod(program: Command): void {
  addResumeFlags(
    addRunFlags(program.command("period")),
    "write a proven period's certificate, for grundy check",
  )
    .summary("the proven preperiod and period of a game")
    .description("Print the least preperiod and least period of a game, if they can be proven.")
    .usage("GAME [options]")
    .argument("<game...>")
    .option("--outcomes", "the period of who wins, and not of the values")
    .option("--row <x>", "of a game on two heaps: the period of the positions (x, y)")
    .option("--show", "also print the repeating block, and the earlier heaps that depart from it")
    .option("--expansion", "also print the amounts that can join a finite set and change nothing")
    .option("--limit <n>", PERIOD_LIMIT_HELP)
    .addHelpText("after", EXAMPLES)
    .action(runPeriod);
}
