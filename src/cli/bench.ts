import { Argument, type Command } from "commander";
import { SUITE_NAMES, type SuiteFlags, type SuiteName } from "../../bench/suite.js";
import { print } from "./output.js";

const HELP = `
Suites:
  tables    each workload beside a plain JavaScript loop and the native C++ loop
  long      tables just within one WebAssembly memory, and past it; takes long
  sweep     every kernel, and the planner, on sets of every shape
  threads   one thread against all cores
  output    the speed of each format, and a cold start
  records   published figures, recomputed at full scale
  search    searches and a long period, beside the native loop
  gpu       searches with a GPU, and on all cores, against one thread; needs the package webgpu
  octal     octal periods and tables, beside the native sparse-space solver
  take-away take-away tables, beside the native quadratic loop
  rules     rules and hexadecimal codes, beside their native loops
  sums      the verifier beside a plain JavaScript walk, a large graph, long sums and counts
  cluster   two workers on a Redis against two local threads; needs redis-server

Examples:
  grundy bench
  grundy bench --full --only squares
  grundy bench threads --json`;

export function addBench(program: Command): void {
  program
    .command("bench")
    .summary("measure this machine")
    .description("Time grundy on this machine. The native loop needs g++, clang++ or $CXX.")
    .addArgument(new Argument("[suite]").choices(SUITE_NAMES).default("tables"))
    .option("--full", "use the documented sizes; the default ones end in about a minute")
    .option("--only <text>", "run only the jobs whose names contain this")
    .option("--rounds <n>", "how many runs to take the best of", "3")
    .option("--json", "print one JSON object")
    .addHelpText("after", HELP)
    .action(async (suite: SuiteName, flags: SuiteFlags) =>
      (await import("../../bench/index.js")).runBench(suite, flags, print),
    );
}
