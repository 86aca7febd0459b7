// The programs that a benchmark runs, each in a new process.

import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { crc32 } from "node:zlib";
import { spellChecksum } from "../src/io/checksum.js";
import type { Timed } from "./measure.js";

/** This file runs from dist/, as part of the bundle. */
const inPackage = (path: string): URL => new URL(`../${path}`, import.meta.url);
export const CLI = fileURLToPath(inPackage("dist/cli.cjs"));
export const NATIVE_FLAGS = ["-O3", "-march=native", "-std=c++17"];

export interface Workload {
  readonly kind: "table" | "outcomes";
  /** As both the command and the native loop spell it. */
  readonly game: string;
  readonly count: number;
}

export function workloadFile(name: string): string {
  return `@${fileURLToPath(inPackage(`bench/workloads/${name}.txt`))}`;
}

export function runJson(
  program: string,
  args: string[],
): Record<string, unknown> & { seconds: number } {
  return JSON.parse(execFileSync(program, args, { encoding: "utf8", maxBuffer: 2 ** 28 }));
}

export function grundy(
  ...args: (string | number)[]
): Record<string, unknown> & { seconds: number } {
  return runJson(process.execPath, [CLI, ...args.map(String), "--json"]);
}

/** The `seconds` of `--stats`. */
export function grundyStats({ kind, game, count }: Workload, threads: number): Timed {
  const { seconds, max, sum, zeros } = grundy(kind, game, count, "--stats", "--threads", threads);
  return { seconds, facts: kind === "table" ? { max, sum, zeros } : { zeros } };
}

/** Runs code that has `grundy` and `args`, and sets `result`. The process's peak memory is added to that. */
export function inLibrary(
  code: string,
  args: string[],
): Record<string, unknown> & { seconds: number; megabytes: number } {
  const script = `
    const [library, ...args] = process.argv.slice(1);
    const grundy = await import(library);
    ${code}
    console.log(JSON.stringify({ ...result, megabytes: process.resourceUsage().maxRSS / 1000 }));`;
  const library = inPackage("dist/index.js").href;
  const result = runJson(process.execPath, ["--input-type=module", "-e", script, library, ...args]);
  return { ...result, megabytes: Number(result.megabytes) };
}

const TABLE_CALL = `
  const [kind, game, count] = args;
  const text = game.startsWith("@") && (await import("node:fs")).readFileSync(game.slice(1), "utf8");
  const parsed = grundy.parseGame(text || game);
  const started = performance.now();
  const found = await grundy[kind](parsed, count, { threads: 1 });
  const seconds = (performance.now() - started) / 1000;
  let sum = Number(found.sum ?? 0);
  for (let index = 0; index < found.length; index++) sum += found[index];
  const result = { seconds, facts: kind === "outcomes" ? { zeros: found.length } : { sum } };`;

/** A call of the library on one thread. */
export function grundyLibrary(
  { kind, game, count }: Workload,
  call: "table" | "outcomes" | "statistics" = kind,
): Timed & { megabytes: number } {
  return inLibrary(TABLE_CALL, [call, game, String(count)]);
}

/** The first line of the version of the C++ compiler, and its command; undefined if there is none. */
export function findCompiler(): { command: string; version: string } | undefined {
  for (const command of process.env.CXX ? [process.env.CXX] : ["g++", "clang++"]) {
    const { status, stdout } = spawnSync(command, ["--version"], { encoding: "utf8" });
    if (status === 0) return { command, version: stdout.split("\n")[0] };
  }
  return undefined;
}

/** With `checksum`, the loop also writes its table, after its clock has stopped. */
export type NativeLoop = (workload: Workload, checksum?: boolean) => Timed;

/** Builds a file of bench/baseline/, if there is a compiler, and returns the program's path. */
export function compile(name: string, folder: string): string | undefined {
  const compiler = findCompiler();
  if (!compiler) return undefined;
  const source = fileURLToPath(inPackage(`bench/baseline/${name}.cpp`));
  const program = join(folder, name);
  execFileSync(compiler.command, [...NATIVE_FLAGS, source, "-o", program]);
  return program;
}

export function buildNative(folder: string): NativeLoop | undefined {
  const program = compile("baseline", folder);
  const dump = join(folder, "baseline.u32");
  if (program === undefined) return undefined;
  return ({ kind, game, count }, checksum = false) => {
    const { seconds, max, sum, zeros } = runJson(program, [
      kind,
      game,
      String(count),
      ...(checksum ? [dump] : []),
    ]);
    // For outcomes the loop stores 1 for a losing heap.
    if (kind === "outcomes") return { seconds, facts: { zeros: sum } };
    if (!checksum) return { seconds, facts: { max, sum, zeros } };
    const facts = { max, sum, zeros, checksum: spellChecksum(crc32(readFileSync(dump))) };
    rmSync(dump);
    return { seconds, facts };
  };
}
