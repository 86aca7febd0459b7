import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { explain, period, statistics, table, terms, value } from "../../src/index.js";
import { mexOf, takeAwayRows, variantTable } from "../reference/games.js";
import { referenceTerms } from "../reference/terms.js";
import { holds, setsOf } from "../support/games.js";
import { grundy, grundyJson, scratch } from "../support/programs.js";
import { expectSame, range } from "../support/sets.js";

test.each([
  ["A030193", "squares losing 7 --offset 0", "0 0|1 2|2 5|3 7|4 10|5 12|6 15"],
  ["A297963", "squares first-heaps 7", "0 0|1 1|2 4|3 25|4 28|5 29|6 75"],
  ["A071464", "0.127 values 8 --from 1", "1 1|2 0|3 2|4 2|5 1|6 0|7 4|8 4"],
  ["heaps of one value", "2,5,7 value=3 2", "1 7|2 11"],
])("the b-file of %s", (_, line, lines) => {
  expect(grundy("terms", ...line.split(" "))).toMatchObject({
    stdout: `${lines.replaceAll("|", "\n")}\n`,
    stderr: "",
  });
});

test("every kind of term is read off the table", () =>
  holds([setsOf(30, 5), fc.nat(80), fc.nat(40), fc.nat(3)], 60, async (moves, from, count, v) => {
    const expected = referenceTerms(variantTable("", moves, 300), from, v);
    for (const [kind, all] of Object.entries(expected))
      expect(await terms(moves, kind, count, { from, limit: 300 })).toMatchObject({
        terms: all.slice(0, count),
        complete: all.length >= count,
      });
  }));

test("terms computes only as far as it must, and a theorem goes past 2^53", async () => {
  const options = vi.fn((heap) => (heap > 0 ? [heap - 1] : []));
  expect((await terms({ options }, "losing", 3)).terms).toEqual([0, 2, 4]);
  expect(options.mock.calls.length).toBeLessThan(1000);
  expect((await terms("take:1", "losing", 62)).terms.slice(-2)).toEqual([2n ** 59n, 2n ** 60n]);
});

test("a sequence may end, by its period or at a limit, and a bad kind an error", () => {
  expect(grundy("terms", "1,2", "first-heaps", 4)).toMatchObject({
    status: 0,
    stdout: "0 0\n1 1\n2 2\n",
    stderr: expect.stringMatching(/no term after these 3/),
  });
  expect(grundy("terms", "3,8,62", "value=3", 2).stderr).toMatch(/no term after these 1/);
  expect(grundy("terms", "all-but:2,3", "losing", 9).stderr).toMatch(/no term after these/);
  expect(grundy("terms", "squares", "losing", 9, "--limit", 8)).toMatchObject({
    status: 1,
    stdout: "1 0\n2 2\n3 5\n4 7\n",
    stderr: expect.stringMatching(/Only 4 of the 9 terms.*--limit/),
  });
  expect(grundy("terms", "1,2", "loosing", 4)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/values, losing, winning/),
  });
});

test.each([0, 1, 500])("check accepts the values from heap %i, and no others", (from) => {
  const path = scratch();
  grundy("terms", "kayles", "values", 99, "--from", from, "--out", path("good.b"));
  grundy("terms", "kayles", "values", 99, "--from", from, "--offset", 2, "--out", path("bad.b"));
  expect(grundyJson("check", path("good.b"), "--game", "kayles")).toMatchObject({
    ok: true,
    checked: 99,
  });
  expect(grundyJson("check", path("bad.b"), "--game", "kayles").ok).toBe(false);
});

test.each(["2,5,7", "sink:4,10", "6,15,21", "kayles", "nim", "all-but:2,3,5", "fibonacci"])(
  "a table of %s from a heap is the end of the whole one",
  async (game) => {
    const whole = await table(game, 150_000);
    for (const from of [1, 70_001, 150_000])
      expectSame(await table(game, 150_000, { from }), whole.subarray(from));
    expect(await statistics(game, 150_000, { from: 70_001 })).toMatchObject({
      count: 79_999,
      sum: BigInt(whole.subarray(70_001).reduce((sum, each) => sum + each, 0)),
    });
  },
);

test("a far start is reached through the period", async () => {
  for (const [game, from] of [
    ["kayles", 1e15],
    ["all-but:2,3", 4e9],
    ["0.A", 1e9],
  ]) {
    const each = await Promise.all(range(from, from + 9).map((heap) => value({ game, heap })));
    expect(Array.from(await table(game, from + 10, { from }), BigInt)).toEqual(each);
  }
  await expect(table("nim", 1e12 + 5, { from: 1e12 })).rejects.toThrow(/values below 2\^32/);
  await expect(table("nim", 5, { from: 100 })).rejects.toThrow(/descends/);
  expect(grundy("table", "1,2", 1e12 + 2, "--from", 1e12, "--format", "csv").stdout).toBe(
    "heap,value\n1000000000000,1\n1000000000001,2\n",
  );
  expect(grundy("table", "1,2", 9, "--from", 1, "--out", scratch()("t.bin")).status).toBe(2);
});

test("a take-away table is written as CSV", () => {
  const path = scratch()("caps.csv");
  grundy("table", "take:2", 30, "--caps", "--from", 2, "--out", path);
  const lines = takeAwayRows((taken) => 2 * taken, 30).flatMap((row, heap) =>
    heap < 2 ? [] : row.map((each, cap) => `${heap},${cap},${each}\n`),
  );
  expect(readFileSync(path, "utf8")).toBe(`heap,cap,value\n${lines.join("")}`);
});

test("the blocks of Kayles and Lasker's Nim are those of Winning Ways", async () => {
  const { cycle, exceptions } = grundyJson("period", "kayles", "--show");
  expect(cycle.join("")).toBe("741281472182");
  expect(exceptions.map(({ heap }) => heap)).toEqual([
    0, 3, 6, 9, 11, 15, 18, 21, 22, 28, 34, 39, 57, 70,
  ]);
  expect(await period("laskers-nim", { show: true })).toMatchObject({
    proven: false,
    observed: { cycle: [1, 2, 4, 3], exceptions: [{ heap: 0, value: 0 }] },
  });
  expect(grundy("period", "1,3,4", "--outcomes", "--show").stdout).toContain("\nP N P N N N N\n");
});

test("an expansion is the amounts that can be added and change nothing", () =>
  holds([setsOf(12, 4), fc.boolean()], 40, async (moves, outcomes) => {
    const found = await period(moves, { expansion: true, outcomes });
    const end = found.preperiod + 2 * found.period;
    const tableOf = (set) => variantTable("", set, 4 * end, outcomes).join();
    const joining = range(1, 2 * end).filter(
      (more) => tableOf([...moves, more]) === tableOf(moves),
    );
    expect(found.expansion).toEqual(joining.filter((amount) => amount < end));
    const { from, remainders } = found.expansionRule;
    expect(range(from, 2 * end).filter((each) => remainders.includes(each % found.period))).toEqual(
      joining.filter((amount) => amount >= from),
    );
  }));

test("known expansions", async () => {
  const of = (game) => grundyJson("period", game, "--expansion");
  expect(of("1,3,4").expansionRule).toEqual({ from: 1, remainders: [1, 3, 4, 6] });
  expect(of("2,4,7").expansion).toEqual([2, 4, 7, 10, 13]);
  expect(of("2,5,7").expansion.slice(0, 10)).toEqual([2, 5, 7, 11, 15, 17, 20, 24, 27, 29]);
  await expect(period("sink:1,2", { expansion: true })).rejects.toThrow(/finite set/);
});

test.each([
  "2,5,7@1e30",
  "sink:2,5,7@3",
  "6,15@100",
  "kayles@30",
  "all-but:2,3@40",
  "take:2@30/9",
  "laskers-nim@9",
  "rule:n-1;n/2@77",
  "turnips@THHTHHH",
])("the value of %s is the mex of the options that explain lists", async (position) => {
  const working = await explain(position, { moves: 1000 });
  expect(working.value).toBe(await value(position));
  expect(mexOf(working.options.map((option) => Number(option.value)))).toBe(Number(working.value));
  const game = position.split("@")[0];
  for (const { to, cap, value: after } of working.options) {
    const values = await Promise.all(to.map((heap) => value({ game, heap, cap })));
    expect(values.reduce((sum, each) => sum ^ each, 0n)).toBe(after);
  }
});

test("value --explain shows the working, cut short", () => {
  expect(grundy("value", "2,5,7@5", "--explain")).toMatchObject({
    stdout: "2\n",
    stderr: expect.stringMatching(/take 2 from 5, leaving 3: value 1\n.*\nThe mex of \{0, 1\}/),
  });
  expect(grundy("value", "nim@1e30", "--explain").stderr).toContain("The first 20 options");
});
