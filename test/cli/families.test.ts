// What the command prints and draws of a family.

import { readFileSync, writeFileSync } from "node:fs";
import { decode } from "fast-png";
import { expect, test } from "vitest";
import { grundy, grundyJson, scratch } from "../support/programs.js";

const FAMILY = ["--family", "1..k,9", "--range", "k=2..4"];

test("a family's rows stand side by side, and go to stdout with their parameters", () => {
  expect(grundy("table", ...FAMILY, 5).stdout).toBe(
    "1,2,9  0 1 2 0 1\n1-3,9  0 1 2 3 0\n1-4,9  0 1 2 3 4\n",
  );
  expect(grundy("search", ...FAMILY, "--out", "-").stdout).toBe(
    "moves,preperiod,period,k\n1 2 9,0,10,2\n1 2 3 9,0,4,3\n1 2 3 4 9,0,5,4\n",
  );
});

test.each([
  [["table", ...FAMILY, 20], 5],
  [["search", "--size", 2, "--max", 30], 20],
  [["search", "--family", "3,5,8,c", "--range", "c=9..99"], 1],
])("%j draws a picture", (words, leastColours) => {
  const file = scratch()("plot.png");
  expect(grundy(...words, "--plot", file).status).toBe(0);
  const colours = new Set(new Uint32Array(Uint8Array.from(decode(readFileSync(file)).data).buffer));
  // The paper and the ink of the axes come on top.
  expect(colours.size).toBeGreaterThanOrEqual(leastColours + 2);
});

test("groups survive shards", () => {
  const path = scratch();
  const search = ["search", "--size", 3, "--max", 14, "--group-by", "period%5"];
  const files = [1, 2].map((shard) => {
    writeFileSync(
      path(`${shard}.json`),
      grundy(...search, "--shard", `${shard}/2`, "--json").stdout,
    );
    return path(`${shard}.json`);
  });
  const { groups } = grundyJson(...search);
  expect(groups).toHaveLength(5);
  expect(grundyJson("merge", ...files).groups).toEqual(groups);
});

test("runs that come again are bracketed", () => {
  expect(grundy("period", "3,100,103", "--show").stdout).toContain(
    "(0^3 1^3)^17 (2^3 3^3)^16 2^3 3\n",
  );
});

test("a family's table is also CSV, or JSON", () => {
  expect(grundy("table", ...FAMILY, 4, "--format", "csv").stdout).toBe(
    "k,0,1,2,3\n2,0,1,2,0\n3,0,1,2,3\n4,0,1,2,3\n",
  );
  expect(grundyJson("table", ...FAMILY, 4).rows[0]).toEqual({
    game: "1,2,9",
    parameters: { k: 2 },
    values: [0, 1, 2, 0],
  });
});
