// The built command, scratch folders, and the outside programs that some tests need.

import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const CLI = join(ROOT, "dist/cli.cjs");
export const LIBRARY = new URL("../../dist/index.js", import.meta.url).href;

export function run(program, args, options = {}) {
  return spawnSync(program, args.map(String), {
    encoding: "utf8",
    maxBuffer: 2 ** 28,
    timeout: 100_000,
    ...options,
  });
}

export const grundy = (...args) => run(process.execPath, [CLI, ...args]);
export const grundyJson = (...args) => JSON.parse(grundy(...args, "--json").stdout);
export const script = (source, ...flags) =>
  run(process.execPath, [...flags, "--input-type=module", "-e", source]);

/** Starts the command. `ended` resolves to its exit code and signal. */
export function start(...args) {
  const child = spawn(process.execPath, [CLI, ...args.map(String)]);
  onTestFinished(() => void child.kill("SIGKILL"));
  return { child, ended: once(child, "exit") };
}

/** Paths in a folder that ends with the test. */
export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "grundy-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return (name = "") => join(folder, name);
}

/** Whether to skip for want of a program. It says so plainly, and in CI it never skips. */
export function lacks(found, what) {
  if (found || process.env.CI) return false;
  process.stderr.write(`SKIPPED: the tests that need ${what}, which was not found.\n`);
  return true;
}
