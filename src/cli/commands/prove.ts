import type { Command } from "commander";
import { certify } from "../../api/certificate.js";
import { type Law, type ProveOptions, prove, spellClass } from "../../api/prove.js";
import { RunError } from "../../base/errors.js";
import { openOut, printResult, type ResumeFlags } from "../output/destination.js";
import { toColumns, toLines } from "../output/print.js";
import { addThreadFlags, type TimedFlags, withRun } from "../run.js";

type ProveFlags = TimedFlags & ResumeFlags & Pick<ProveOptions, "outcomes" | "from" | "show">;

const EXAMPLES = `
Examples:
  grundy prove 3,5,8,c
  grundy prove s,2s+1,3s+1 --show
  grundy prove s,4s,12s+1,16s+1 --outcomes --out cubic.json
  grundy prove misere:s..2s,5s+1`;

const MOST_SHOWN = 30;

/** The first rows, and how many more there are. */
function someRows(headings: string[], rows: (string | number)[][]): string {
  const more = rows.length - MOST_SHOWN;
  return (
    toColumns(headings, rows.slice(0, MOST_SHOWN)) +
    (more > 0 ? `and ${more} more, which --json lists\n` : "")
  );
}

function describeTheorem({
  family,
  outcomes,
  parameter,
  from,
  modulus,
  pieces,
  proven,
}: Law): string {
  if (pieces.length === 0) return "Nothing is proven.\n";
  const scope = `${proven ? "Theorem. For every" : "Proven in part. But for the members that are left, for every"} ${parameter} >= ${from}`;
  const head = `${scope}, the ${outcomes ? "outcomes" : "values"} of ${family} have this least preperiod and period.\n`;
  if (modulus === 1)
    return `${head}\n${toLines({ preperiod: pieces[0].preperiod, period: pieces[0].period })}`;
  const rows = pieces
    .toSorted((a, b) => a.remainders[0] - b.remainders[0])
    .map((piece) => [piece.remainders.join(" "), piece.preperiod, piece.period]);
  return head + toColumns([`${parameter} mod ${modulus}`, "preperiod", "period"], rows);
}

function describe(law: Law): string {
  const { parameter, start, exceptions, unproven, blocks = [] } = law;
  let text = describeTheorem(law);
  if (exceptions.length > 0) {
    const rows = exceptions.map(({ at, preperiod, period }) => [at, preperiod, period]);
    text += `\nFrom ${parameter} = ${start} on, it also holds for the earlier members, but for these:\n${someRows([parameter, "preperiod", "period"], rows)}`;
  }
  if (blocks.length > 0) text += "\nThe block that repeats, where ^ says how many times:\n";
  for (const each of blocks) text += `${spellClass(each, parameter)}:  ${each.block}\n`;
  if (unproven.length === 0) return text;
  const rows = unproven.map((each) => [spellClass(each, parameter), each.why]);
  return `${text}\nNot proven:\n${someRows(["members", "why"], rows)}`;
}

async function runProve(words: string[], flags: ProveFlags): Promise<void> {
  const { out, outcomes, from, show, seconds } = flags;
  const write = await openOut(flags);
  const law = await withRun(flags, "classes", (options) =>
    prove(words.join(" "), { ...options, outcomes, from, show, seconds }),
  );
  await printResult(flags, law, describe);
  if (out === undefined) return;
  if (!law.proven)
    throw new RunError("The law is not proven for every member, so no certificate was written.");
  await write([`${JSON.stringify(certify(law))}\n`]);
}

export function addProve(program: Command): void {
  addThreadFlags(program.command("prove"))
    .summary("the law of a family, as a theorem for every member")
    .description(
      "Prove the least preperiod and period of every member of a family whose moves are linear in one name.",
    )
    .usage("FAMILY [options]")
    .argument("<family...>")
    .option("--outcomes", "the law of who wins, and not of the values")
    .option(
      "--from <n>",
      "the first value of the name (default: the least that makes every move positive)",
    )
    .option("--show", "also print the repeating block of each class")
    .option("--seconds <n>", "stop after so long, and give what is proven (default: 60)")
    .option("--out <file>", "write its certificate, for grundy check")
    .option("--force", "replace a file that exists")
    .addHelpText("after", EXAMPLES)
    .action(runProve);
}
