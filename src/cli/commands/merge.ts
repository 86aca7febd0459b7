import type { Command } from "commander";
import { secondsSince } from "../../base/work.js";
import { openOut, printResult, type ResumeFlags } from "../output/destination.js";
import {
  addReportFlags,
  describeSearch,
  type ReportFlags,
  rowFormatOf,
} from "../output/searchReport.js";

const EXAMPLES = `
A shard is what search --shard wrote to --out, with its .checkpoint file beside it, or what it
printed with --json.

Examples:
  grundy merge part1.csv part2.csv --out all.csv
  grundy merge part*.json --records`;

export function addMerge(program: Command): void {
  addReportFlags(program.command("merge"))
    .summary("join the shards of a search")
    .description("Join every shard of a search into what one run would have given.")
    .argument("<shard...>")
    .option("--json", "print one JSON object")
    .option("--out <file>", "write the joined rows")
    .option("--force", "replace a file that exists")
    .addHelpText("after", EXAMPLES)
    .action(async (paths: string[], flags: ReportFlags & ResumeFlags & { json?: boolean }) => {
      const started = performance.now();
      const { mergedRows, mergeSummaries, readShards } = await import("../../io/mergeShards.js");
      const shards = readShards(paths);
      const format = rowFormatOf(flags);
      if (format) await (await openOut(flags))(mergedRows(shards, format));
      const result = { ...mergeSummaries(shards), seconds: secondsSince(started) };
      await printResult(flags, result, () => describeSearch(result, flags));
    });
}
