import type { Command } from "commander";
import { type FileSearch, searchWithFiles } from "../../api/files/search.js";
import {
  addResumeFlags,
  checkpointPath,
  existingOf,
  isOnStdout,
  printResult,
  type ResumeFlags,
  targetOf,
} from "../output/destination.js";
import { print } from "../output/print.js";
import {
  addReportFlags,
  describeSearch,
  type ReportFlags,
  rowFormatOf,
} from "../output/searchReport.js";
import {
  addGpuFlags,
  addThreadFlags,
  PERIOD_LIMIT_HELP,
  type RunFlags,
  rangeOption,
  unlessListing,
  withRun,
} from "../run.js";
import { readingOf } from "../words.js";

interface SearchFlags
  extends RunFlags,
    ResumeFlags,
    ReportFlags,
    Omit<FileSearch, "plot" | "existing"> {
  readonly range?: string[];
  readonly plot?: string;
  readonly redis?: string | true;
}

const EXAMPLES = `
--where, --sort, --group-by and --fit take formulas. They may use period, preperiod, saltus, zeros,
greatestValue, outcomePeriod, outcomePreperiod, expandable, g(h), size, min, max, the moves s1, s2,
..., and the family's names or else the moves a, b, ... With --versus there are also otherPeriod,
otherPreperiod and sameValues. / is exact, and // rounds down.

Examples:
  grundy search --size 3 --max 128
  grundy search --max 22 --outcomes --top 1
  grundy search --max 32 --outcomes --gpu
  grundy search --family "a,b,a+b" --range a=1..50 --range b=a+1..200 --out rows.csv
  grundy search --family 3,5,8,c --range c=9..400 --fit --plot periods.png
  grundy search --family "1..k,c" --range k=2..4 --range "c=[8,12,16]" --out -
  grundy search --size 3 --max 60 --group-by "preperiod > 0"
  grundy search --size 2 --max 60 --where "(a+b) % period != 0"
  grundy search --size 3 --max 40 --sort "period - outcomePeriod"
  grundy search --size 6 --max 200 --sample 1e5 --seed 7
  grundy search --octal 2 --limit 1e4
  grundy search --size 5 --max 100 --shard 2/8 --out part2.csv --resume`;

function runSearch(flags: SearchFlags): Promise<void> {
  const { redis, plot } = flags;
  const isListing = isOnStdout(flags);
  const asked: FileSearch = {
    ...flags,
    ...readingOf(flags),
    ranges: flags.range,
    format: rowFormatOf(flags),
    rows: isListing ? print : flags.out,
    checkpoint: checkpointPath(flags, redis !== undefined),
    // On a cluster, the same command picks a search up.
    existing: redis !== undefined && !flags.force ? "resume" : existingOf(flags),
    plot: targetOf(plot, flags),
    cluster: redis === undefined ? undefined : { redis: redis === true ? undefined : redis },
  };
  const hasCondition = flags.where !== undefined;
  return withRun(flags, unlessListing("games", isListing), (options) =>
    searchWithFiles(asked, options, (result, figure) =>
      printResult(flags, { ...result, plot }, () =>
        describeSearch(result, { ...flags, figure, hasCondition }),
      ),
    ),
  );
}

export function addSearch(program: Command): void {
  const command = addGpuFlags(addThreadFlags(program.command("search")))
    .summary("the periods of a whole family of games")
    .description("Find the proven period of every game of a family, and print the longest.")
    .option("--size <k>", "every set of k moves from 1 to --max")
    .option("--max <m>", "the greatest move; without --size, every set whose greatest move it is")
    .option("--symmetric", "only the sets that have n-s whenever they have s, for greatest move n")
    .option("--sample <n>", "instead of them all, n independent draws")
    .option("--seed <n>", "decides the sample (default: 0)")
    .option("--family <moves>", "moves as formulas, such as a,b,a+b or 1..k,c or all-but:a,b,a+b")
    .addOption(rangeOption())
    .option("--games <file>", "the games of a file, one to a line")
    .option("--octal <digits>", "every octal code 0.xyz with so many digits")
    .option("--with4", "with --octal, the codes 4.xyz too")
    .option("--variant <name>", "sink, misere, pass or losing:-4,-8, for every set")
    .option("--all-seeds", "each set under every seed of losing:")
    .option("--outcomes", "the periods of who wins, and not of the values")
    .option("--limit <n>", PERIOD_LIMIT_HELP)
    .option("--where <condition>", "keep only the games that meet it")
    .option("--sort <formula>", "list the games for which it is greatest (default: period)")
    .option("--group-by <formula>", "count the kept games by it")
    .option("--versus <family>", "a second game in the same names, to compare with")
    .option(
      "--fit [figure]",
      "seek a formula in the family's names for the period, or another figure",
    )
    .option("--plot <file>", "draw that figure, or else the score or the period, in a PNG")
    .option("--top <t>", "how many games to list (default: 10)")
    .option("--shard <i/n>", "only the ith of n parts, from 1, for grundy merge")
    .option("--redis [url]", "hand the work to grundy workers (default: $GRUNDY_REDIS_URL)");
  addResumeFlags(
    addReportFlags(command),
    "write every kept or unresolved game, as .csv or .jsonl; - is standard output",
  )
    .addHelpText("after", EXAMPLES)
    .action(runSearch);
}
