import type { Command } from "commander";
import { secondsSince } from "../../runtime/runTask.js";
import { type ResumeFlags, writeOut } from "../output/destination.js";
import {
  addReportFlags,
  type ReportFlags,
  reportSearch,
  rowFormatOf,
} from "../output/searchReport.js";
import { hearingSignals, interrupted } from "../run.js";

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
      if (format)
        await hearingSignals(() => writeOut(flags, mergedRows(shards, format), interrupted));
      await reportSearch({ ...mergeSummaries(shards), seconds: secondsSince(started) }, flags);
    });
}
