// Every command shows progress and hears Ctrl-C, and no walk runs out of memory.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, writeFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { CLI, grundy, run, scratch } from "../support/programs.js";

/** Each takes far longer than this, so a job that is deaf or silent fails on any machine. */
const PATIENCE_MS = 4000;
const AS_TERMINAL = "data:text/javascript,process.stderr.isTTY=true";

const LONG_JOBS = [
  "table squares 1e8 --stats",
  "table wythoff 5000 --plot ~plot.png",
  "outcomes squares 1e10 --stats",
  "value rule:n-d_for_d_in_divisors(n)@1e12",
  "terms squares first-heaps 1000",
  "period 0.007 --limit 1e8",
  "search --family all-but:a+7,2a+2,3a+2,a --range a=1..80",
  "search --family a,b,a+b --range a=1..1000 --range b=a+1..2000",
  "prove s,8s,30s+1,37s+1,38s+1",
  "solve --misere nim@1e6 kayles@3",
  "genus 0.007 9999",
  "misere 0.07",
  "count nim 1000 --total 1000",
  "verify 2,5,7@1000 1,3,4@1000 nim@500",
  "check ~proof.json",
];

const within = (promise) =>
  Promise.race([promise, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, "too late"))]);

test.each(LONG_JOBS)("%s shows progress, and ends on Ctrl-C", async (line) => {
  const path = scratch();
  const claim = { game: "0.354", outcomes: false, preperiod: 10061916, period: 1180, saltus: 0 };
  writeFileSync(
    path("proof.json"),
    JSON.stringify({ format: "grundy-period-certificate", version: 2, ...claim }),
  );
  const words = line
    .split(" ")
    .map((word) => word.replaceAll("_", " ").replace(/^~.*/, (name) => path(name.slice(1))));
  const child = spawn(process.execPath, ["--import", AS_TERMINAL, CLI, ...words]);
  onTestFinished(() => void child.kill("SIGKILL"));
  const ended = once(child, "exit");
  const shown = new Promise((resolve) =>
    child.stderr.on("data", (text) => /so far| left/.test(text) && resolve("shown")),
  );
  expect(await within(shown)).toBe("shown");
  await new Promise((resolve) => setTimeout(resolve, 900));
  child.kill("SIGINT");
  expect(await within(ended)).toEqual([130, null]);
  expect(existsSync(path("plot.png"))).toBe(false);
});

test.each([
  "rule:n-1; n//2@1e9",
  "rule:n-k for k in 1..n/2@1e9",
  "rule(a,b): (a-1,b); (a,b-1)@(1e7,1e7)",
  "pass:rule:n-1; n//2@1e7",
])("%s is refused within 400 MB", (position) => {
  const { status, stderr } = run(process.execPath, [
    "--max-old-space-size=400",
    CLI,
    "value",
    position,
  ]);
  expect([status, stderr]).toEqual([1, expect.stringMatching(/too long to walk/)]);
});

test.each([
  [["search", "--family", "rule:n-a", "--range", "a=1..3"], /not rules or vectors/],
  [["search", "--family", "(a,1),(1,2)", "--range", "a=1..3"], /not rules or vectors/],
  [["table", "row:1", 5], /as in row:3:wythoff/],
  [["outcomes", "wythoff", "1e9"], /lines along its rays/],
  [["table", "0.06", "1e9", "--stats"], /Past 2\^28 heaps/],
])("%j is refused with its cause", (words, message) => {
  const { status, stderr } = grundy(...words);
  expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
});
