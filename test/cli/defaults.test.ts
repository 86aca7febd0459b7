// Under default settings nothing is lost, nothing false is claimed, and what has two meanings is refused.

import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { graph } from "../../src/graphs.js";
import { search, statistics, table } from "../../src/index.js";
import { CLI, run, scratch } from "../support/programs.js";

/** Runs commands in a folder that has these files. */
function folderWith(files = {}) {
  const path = scratch();
  for (const [name, text] of Object.entries(files)) writeFileSync(path(name), text);
  return {
    path,
    read: (name) => readFileSync(path(name), "utf8"),
    grundy: (line) => run(process.execPath, [CLI, ...line.split(" ")], { cwd: path() }),
  };
}

describe("no data is lost", () => {
  test.each([
    ["period kayles --out mine.txt --resume", "mine.txt"],
    ["table 2,5,7 99 --out t.bin --resume --plot mine.png", "mine.png"],
    ["search --size 2 --max 5 --out r.csv --resume --plot mine.png", "mine.png"],
    ["search --max 3 --out big.csv", "big.csv.checkpoint"],
    ["search --max 3 --out big.csv --resume", "big.csv.checkpoint"],
  ])("%s", (line, name) => {
    const { grundy, read } = folderWith({ [name]: "mine" });
    expect(grundy(line).status).toBe(2);
    expect(read(name)).toBe("mine");
  });

  test.each([
    ["period kayles --out a.json --resume", "period 0.07 --out a.json --resume"],
    [
      "table 1,2 99 --out t.bin --resume --plot a.png",
      "table 1,3 99 --out u.bin --resume --plot a.png",
    ],
  ])("%s replaces its own file, and no other job does", (own, other) => {
    const { grundy } = folderWith();
    expect([own, own, other].map((line) => grundy(line).status)).toEqual([0, 0, 2]);
  });

  test("a certificate that is not written is a failure", () => {
    const { grundy, read } = folderWith({ "old.json": "old" });
    expect(grundy("period 0.6 --limit 1e4 --out old.json --force")).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/no certificate was written/),
    });
    expect(read("old.json")).toBe("old");
  });

  test.each([
    "misere 0.07 --out no/q.json",
    "period 0.6 --limit 1e8 --out no/q.json",
    "table 0.6 1e8 --plot no/a.png",
    "table 1,2 9 --plot x.png --out x.png --format text",
  ])("%s is refused before the work", (line) => {
    const { grundy, path } = folderWith();
    expect(grundy(line)).toMatchObject({ status: 2, stdout: "" });
    expect(existsSync(path("x.png"))).toBe(false);
  });
});

describe("no claim is false", () => {
  // With "//1" a family does not count as linear, so no proof takes the place of the fit.
  test.each([
    ["3,5,8,c//1", "c=9..400", { limit: 300 }, /is unresolved/],
    ["20,b,b//1+20", "b=21..6000", { limit: 1e5 }, /is unresolved/],
    ["23,30,a//1", "a=1..200", { limit: 300, fit: "preperiod" }, /is unresolved/],
    ["3,5,8,c", "c=9..400", { where: "c%11!=2" }, /has the remainder 2/],
  ])("%s with %s and %j has no fit", async (family, range, options, reason) => {
    const { fit, whyNoFit } = await search({ family, ranges: [range] }, { fit: true, ...options });
    expect([fit, whyNoFit]).toEqual([null, expect.stringMatching(reason)]);
  });

  test("a joined fit counts the games from where it holds", async () => {
    const family = { family: "3,5,8,c", ranges: ["c=9..400"] };
    const { fit } = await search(family, { fit: true, groupBy: "c%11" });
    expect(fit.games).toBe(401 - fit.from);
  });

  test.each([
    ["0.137", 0, 1000],
    ["0.77", 35, 3_000_001],
    ["0.156", 0, 2_500_000],
  ])("the sparse space of %s is that of the heaps from %i to %i", async (game, from, to) => {
    const { mask, maskParity, rareHeaps, lastRareHeap } = await statistics(game, to, { from });
    const split = [...game.slice(2)].findIndex((digit) => digit & 4) + 1;
    const isOdd = (bits) => bits.toString(2).replaceAll("0", "").length % 2;
    const parities = Array.from({ length: 256 }, (_, value) => isOdd(value & mask));
    const isRare = (await table(game, to)).map(
      (value, heap) => parities[value] === (maskParity ? (heap + split) % 2 : 0),
    );
    expect(rareHeaps).toBe(isRare.subarray(from).reduce((sum, each) => sum + each));
    expect(lastRareHeap).toBe(isRare.lastIndexOf(1));
    if (game === "0.137") expect([rareHeaps, lastRareHeap]).toEqual([320, 998]);
  });

  test("a histogram that is cut says so", () => {
    const { grundy } = folderWith();
    expect(JSON.parse(grundy("table nim 100000 --stats --json").stdout).unlisted).toBe(34_464);
    expect(grundy("table nim 100000 --stats").stdout).toMatch(/and 34464 heaps of greater values/);
  });

  test("a partial quotient has no period", () => {
    const { grundy } = folderWith();
    grundy("misere 0.07 --to 7 --out q.json");
    expect(JSON.parse(grundy("check q.json --json").stdout)).toMatchObject({
      ok: true,
      period: null,
    });
  });
});

test.each([
  ["solve pass:nim@1 pass:nim@2", "", /pass:nim@1&2.*own-pass:/],
  ["count pass:nim 4 --heaps 2", "", /own-pass:/],
  ["period 3,5,9 20", "", /write 3,5,9,20/],
  ["period @f", "7 2\n2 5", /could be counts/],
  ["period @f", "3\n2 5 7", /could be counts/],
  ["period @f", "take cost\n3 1\n6 2", /several columns/],
  ["period @f", "2,10\n5,3\n7,8", /several columns/],
  ["period @f", "[1] 2 5 7", /index that R prints/],
  ["value @f@25 --read-as bfile", "1 1\n2 4\n3 9\n4 16", /only the heaps up to 16/],
  ["period @f --read-as bfile", "1 1\n2 4\n3 9\n4 16", /longer sequence/],
  ["value @f@12 --read-as bfile", "1 1\n2 4\n4 16", /lacks term 3/],
  ["graph f", "4 2\n3 4\n1 2", /--no-header/],
  ["graph f", "u,v\na,b", /--no-header/],
  ["graph f", "5 3\n1 2\n2 5\n1 3\n2\n1 5", /--no-header/],
  ["graph f", "start C#\nC# end", /part of a name, or start a comment/],
  ["graph f", "a-b\nb-c", /there is no move/],
  ["graph f.csv", "2,1;2\n1,1;1", /Cells could end at/],
  ["check f --game nim", "heap,value\n,0\n1,1\n", /line 2: A heap or a value/],
  ["check f --game nim", "heap\n0\n1\n", /no column of values/],
  ["check f --game 1,2", "heap,outcome\n0,0\n1,1\n2,1", /no column of values/],
])("%s is refused, with the file %j", (line, text, message) => {
  const { status, stderr } = folderWith({ f: text, "f.csv": text }).grundy(line);
  expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
});

test.each([
  ["solve own-pass:nim@1 own-pass:nim@2", "", /nim-sum is 3/],
  ["solve pass:nim@1 nim@2", "", /nim-sum is 0/],
  ["value @f@7", "2\n5\n7", /^3/],
  ["value @f@7 --read-as list", "7 2\n2 5", /^3/],
  ["value @f@16 --read-as bfile", "1 1\n2 4\n3 9\n4 16", /^1/],
  ["check f --game wythoff", ",0,1,2\n0,0,1,2\n1,1,2,0\n", /^OK: 6 of 6/],
  ["check f --game 1,2", "```csv\nheap,value\n0,0\n1,1\n```\n", /^OK: 2 of 2/],
  ["check f.b --game wythoff", "0 0\n1 1\n2 1\n3 2\n4 2\n5 2\n6 3\n7 0\n", /^OK: 8 of 8/],
  ["check f.b --game wythoff", "0 0\n1 1\n2 1\n3 2\n4 0\n", /^FAILED: position \(1,1\)/],
])("%s reads the file %j", (line, text, answer) =>
  expect(folderWith({ f: text, "f.b": text }).grundy(line).stdout).toMatch(answer),
);

test.each([
  ["strict digraph{a->b; a->b[style=invis]}", "a", 0],
  ["strict digraph{a->b[style=invis]; a->b[style=solid]}", "a", 1],
  ["digraph{a->b; a->b[style=invis]}", "a", 1],
  ["digraph{subgraph s{x} edge[style=invis] subgraph s{a->b}}", "a", 0],
  ["(1,2) -> (0, 2)\n(0,2) -> (0,0)", "(0,2)", 1],
])("in the graph %j, %s has value %i", async (text, name, value) =>
  expect((await graph(text)).valueAt(name)).toBe(value),
);
