import type { Command } from "commander";
import { type Explanation, explain } from "../../api/explain.js";
import { readPosition } from "../../api/files/sum.js";
import { describeMove, playMove } from "../../api/positions.js";
import { value } from "../../api/value.js";
import type { PositionInput } from "../../index.js";
import { printResult } from "../output/destination.js";
import { addHeaderFlags, addRunFlags, LIMIT_HELP, type RunFlags, say, withRun } from "../run.js";
import { readingOf } from "../words.js";

const EXAMPLES = `
Examples:
  grundy value squares@1000000
  grundy value 2,5,7@1e100          a finite set answers through its period
  grundy value take:2@100/7         heap 100, when at most 7 may be taken
  grundy value kayles@5 --explain   its options, their values and the mex
  grundy value @moves.txt@5e6`;

function* workingLines(
  position: Parameters<typeof explain>[0],
  { value, options, truncated }: Explanation,
): Generator<string> {
  if (options.length === 0)
    return yield truncated
      ? "It has too many options to list."
      : "There is no move, so the value is 0.";
  yield truncated ? `The first ${options.length} options:` : "The options:";
  for (const option of options) {
    const parts = playMove(position as PositionInput, option).length;
    const sum = parts > 1 ? ", the nim-sum of its heaps' values" : "";
    yield `  ${describeMove(position, option)}: value ${option.value}${sum}`;
  }
  const seen = [...new Set(options.map((option) => option.value))].sort((a, b) => Number(a - b));
  yield truncated
    ? `The mex, the least value that none of all the options has, is ${value}.`
    : `The mex of {${seen.join(", ")}}, the least value that is not among them, is ${value}.`;
}

export function addValue(program: Command): void {
  addHeaderFlags(addRunFlags(program.command("value")))
    .summary("the Grundy value of one position")
    .description("Print the Grundy value of a position, written GAME@HEAP.")
    .usage("GAME@HEAP [options]")
    .argument("<position...>")
    .option("--limit <n>", LIMIT_HELP)
    .addHelpText("after", EXAMPLES)
    .action(async (words: string[], flags: RunFlags & { limit?: string }) => {
      const found = await withRun(flags, "heaps", async (run) => {
        const position = await readPosition(words, { ...run, ...readingOf(flags) });
        const options = { ...run, limit: flags.limit };
        if (!flags.explain) return value(position, options);
        const working = await explain(position, options);
        for (const line of workingLines(position, working)) say(line);
        return working.value;
      });
      await printResult(flags, { value: found }, () => `${found}\n`);
    });
}
