import { Argument, type Command } from "commander";
import { SUITE_SUMMARIES, type SuiteFlags, type SuiteName } from "../../../bench/suite.js";
import { print } from "../output/print.js";

const SUITE_LINES = Object.entries(SUITE_SUMMARIES).map(
  ([name, summary]) => `  ${name.padEnd(10)} ${summary}`,
);

const HELP = `
Suites:
${SUITE_LINES.join("\n")}

Examples:
  grundy bench
  grundy bench --full --only squares
  grundy bench threads --json`;

export function addBench(program: Command): void {
  program
    .command("bench")
    .summary("measure this machine")
    .description("Time grundy on this machine. The native loop needs g++, clang++ or $CXX.")
    .addArgument(new Argument("[suite]").choices(Object.keys(SUITE_SUMMARIES)).default("tables"))
    .option("--full", "use the documented sizes; the default ones end in about a minute")
    .option("--only <text>", "run only the jobs whose names contain this")
    .option("--rounds <n>", "how many runs to take the best of", "3")
    .option("--json", "print one JSON object")
    .addHelpText("after", HELP)
    .action(async (suite: SuiteName, flags: SuiteFlags) =>
      (await import("../../../bench/index.js")).runBench(suite, flags, print),
    );
}
