// Command lines and files that could be taken for another question.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { setTimeout as pause } from "node:timers/promises";
import { expect, test } from "vitest";
import { CLI, grundy, grundyJson, run, scratch, start } from "../support/programs.js";

const shell = (line, cwd) =>
  run("bash", ["-c", `grundy() { "${process.execPath}" "${CLI}" "$@"; }; ${line}`], { cwd });

test("words that may not be one set are refused", () => {
  expect(grundy("period", "1,4,5", "1,4,6").stderr).toMatch(/could be one set/);
  expect(grundy("table", "2,5,7", 10, 20).stderr).toMatch(/could be one set/);
  expect(grundy("table", "{2,", "5,", "7}", 9).stderr).toBe("");
  expect(grundy("solve", "nim@3", "+", 4, "+", "2,5,7@20").stderr).toMatch(/"4" has no game/);
});

test("--out - is standard output, and a short write to it fails", () => {
  const path = scratch();
  expect(shell("grundy table 2,5,7 4 --out -", path()).stdout).toBe("0\n0\n1\n1\n");
  expect(readdirSync(path())).toEqual([]);
  expect(shell("ulimit -f 8; grundy table 2,5,7 5000 > s.txt", path()).status).toBe(1);
});

test("a search says how many matched, a misere sum how it ends, and terms start anywhere", () => {
  const family = ["--family", "2k+1,2k+3,4k+3", "--range", "k=1..50"];
  expect(grundy("search", ...family, "--where", "period != 2").stdout).toMatch(/matched +50/);
  expect(grundy("solve", "--misere", "1-3@5", "--explain").stderr).toContain("moves last loses");
  expect(grundy("terms", "2,5,7", "values", 2, "--offset", -1).stdout).toBe("-1 0\n0 0\n");
});

test("a file of moves with two columns asks which", () => {
  const file = scratch()("prices.csv");
  writeFileSync(file, "amount,price\n4,1\n");
  expect(grundy("table", `@${file}`, 7).stderr).toMatch(
    /"amount" and "price". Which has the moves/,
  );
});

test.each([
  ["ports.dot", "digraph { p -> q:left:sw -> r }", { p: 0, q: 1, r: 0 }],
  ["remark.dot", "digraph H\n// a remark\n{ p -> /* here too */ q }", { p: 1, q: 0 }],
  ["unseen.dot", "digraph { p -> q; p -> r; q -> r [style=invis] }", { p: 1, q: 0, r: 0 }],
  [
    "lists.dot",
    "digraph { p -> q, r [x=1][y=2]; {rank=same; q; r}; r -> {} }",
    { p: 1, q: 0, r: 0 },
  ],
  ["nested.dot", "digraph { p -> {q -> r} }", { p: 2, q: 1, r: 0 }],
  ["hashes.csv", "from,to\n##,#.\n#.,..\n", { "##": 0, "#.": 1, "..": 0 }],
])("the graph of %s", (name, text, values) => {
  const file = scratch()(name);
  writeFileSync(file, text);
  expect(grundyJson("graph", file).values).toEqual(values);
});

test.each([
  ["old.csv", Buffer.from("from,to\nn\xe9,q\nn\xe8,r\n", "latin1"), /not UTF-8/],
  ["pasted.json", '```json\n{"p":["q"]}\n```\n', /Markdown fence/],
])("the graph of %s is refused", (name, bytes, message) => {
  const file = scratch()(name);
  writeFileSync(file, bytes);
  expect(grundy("graph", file)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(message),
  });
});

test("check reads a stream, and an npy header in any order", () => {
  const path = scratch();
  const line =
    "grundy table 2,5,7 99 --out t.bin && grundy check - < t.bin && grundy check <(cat t.bin)";
  expect(shell(line, path()).stdout).toMatch(/^OK.*\nOK/);
  grundy("table", "2,5,7", 99, "--out", path("t.npy"));
  const text = readFileSync(path("t.npy"), "latin1");
  const turned = text.replace(/\{('descr': '[^']*', )(.*\), )\}/, "{$2$1}");
  expect(turned).not.toBe(text);
  writeFileSync(path("t.npy"), turned, "latin1");
  expect(grundy("check", path("t.npy"), "--game", "2,5,7").stdout).toMatch(/^OK/);
});

test("an edited shard is not merged", () => {
  const path = scratch();
  const shards = [1, 2].map((shard) =>
    grundyJson("search", "--size", 2, "--max", 9, "--shard", `${shard}/2`),
  );
  writeFileSync(path("1.json"), JSON.stringify(shards[0]));
  const merged = (second) => {
    writeFileSync(path("2.json"), second);
    return grundy("merge", path("1.json"), path("2.json")).status;
  };
  const text = JSON.stringify(shards[1]);
  expect(merged(text)).toBe(0);
  expect(merged(JSON.stringify({ ...shards[1], games: shards[1].games + 1 }))).toBe(2);
  expect(merged(text.replace('"index":2', '"index":3'))).toBe(2);
});

test("one stop that arrives as two signals frees the locks", async () => {
  const path = scratch();
  const { child, ended } = start("table", "squares", "1e8", "--out", path("t.txt"));
  while (readdirSync(path()).length === 0) await pause(20);
  await pause(100);
  child.kill("SIGTERM");
  child.kill("SIGINT");
  expect([130, 143]).toContain((await ended)[0]);
  expect(readdirSync(path())).toEqual([]);
});

test.each([
  ["2\n1\n1\n", /losing +6/],
  ["heaps;value\r\n1;2\r\n2;0\r\n1;1\r\n", /losing +6/],
  ["```\nvalue,heaps\n0,2\n1,1\n2,1\n```\n", /losing +6/],
  ["value\n0\n1\n2\n", /lists values, and not how many/],
])("the histogram %j", (text, result) => {
  const path = scratch()("histogram.csv");
  writeFileSync(path, text);
  const { stdout, stderr } = grundy("count", "--histogram", path, "--heaps", 2);
  expect(stdout + stderr).toMatch(result);
});
