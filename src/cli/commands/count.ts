import { type Command, Option } from "commander";
import { type CountOptions, count, countByHistogram } from "../../api/count.js";
import { InputError } from "../../base/errors.js";
import { parseFile } from "../../io/files.js";
import { parseHistogram } from "../../io/readHistogram.js";
import { printResult } from "../output/destination.js";
import { toLines } from "../output/print.js";
import { addRunFlags, LIMIT_HELP, type RunFlags, withRun } from "../run.js";
import { gameAndCountIn } from "../words.js";

type Choice = "heaps" | "from" | "unordered" | "distinct" | "total" | "modulo" | "limit";

interface CountFlags extends RunFlags, Pick<CountOptions, Choice> {
  readonly histogram?: string;
}

const EXAMPLES = `
Examples:
  grundy count squares 100001 --heaps 3 --unordered
  grundy count kayles 1e30 --heaps 1000 --from 1 --modulo 1000000007
  grundy count nim 8 --from 1 --heaps 3 --distinct
  grundy count nim 101 --total 100 --unordered
  grundy count --histogram statistics.json --heaps 3`;

async function runCount(words: string[], flags: CountFlags): Promise<void> {
  const { heaps, from, unordered, distinct, total, modulo, limit, histogram: path } = flags;
  if (path !== undefined && words.length > 0)
    throw new InputError("--histogram takes the place of the game and the number of heaps.");
  const histogram = path === undefined ? undefined : parseFile(path, parseHistogram);
  const result = await withRun(flags, "heaps", (options) => {
    const choice = { ...options, heaps, unordered, distinct, modulo };
    if (histogram) return countByHistogram(histogram, choice);
    const { game, count: below } = gameAndCountIn(words, flags);
    return count(game, below, { ...choice, from, total, limit });
  });
  await printResult(flags, result, toLines);
}

export function addCount(program: Command): void {
  addRunFlags(program.command("count"))
    .summary("how many sums of K heaps below N lose")
    .description("Count the sums of K heaps, each below N, that lose and that win.")
    .usage("GAME N --heaps K [options]")
    .argument("[game-and-n...]")
    .option("--heaps <k>", "how many heaps a sum has")
    .option("--from <h>", "the least heap (default: 0)")
    .option("--unordered", "count multisets, and not tuples")
    .option("--distinct", "no two heaps are equal")
    .option(
      "--total <t>",
      "the heaps add up to t; without --heaps, any number of heaps, none empty",
    )
    .addOption(
      new Option(
        "--histogram <file>",
        "how many heaps have each value, in place of GAME and N",
      ).conflicts(["from", "total", "limit"]),
    )
    .option("--modulo <m>", "give the counts' remainders on division by m")
    .option("--limit <n>", LIMIT_HELP)
    .addHelpText("after", EXAMPLES)
    .action(runCount);
}
