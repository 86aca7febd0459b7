import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { withInstance } from "../../src/engine/instance.js";
import {
  count,
  explain,
  outcomes,
  period,
  solve,
  statistics,
  table,
  terms,
  value,
} from "../../src/index.js";
import { depthOf } from "../../src/patterns/program.js";
import { findRuns } from "../../src/patterns/runs.js";
import { solve as solvePattern } from "../../src/patterns/solve.js";
import { PatternTable } from "../../src/patterns/table.js";
import { witnessOf } from "../../src/patterns/witness.js";
import { wordsOf } from "../../src/patterns/word.js";
import { kernelsModule } from "../../src/runtime/module.js";
import { variantTable } from "../reference/games.js";
import { referencePeriod } from "../reference/periods.js";
import { referenceStatistics } from "../reference/subtraction.js";
import { referenceTerms } from "../reference/terms.js";
import { draws } from "../support/games.js";
import {
  checkClaim,
  gameOf,
  holdsSeeds,
  readings,
  resultOf,
  smallSets,
} from "../support/patterns.js";
import { expectSame, gather, range } from "../support/sets.js";

function expectPattern(pattern, expected) {
  expect([pattern.preperiod, pattern.period].map(Number)).toEqual([
    expected.preperiod,
    expected.period,
  ]);
  const read = new PatternTable(pattern);
  const step = 1 + (expected.table.length >> 9);
  const heaps = range(0, Math.floor((expected.table.length - 1) / step)).map((at) => at * step);
  expectSame(
    heaps.map((heap) => read.valueAt(BigInt(heap))),
    heaps.map((heap) => expected.table[heap]),
  );
  expect(read.tally(0n, BigInt(expected.table.length)).map(Number)).toEqual(
    referenceStatistics(expected.table).histogram,
  );
}

/** Compares the machine with the reference, and has its witness checked. Returns how deep it looped. */
function tryMachine(play, moves, onlyOutcomes, settings) {
  const game = gameOf(play, moves, onlyOutcomes);
  const expected = referencePeriod(play, moves, onlyOutcomes);
  fc.pre(expected !== undefined);
  const solved = resultOf(solvePattern(game, settings));
  expect(solved.why).toBeUndefined();
  const heaps = { origin: solved.origin[0], ...wordsOf(solved) };
  expectPattern({ preperiod: solved.preperiod[0], period: solved.period[0], heaps }, expected);
  checkClaim(game, witnessOf(solved), expected.preperiod, expected.period);
  return depthOf([...solved.prefix, ...solved.cycle]);
}

describe("the machine is the reference", () => {
  test.each([true, false])("at every width of block, with leaps %s", (leaps) => {
    const widths = fc.noBias(fc.integer({ min: 1, max: 24 }));
    const property = fc.property(
      readings,
      smallSets(1, 60, 1, 4),
      widths,
      ([play, onlyOutcomes], moves, width) => {
        fc.pre(holdsSeeds(play, moves));
        tryMachine(play, moves, onlyOutcomes, { width, leaps, widens: false });
      },
    );
    fc.assert(property, { seed: 32, numRuns: draws(600) });
  });

  test("where it chooses the width, for small moves and a great one", () => {
    const property = fc.property(
      readings,
      smallSets(1, 14, 1, 3),
      smallSets(600, 3000, 1, 1),
      ([play, onlyOutcomes], small, great) => {
        tryMachine(play, [...small, ...great], onlyOutcomes, { width: 1 });
      },
    );
    fc.assert(property, { seed: 33, numRuns: draws(120) });
  });

  test.each([
    [[40, 81, 121], false, 1],
    [[75, 151, 226], true, 1],
    [[51, 103, 153], false, 1],
    [[24, 96, 289, 385], true, 2],
    [[25, 100, 301, 401], false, 2],
  ])("on %j, with outcomes %s, it loops %i deep", (moves, onlyOutcomes, depth) => {
    const game = gameOf("", moves, onlyOutcomes);
    const expected = referencePeriod("", moves, onlyOutcomes, 2 ** 21);
    const solved = resultOf(solvePattern(game, { width: 1 }));
    const heaps = { origin: solved.origin[0], ...wordsOf(solved) };
    expectPattern({ preperiod: solved.preperiod[0], period: solved.period[0], heaps }, expected);
    checkClaim(game, witnessOf(solved), expected.preperiod, expected.period);
    expect(depthOf([...solved.prefix, ...solved.cycle])).toBeGreaterThanOrEqual(depth);
  });

  // About one random set in five thousand is like these.
  test.each([
    ["a loop is unrolled to find the preperiod", "", [2, 57, 173, 230], false],
    ["the prefix and the cycle end in one loop", "sink:", [87, 178, 264, 266, 267], false],
    ["the prefix has more rounds of that loop", "sink:", [115, 337, 452, 567, 568], false],
    ["a state is told from those inside a loop", "", [16, 27, 43, 70], true],
  ])("where %s", (_, play, moves, onlyOutcomes) => {
    expect(tryMachine(play, moves, onlyOutcomes, { width: 1 })).toBeGreaterThan(0);
  });
});

test("the kernel's runs are the reference, for any number of moves", async () => {
  const sets = fc.oneof(smallSets(1, 200, 1, 3), smallSets(1, 50, 4, 5), smallSets(1, 24, 6, 12));
  const property = fc.asyncProperty(readings, sets, async ([play, onlyOutcomes], moves) => {
    fc.pre(holdsSeeds(play, moves));
    const expected = referencePeriod(play, moves, onlyOutcomes);
    fc.pre(expected !== undefined);
    const game = gameOf(play, moves, onlyOutcomes);
    await gather(
      withInstance(kernelsModule(), async function* (instance) {
        const found = resultOf(findRuns(game, moves, Infinity, instance));
        yield expectPattern({ ...found, heaps: found }, expected);
      }),
    );
  });
  await fc.assert(property, { seed: 34, numRuns: draws(500) });
});

describe("with the pattern forced", () => {
  const forced = { kernel: "pattern" };
  const withRange = fc
    .tuple(smallSets(1, 90, 1, 2), fc.integer({ min: 1, max: 200 }), fc.constantFrom(0, 1, 9, 80))
    .map(([moves, first, more]) => [...new Set([...moves, ...range(first, first + more)])])
    .map((moves) => moves.toSorted((a, b) => a - b));
  const plays = fc.constantFrom("", "sink:");

  test("tables, statistics and periods are the reference's", async () => {
    const property = fc.asyncProperty(plays, withRange, fc.nat(3000), async (play, moves, from) => {
      const game = play + moves;
      const expected = variantTable(play, moves, from + 1500, false);
      expectSame(await table(game, from + 1500, { ...forced, from }), expected.slice(from));
      expect(await statistics(game, expected.length, { ...forced, mod: 7 })).toMatchObject(
        referenceStatistics(expected, 7),
      );
      expectSame(
        await outcomes(game, expected.length, forced),
        [...expected.keys()].filter((heap) => expected[heap] === 0),
      );
      const { table: _, ...figures } = referencePeriod(play, moves, false) ?? {};
      fc.pre("period" in figures);
      expect(await period(game, forced)).toMatchObject({ proven: true, ...figures });
    });
    await fc.assert(property, { seed: 35, numRuns: draws(80) });
  });

  test("terms are read off the reference", async () => {
    const property = fc.asyncProperty(plays, withRange, fc.nat(900), async (play, moves, from) => {
      const limit = from + 600;
      const expected = referenceTerms(variantTable(play, moves, limit, false), from, 2);
      for (const [kind, all] of Object.entries(expected)) {
        const found = await terms(play + moves, kind, 20, { ...forced, from, limit });
        expect([kind, found.terms]).toEqual([kind, all.slice(0, 20)]);
      }
    });
    await fc.assert(property, { seed: 37, numRuns: draws(60) });
  });

  test("values, winning moves and counts are those of the tables", async () => {
    const property = fc.asyncProperty(plays, withRange, fc.nat(900), async (play, moves, heap) => {
      const game = play + moves;
      const expected = variantTable(play, moves, heap + 1, false);
      expect(await value(`${game}@${heap}`, forced)).toBe(BigInt(expected[heap]));
      expect(await explain(`${game}@${heap}`, forced)).toEqual(await explain(`${game}@${heap}`));
      const sum = [`${game}@${heap}`, `${game}@${heap >> 1}`];
      expect((await solve(sum, forced)).moves).toEqual((await solve(sum)).moves);
      const pairs = referenceStatistics(expected).histogram.reduce(
        (sum, each) => sum + each ** 2,
        0,
      );
      expect((await count(game, heap + 1, { heaps: 2, ...forced })).losing).toBe(BigInt(pairs));
    });
    await fc.assert(property, { seed: 36, numRuns: draws(80) });
  });
});
