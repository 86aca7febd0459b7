// Runs a suite, and prints its rows as they come, as a Markdown table.

import { mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, cpus, machine, tmpdir, type } from "node:os";
import { join } from "node:path";
import { InputError, quote } from "../src/base/errors.js";
import { parseCount } from "../src/text/numbers.js";
import { clusterSuite } from "./cluster.js";
import { fitSuite } from "./fit.js";
import { gpuSuite } from "./gpu.js";
import { longSuite } from "./long.js";
import { misereSuite } from "./misere.js";
import { octalLongSuite } from "./octalLong.js";
import { outputSuite } from "./output.js";
import { patternsSuite } from "./patterns.js";
import { findCompiler, NATIVE_FLAGS } from "./programs.js";
import { recordsSuite } from "./records.js";
import { boardsSuite, octalSuite, rulesSuite, searchSuite, takeAwaySuite } from "./rivals.js";
import type { Row, Suite, SuiteFlags, SuiteName } from "./suite.js";
import { sumsSuite } from "./sums.js";
import { sweepSuite } from "./sweep.js";
import { tablesSuite } from "./tables.js";
import { threadsSuite } from "./threads.js";

const SUITES: Record<SuiteName, Suite> = {
  tables: tablesSuite,
  long: longSuite,
  sweep: sweepSuite,
  threads: threadsSuite,
  output: outputSuite,
  records: recordsSuite,
  search: searchSuite,
  patterns: patternsSuite,
  fit: fitSuite,
  gpu: gpuSuite,
  octal: octalSuite,
  "octal-long": octalLongSuite,
  "take-away": takeAwaySuite,
  rules: rulesSuite,
  boards: boardsSuite,
  misere: misereSuite,
  sums: sumsSuite,
  cluster: clusterSuite,
};

function describeMachine(): string {
  const compiler = findCompiler();
  const native = compiler
    ? `${compiler.version}, ${NATIVE_FLAGS.join(" ")}`
    : "no C++ compiler found, so no native loop";
  return `${cpus()[0]?.model.trim()}, ${availableParallelism()} cores; ${type()} ${machine()}; Node ${process.version}; ${native}`;
}

function line(cells: unknown[], fill = " "): string {
  const padded = cells.map((cell, column) =>
    column === 0 ? String(cell).padEnd(42, fill) : String(cell ?? "-").padStart(11, fill),
  );
  return `| ${padded.join(" | ")} |\n`;
}

export async function runBench(
  name: SuiteName,
  { full = false, only = "", json, ...flags }: SuiteFlags,
  print: (text: string) => Promise<void>,
): Promise<void> {
  const rounds = parseCount(flags.rounds, "The number of rounds", 1, 1000);
  const { method, rows: measure } = SUITES[name];
  const about = { machine: describeMachine(), method, rounds };
  if (!json) await print(`Machine: ${about.machine}\nMethod: ${method}\nRounds: ${rounds}\n\n`);
  const folder = mkdtempSync(join(tmpdir(), "grundy-bench-"));
  const rows: Row[] = [];
  try {
    for await (const row of measure({ full, rounds, folder, wants: (job) => job.includes(only) })) {
      const columns = Object.keys(row);
      const heading =
        rows.push(row) === 1
          ? line(columns) +
            line(
              columns.map(() => ""),
              "-",
            )
          : "";
      if (!json) await print(heading + line(Object.values(row)));
    }
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
  if (rows.length === 0)
    throw new InputError(`No job of the ${name} suite has ${quote(only)} in its name.`);
  if (json) await print(`${JSON.stringify({ ...about, rows })}\n`);
}
