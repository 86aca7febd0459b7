import fc from "fast-check";
import { expect, test } from "vitest";
import { formulaOf } from "../../src/formula/formula.js";
import { parseTerm } from "../../src/formula/parser.js";
import { period } from "../../src/index.js";
import { bruteVariantRepeat, subsets } from "../reference/games.js";
import { holds, setsOf, variants } from "../support/games.js";
import { searchFor } from "../support/search.js";
import { range } from "../support/sets.js";

async function rowsOf(family, options) {
  const rows = [];
  const result = await searchFor(family, { ...options, onRows: (some) => void rows.push(...some) });
  return { rows, result };
}
const movesOf = async (family) => (await rowsOf(family)).rows.map(({ moves }) => moves);
const isSymmetric = (moves) =>
  moves.every((move) => move === moves.at(-1) || moves.includes(moves.at(-1) - move));

test("the kernel matches a brute-force search, in every variant and at every limit", () =>
  holds(
    [variants, fc.array(fc.oneof(setsOf(70, 3), setsOf(24, 12)), { minLength: 12 }), fc.nat(600)],
    40,
    async ([variant, outcomes], games, limit) => {
      const repeats = games.map((moves) => bruteVariantRepeat(variant, moves, outcomes));
      const family = { games, variant: variant || undefined, outcomes };
      expect((await rowsOf(family)).rows).toMatchObject(repeats);
      const fitting = repeats.map((repeat, index) =>
        repeat.preperiod + repeat.period + games[index].at(-1) <= limit ? repeat : { period: null },
      );
      expect((await rowsOf(family, { limit })).rows).toMatchObject(fitting);
    },
  ));

test("a summary is that of its rows, on any number of threads", async () => {
  const { rows, result } = await rowsOf({ size: 3, max: 70 }, { threads: 1, top: 25, limit: 1500 });
  expect(rows.map(({ moves }) => moves)).toEqual([...subsets(3, 70)]);
  const proven = rows.filter((row) => row.period).sort((a, b) => b.period - a.period);
  const byPeriod = new Map();
  for (const row of proven.toReversed())
    byPeriod.set(row.period, (byPeriod.get(row.period) ?? 0) + 1);
  const expected = {
    games: 54740,
    unresolved: rows.length - proven.length,
    matched: proven.length,
    periodSum: proven.reduce((sum, row) => sum + row.period, 0),
    preperiodSum: proven.reduce((sum, row) => sum + row.preperiod, 0),
    top: proven.slice(0, 25),
    records: range(3, 70).map((max) => ({ max, ...proven.find(({ moves }) => moves[2] === max) })),
    histogram: [...byPeriod].map(([period, games]) => ({ period, games })),
    unresolvedGames: rows.filter((row) => !row.period).map(({ game, moves }) => ({ game, moves })),
    seconds: expect.any(Number),
  };
  expect(expected.unresolved).toBeGreaterThan(0);
  expect(result).toEqual(expected);
  expect(await searchFor({ size: 3, max: 70 }, { threads: 3, top: 25, limit: 1500 })).toEqual(
    expected,
  );
});

test("the sums are those of the native loop", async () => {
  expect(await searchFor({ size: 4, max: 64 })).toMatchObject({
    games: 635376,
    periodSum: 57143783,
    preperiodSum: 72059365,
  });
  expect(await searchFor({ size: 3, max: 200, outcomes: true })).toMatchObject({
    periodSum: 295318099,
    preperiodSum: 551592792,
  });
});

test("each family lists the sets that it should", async () => {
  const greatest = range(1, 9)
    .flatMap((size) => [...subsets(size, 9)])
    .filter((moves) => moves.at(-1) === 9);
  expect((await movesOf({ max: 9 })).sort()).toEqual(greatest.sort());
  expect((await movesOf({ max: 9, symmetric: true })).sort()).toEqual(greatest.filter(isSymmetric));
  for (const size of range(1, 6))
    expect((await movesOf({ size, max: 13, symmetric: true })).sort()).toEqual(
      [...subsets(size, 13)].filter(isSymmetric).sort(),
    );
  expect(await movesOf({ family: "{a, 2a, b}", ranges: ["a=1..3", "b = 2a..4"] })).toEqual([
    [1, 2],
    [1, 2, 3],
    [1, 2, 4],
    [2, 4],
  ]);
  const codes = (await rowsOf({ octal: 1, with4: true }, { limit: 999 })).rows;
  expect(codes.map(({ game }) => game)).toEqual(
    [0, 4].flatMap((first) => range(0, 7).map((digit) => `${first}.${digit}`)),
  );
  expect([codes[4], codes[6]]).toMatchObject([{ preperiod: 54, period: 34 }, { period: null }]);
});

test("a sample depends on its seed alone, and is even", async () => {
  const draw = (seed) => movesOf({ size: 2, max: 5, sample: 5000, seed });
  const sample = await draw(1);
  expect(await draw(1)).toEqual(sample);
  expect(await draw(2)).not.toEqual(sample);
  for (const set of subsets(2, 5))
    expect(Math.abs(sample.filter((moves) => `${moves}` === `${set}`).length - 500)).toBeLessThan(
      90,
    );
  expect(
    (await movesOf({ size: 5, max: 40, symmetric: true, sample: 50 })).every(isSymmetric),
  ).toBe(true);
});

test("a list may hold any games, and those too long for the kernel", async () => {
  const games = ["13,24,42,53,66", "kayles", "all-but:2,3,5", "misere:2,5,7", "3,100000", "1-80"];
  const { rows } = await rowsOf(games.values(), { outcomes: true });
  for (const [index, game] of games.entries()) {
    const { preperiod, period: length } = await period(game, { outcomes: true });
    expect(rows[index]).toMatchObject({ preperiod, period: length });
  }
  expect((await rowsOf(["1-80", "all-but:2,3,5"])).rows).toMatchObject([
    { period: 81 },
    { period: 18, saltus: 6 },
  ]);
});

test.each([
  ["two moves", { size: 2, max: 120 }, "preperiod == 0 && period == (b % (2a) == a ? 2a : a+b)"],
  [
    "Bhagat, Larsson, Manabe and Yamashita",
    { family: "a,b,a+b", ranges: ["a=1..40", "b=a+1..80"] },
    "preperiod == 0 && period == ((b-a)%(2a) <= a ? 3a + 2(b-a) - (b-a)%(2a) : a*(a + 2(b-a) + (b-a)%(2a)) / gcd(a, (b-a)%(2a)))",
  ],
  [
    "Ward",
    { size: 3, max: 90 },
    "c == a+b || period == gcd((a+b)%period ? 0 : a+b, (a+c)%period ? 0 : a+c, (b+c)%period ? 0 : b+c)",
  ],
  [
    "Althöfer and Bültermann",
    { family: "s,4s,12s+1,16s+1", ranges: ["s=1..26"], outcomes: true },
    "period == 56s^3 + 52s^2 + 9s + 1",
  ],
  [
    "Miklós and Post",
    { family: "losing:-4,-8:1,2k+1,2k+2", ranges: ["k=5..30"], outcomes: true },
    "preperiod == 0 && period == 6(2k+1) + 1",
  ],
])("the formula of %s holds over its family", async (_, family, where) => {
  const { games, matched } = await searchFor(family, { where });
  expect(games).toBeGreaterThan(20);
  expect(matched).toBe(games);
  expect(await searchFor(family, { where: `!(${where})` })).toMatchObject({
    games,
    matched: 0,
    top: [],
  });
});

test("the records are those of OEIS A389689 and A389690", async () => {
  const longest = async (outcomes) => {
    const periods = [];
    for (const max of range(1, 18))
      periods.push((await searchFor({ max }, { outcomes })).top[0].period);
    return periods.join(" ");
  };
  expect(await longest(true)).toBe("2 4 6 8 10 12 22 25 28 45 54 61 76 94 168 168 204 314");
  expect(await longest(false)).toBe("2 4 6 8 10 12 22 25 28 58 54 87 114 144 189 336 306 456");
});

const evaluate = (text) =>
  formulaOf(parseTerm(text, { names: ["a"] }, "whole"), { names: ["a"] })([3]);

test.each([
  ["2^a+1", 9],
  ["2^2^a", 256],
  ["-7 // 2 + -7 % a", -2],
  ["a = 3 and 1e3 ≥ 1_000", 1],
  ["lcm(4, 6, 5) - abs(0-a)", 57],
])("%s is %d", (text, expected) => expect(evaluate(text)).toBe(expected));

test.each([
  "process.exit(1)",
  "constructor",
  "a b",
  "[a]",
  "'a'",
  "a.b",
  "toString(1)",
  "1.5",
  "",
  "2^60",
  "a/0",
  "-a^2",
])("the formula %j is refused", (text) =>
  expect(() => evaluate(text)).toThrow(expect.objectContaining({ name: "InputError" })),
);

test.each([
  [{ size: 3 }, /size needs max/],
  [{ size: 5, max: 4 }, /at most 4/],
  [{ size: 30, max: 1000 }, /2\^53 games/],
  [{ max: 5, octal: 2 }, /exactly one/],
  [{ max: 5, outcome: true }, /has no "outcome"/],
  [{ max: 5, variant: "misere", outcomes: false }, /outcomes only/],
  [{ family: "a-1", ranges: ["a=1..3"] }, /a=1 the family has 0/],
  [{ family: "a,b", ranges: ["a=1..3"] }, /"b" is unknown/],
  [{ family: "a", ranges: ["a=5..3"] }, /descends/],
  [{ size: 2, max: 5, where: "c > 1" }, /no move c/],
  [["1,2", "0"], /Game 1/],
])("%j is refused", (family, message) => expect(searchFor(family)).rejects.toThrow(message));

test("a search can be cancelled", async () => {
  const stop = new AbortController();
  await expect(
    searchFor({ max: 40 }, { signal: stop.signal, onProgress: () => stop.abort("enough") }),
  ).rejects.toBe("enough");
});
