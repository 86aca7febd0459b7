// Fits of planted formulas, and groups, counts and figures against plain loops.

import fc from "fast-check";
import { expect, test } from "vitest";
import { finishWork } from "../../src/base/work.js";
import { formulaOf } from "../../src/formula/formula.js";
import { parseTerm } from "../../src/formula/parser.js";
import { count, countByHistogram, period, table } from "../../src/index.js";
import { fitRows } from "../../src/search/fit/index.js";
import { bruteVariantRepeat, subsets } from "../reference/games.js";
import { referenceValues } from "../reference/subtraction.js";
import { holds } from "../support/games.js";
import { searchFor } from "../support/search.js";
import { range } from "../support/sets.js";

function fitOf(parameters, values) {
  const points = { figure: "period", parameters, values, keys: values.map(() => 0) };
  return finishWork(fitRows(points, [...values.keys()]));
}

function evaluator(formula, names) {
  return formulaOf(parseTerm(formula, { names }, "whole"), { names });
}

const choose = (n, k) => (k === 0 ? 1 : (choose(n, k - 1) * (n - k + 1)) / k);
/** Whole at whole numbers, though its coefficients are fractions. */
const polynomial = fc.array(fc.integer({ min: -9, max: 9 }), { minLength: 1, maxLength: 5 });
const valueAt = (weights, at) =>
  weights.reduce((sum, weight, k) => sum + weight * choose(at, k), 0);
const trimmed = (weights) => String(weights).replace(/(,0)+$/, "");

test("a planted quasi-polynomial is found, with its least modulus and its exceptions", () =>
  holds(
    [fc.array(polynomial, { minLength: 1, maxLength: 9 }), fc.subarray(range(1, 12))],
    150,
    async (pieces, spoilt) => {
      const inputs = range(1, 260);
      const values = inputs.map(
        (at) => valueAt(pieces[at % pieces.length], at) + 1000 * spoilt.includes(at),
      );
      const least = range(1, pieces.length).find(
        (modulus) =>
          pieces.length % modulus === 0 &&
          pieces.every((piece, at) => trimmed(piece) === trimmed(pieces[at % modulus])),
      );
      const fit = await fitOf({ c: inputs }, values);
      expect(fit).toMatchObject({ modulus: least, from: (spoilt.at(-1) ?? 0) + 1 });
      expect(fit.exceptions.map(({ at }) => at)).toEqual(spoilt);
      const formula = evaluator(fit.formula, ["c"]);
      expect(inputs.slice(fit.from - 1).map((at) => formula([at]) + 0)).toEqual(
        values.slice(fit.from - 1).map((each) => each + 0),
      );
    },
  ));

test("a planted polynomial in two parameters is found", () =>
  holds([polynomial, fc.integer({ min: -5, max: 5 })], 30, async (weights, cross) => {
    const pairs = range(1, 14).flatMap((a) => range(1, 14).map((b) => [a, b]));
    const values = pairs.map(([a, b]) => valueAt(weights, a) + cross * a * b + b);
    const { formula } = await fitOf(
      { a: pairs.map(([a]) => a), b: pairs.map(([, b]) => b) },
      values,
    );
    expect(pairs.map(evaluator(formula, ["a", "b"]))).toEqual(values);
  }));

test("random rows, powers of two, and rows that only just determine a formula give no fit", async () => {
  await holds(
    [fc.uniqueArray(fc.noBias(fc.nat(1e6)), { minLength: 5, maxLength: 300, size: "max" })],
    60,
    async (values) => {
      expect(await fitOf({ c: [...values.keys()] }, values)).toBeTypeOf("string");
    },
  );
  expect(
    await fitOf(
      { k: range(0, 50) },
      range(0, 50).map((k) => 2 ** k),
    ),
  ).toBeTypeOf("string");
  expect(await fitOf({ k: range(1, 5) }, [1, 4, 9, 16, 25])).toBeTypeOf("string");
});

test.each([
  [{ family: "3,5,8,c", ranges: ["c=9..400"] }, "(c%11 in [0,1,9,10] ? c+3 : c%11==2 ? c+25 : 11)"],
  [{ family: "a,a+d,2a+d", ranges: ["a=2..20", "d=a+1..2a-1"], where: "gcd(a,d)==1" }, "a^2+3*a*d"],
  [{ family: "s,4s,12s+1,16s+1", ranges: ["s=1..20"], outcomes: true }, "56*s^3+52*s^2+9*s+1"],
])("the law of %j, which pastes into a condition", async (family, formula) => {
  const { fit, matched } = await searchFor(family, { fit: true });
  expect(fit.formula).toBe(formula);
  expect(fit.gamesBeyond).toBeGreaterThan(0);
  const where = `${family.where ?? "period > 0"} && period == ${formula}`;
  expect((await searchFor({ ...family, where })).matched).toBe(matched - fit.exceptions.length);
});

test("a family may vary in size, and a range be a list or have steps", async () => {
  for (const list of ["c=[8,12,16]", "c=range(8,17,4)"]) {
    const { points } = await searchFor({
      family: "1..k,c",
      ranges: ["k=3..3", list],
      points: true,
    });
    expect(points.values).toEqual([9, 13, 17]);
  }
});

test("groups equal a plain loop's, set by set and in a lazy search", async () => {
  const tally = (keys) =>
    [...new Set(keys)]
      .sort((a, b) => a - b)
      .map((key) => ({ key, games: keys.filter((each) => each === key).length }));
  const sets = range(0, 7).flatMap((size) => [...subsets(size, 7)].map((moves) => [...moves, 8]));
  const repeats = sets.map((moves) => bruteVariantRepeat("", moves, false));
  const grouped = async (groupBy) => (await searchFor({ max: 8, groupBy })).groups;
  expect(await grouped("period")).toEqual(tally(repeats.map((repeat) => repeat.period)));
  expect(await grouped("preperiod%3")).toEqual(
    tally(repeats.map((repeat) => repeat.preperiod % 3)),
  );
  expect(await grouped("size+a")).toEqual(tally(sets.map((moves) => moves.length + moves[0])));
});

test("zeros, g, expandable and a second game equal a plain loop's", async () => {
  const rows = [];
  await searchFor(
    { family: "a,b,c", ranges: ["a=1..4", "b=a+1..7", "c=b+1..11"], versus: "a,b" },
    {
      sort: "g(1000)",
      where: "zeros + expandable + sameValues >= 0",
      onRows: (next) => void rows.push(...next),
    },
  );
  expect(rows).toHaveLength(106);
  for (const { moves, preperiod, period: length, ...row } of rows) {
    const valuesOf = (set) => String(referenceValues(set, 1001));
    const values = [...referenceValues(moves, 1001)];
    const others = range(1, preperiod + length - 1).filter((move) => !moves.includes(move));
    expect(row).toMatchObject({
      score: values[1000],
      zeros: values.slice(preperiod, preperiod + length).filter((each) => each === 0).length,
      expandable: Number(
        others.some((move) => valuesOf([...moves, move].sort((a, b) => a - b)) === String(values)),
      ),
      sameValues: Number(valuesOf(moves.slice(0, 2)) === String(values)),
      otherPeriod: bruteVariantRepeat("", moves.slice(0, 2), false).period,
    });
  }
});

test("a block in runs is the block", async () => {
  const { runs } = await period("7,10,17", { show: true });
  expect(runs).toEqual([
    [0, 7],
    [1, 7],
    [2, 7],
    [3, 3],
  ]);
  const long = await period("39,89,128", { show: true });
  expect(long.runs.flatMap(([value, length]) => Array(length).fill(value))).toEqual([
    ...long.cycle,
  ]);
});

test("counts of distinct heaps, of a total and from a histogram equal a plain loop's", async () => {
  expect((await count("nim", 8, { from: 1, heaps: 3, distinct: true })).winning).toBe(168n);
  const games = fc.constantFrom("nim", "2,5,7", "kayles", "squares");
  const total = fc.option(fc.nat(14), { nil: undefined });
  await holds(
    [games, fc.integer({ min: 1, max: 4 }), fc.nat(2), fc.boolean(), fc.boolean(), total],
    120,
    async (game, heaps, from, distinct, unordered, sum) => {
      const values = await table(game, 9);
      const tuples = range(1, heaps)
        .reduce(
          (all) => all.flatMap((tuple) => range(from, 8).map((heap) => [...tuple, heap])),
          [[]],
        )
        .filter((tuple) => !distinct || new Set(tuple).size === heaps)
        .filter((tuple) => !unordered || String(tuple) === String(tuple.toSorted()))
        .filter((tuple) => sum === undefined || tuple.reduce((a, b) => a + b) === sum);
      const losing = tuples.filter(
        (tuple) => tuple.reduce((all, heap) => all ^ values[heap], 0) === 0,
      ).length;
      const expected = { losing: BigInt(losing), winning: BigInt(tuples.length - losing) };
      expect(await count(game, 9, { heaps, from, distinct, unordered, total: sum })).toMatchObject(
        expected,
      );
      if (sum !== undefined) return;
      const histogram = range(0, 8).map(
        (each) => values.slice(from).filter((value) => value === each).length,
      );
      expect(await countByHistogram(histogram, { heaps, distinct, unordered })).toMatchObject(
        expected,
      );
    },
  );
});

test("a total alone counts the partitions", async () => {
  const { losing, winning } = await count("nim", 11, { total: 10, unordered: true });
  expect(losing + winning).toBe(42n);
});

test.each([
  ["period/gcd(a,b)", "(a+b)/gcd(a,b)"],
  ["period*min/gcd(a,b)", "(a^2+a*b)/gcd(a,b)"],
])("the fit of %s divides the gcd out", async (figure, formula) => {
  const family = { family: "a,b", ranges: ["a=1..24", "b=a+1..24"] };
  const { fit } = await searchFor({ ...family, where: "period==a+b", fit: figure });
  expect(fit).toMatchObject({ formula, proven: false });
});
