import type { Command } from "commander";
import { readSum, splitWords } from "../../api/files/sum.js";
import {
  type Reasoned,
  type Solution,
  type SolveOptions,
  solveWithReasons,
} from "../../api/solve.js";
import { InputError } from "../../base/errors.js";
import { printAll, toColumns, toJson } from "../output/print.js";
import { addHeaderFlags, addRunFlags, LIMIT_HELP, type RunFlags, withRun } from "../run.js";
import { readingOf } from "../words.js";

const EXAMPLES = `
Examples:
  grundy solve 1-4@34 1-4@17 1-4@22 1-4@136 1-4@475
  grundy solve nim@4 kayles@1e30 --explain
  grundy solve take:2@1e1000
  grundy solve --misere nim@1 nim@2 kayles@4
  grundy solve mock-turtles@HTHHTH   also turning-turtles, ruler and turnips
  grundy solve graph:moves.txt@start take:2@20/3`;

interface SolveFlags extends RunFlags, Pick<SolveOptions, "moves" | "limit" | "misere"> {
  readonly positions?: string;
}

/** The values in binary, one above the other, over their nim-sum. */
function describeColumns(values: bigint[], nimSum: bigint, misere = false): string {
  const digits = values.reduce((most, value) => Math.max(most, value.toString(2).length), 1);
  const rows = [...values.entries(), ["nim-sum", nimSum] as const].map(([name, value]) => [
    name,
    String(value),
    [...value.toString(2).padStart(digits, "0")].join(" "),
  ]);
  return `${toColumns(["component", "value", "binary"], rows)}The nim-sum has a 1 under each column with an odd number of ones.${misere ? "" : " A winning move makes them all even."}\n\n`;
}

function* reasonLines(
  { solution, reason, working }: Reasoned,
  texts: string[],
  { explain, misere }: SolveFlags,
): Generator<string> {
  const { nimSum } = solution;
  const values = solution.values.filter((value) => value !== null);
  for (const [index, value] of values.entries())
    yield `Component ${index}: ${texts[index]} has value ${value}.\n`;
  if (explain && nimSum !== null) yield describeColumns(values, nimSum, misere);
  for (const line of (explain && working?.()) || []) yield `${line}\n`;
  yield `${reason}\n`;
}

function whoWins({ outcome, moves, truncated }: Solution<bigint | string>): string {
  if (outcome === "P") return "The player to move loses (a P-position): there is no winning move.";
  if (moves.length === 0 && !truncated)
    return "The player to move wins (an N-position), having no move.";
  const count = truncated
    ? `There are too many winning moves to list; here are the first ${moves.length}`
    : `There ${moves.length === 1 ? "is 1 winning move" : `are ${moves.length} winning moves`}`;
  return `The player to move wins (an N-position). ${count}:`;
}

function* textParts(solved: Reasoned, texts: string[], flags: SolveFlags): Generator<string> {
  yield* reasonLines(solved, texts, flags);
  yield `${whoWins(solved.solution)}\n`;
  for (const move of solved.solution.moves)
    yield `  In component ${move.component} (${texts[move.component]}), ${solved.wordsOf(move)}.\n`;
}

function* jsonParts({
  moves,
  truncated,
  ...figures
}: Solution<bigint | string>): Generator<string> {
  yield `${toJson(figures).slice(0, -1)},"moves":[`;
  for (const [index, move] of moves.entries()) yield (index > 0 ? "," : "") + toJson(move);
  yield `],"truncated":${truncated}}\n`;
}

export function addSolve(program: Command): void {
  addHeaderFlags(addRunFlags(program.command("solve")))
    .summary("who wins a sum of games, and how")
    .description("Print each position's value, their nim-sum, who wins, and every winning move.")
    .usage("GAME@HEAP... [options]")
    .argument("[position...]")
    .option("--positions <file>", "also the positions of a file, or with - of standard input")
    .option("--misere", "whoever moves last loses")
    .option("--moves <n>", "the most winning moves to list (default: 1000)")
    .option("--limit <n>", LIMIT_HELP)
    .addHelpText("after", EXAMPLES)
    .action(async (words: string[], flags: SolveFlags) => {
      const { moves, limit, misere, positions } = flags;
      const texts = splitWords(words, positions);
      if (texts.length === 0)
        throw new InputError(
          "Give the positions of a sum, as in nim@3 kayles@5, or --positions FILE.",
        );
      const solved = await withRun(flags, "heaps", async (options) => {
        const sum = await readSum(texts, { ...options, ...readingOf(flags) });
        return solveWithReasons(sum, { ...options, moves, limit, misere });
      });
      await printAll(flags.json ? jsonParts(solved.solution) : textParts(solved, texts, flags));
    });
}
