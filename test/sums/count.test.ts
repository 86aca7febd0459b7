import { writeFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { count, table } from "../../src/index.js";
import { holds } from "../support/games.js";
import { grundy, grundyJson, scratch } from "../support/programs.js";

/** Whether each choice of heaps loses. */
function* listed(values, heaps, unordered, first = 0, sum = 0) {
  if (heaps === 0) return yield sum === 0;
  for (let heap = first; heap < values.length; heap++)
    yield* listed(values, heaps - 1, unordered, unordered ? heap : 0, sum ^ values[heap]);
}

test("a count is that of the listed sums", () =>
  holds(
    [
      fc.constantFrom("nim", "2,5,7", "kayles", "squares", "take:2", "0.3F", "all-but:2,3"),
      fc.tuple(fc.nat(20), fc.nat(12), fc.nat(4), fc.boolean()),
      fc.constantFrom(undefined, 1, 6, 1024),
    ],
    150,
    async (game, [from, length, heaps, unordered], modulo) => {
      const all = [...listed(await table(game, from + length, { from }), heaps, unordered)];
      const losing = all.filter(Boolean).length;
      expect(await count(game, from + length, { from, heaps, unordered, modulo })).toEqual({
        losing: BigInt(losing % (modulo ?? Infinity)),
        winning: BigInt((all.length - losing) % (modulo ?? Infinity)),
      });
    },
  ));

test.each(["2,4,7", "kayles", "nim", "all-but:1", "all-but:2,3", "all-but:1,8,9"])(
  "a count of %s through the period is that of the table",
  async (game) => {
    for (const [from, to] of [
      [0, 70_001],
      [69_990, 70_013],
    ]) {
      const tally = new Map();
      for (const each of await table(game, to, { from }))
        tally.set(each, (tally.get(each) ?? 0) + 1);
      const pairs = [...tally.values()].reduce((sum, heaps) => sum + heaps * heaps, 0);
      expect((await count(game, to, { from, heaps: 2 })).losing).toBe(BigInt(pairs));
    }
    const few = [...listed(await table(game, 131_090, { from: 131_060 }), 4, true)];
    expect((await count(game, 131_090, { from: 131_060, heaps: 4, unordered: true })).losing).toBe(
      BigInt(few.filter(Boolean).length),
    );
  },
);

test.each(["all-but:1", "all-but:2", "all-but:2,3", "all-but:2,3,5,7", "all-but:1,8,9"])(
  "a count of %s whose values are too great to tally is that of the listed sums",
  async (game) => {
    const [from, to] = [4e9 - 31, 4e9];
    const losing = [...listed(await table(game, to, { from }), 4, true)].filter(Boolean).length;
    expect((await count(game, to, { from, heaps: 4, unordered: true })).losing).toBe(
      BigInt(losing),
    );
  },
);

test("with a period, the heaps may be of any size", async () => {
  expect((await count("nim", "2^200", { heaps: 3 })).losing).toBe(2n ** 400n);
  expect((await count("1,2", "3e99", { heaps: 2 })).losing).toBe(3n * 10n ** 198n);
});

test("Project Euler 509 and 888", () => {
  const game = "rule:n-d for d in divisors(n) if d<n";
  expect(grundyJson("count", game, 11, "--from", 1, "--heaps", 3).winning).toBe(692);
  expect(grundyJson("count", game, 101, "--from", 1, "--heaps", 3).winning).toBe(735_494);
  const line = "count 4.330300003 12491250 --from 1 --heaps 1249 --unordered --modulo 912491249";
  expect(grundyJson(...line.split(" ")).losing).toBe(227_429_102);
});

test.each([
  ["nim 9 --heaps 2 --modulo 0", 2, /modulus is at least 1/],
  ["nim 9", 2, /--heaps/],
  ["nim 9 --heaps 1e9", 2, /--modulo/],
  ["nim 1e9 --heaps 1e7 --unordered --modulo 7", 2, /multisets/],
  ["misere:1,2 9 --heaps 2", 2, /outcomes only/],
  ["squares 1e30 --heaps 2", 1, /set is infinite/],
])("count %s is refused", (line, status, message) => {
  expect(grundy("count", ...line.split(" "))).toMatchObject({
    status,
    stderr: expect.stringMatching(message),
  });
});

test("a table's statistics as JSON give the game's own count, unless heaps are missing", () => {
  const path = scratch()("statistics.json");
  const statistics = grundyJson("table", "squares", 500, "--stats");
  writeFileSync(path, JSON.stringify(statistics));
  expect(grundyJson("count", "--histogram", path, "--heaps", 3)).toEqual(
    grundyJson("count", "squares", 500, "--heaps", 3),
  );
  writeFileSync(path, JSON.stringify({ ...statistics, count: 501 }));
  expect(grundy("count", "--histogram", path, "--heaps", 3).stderr).toMatch(
    /500 of the table's 501/,
  );
});
