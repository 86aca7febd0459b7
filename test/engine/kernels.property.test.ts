import fc from "fast-check";
import { describe, expect, test } from "vitest";
import * as reference from "../reference/subtraction.js";
import { playedScheduler, runLosing, runValues } from "../support/engine.js";
import { draws } from "../support/games.js";
import { counts, expectSame, moveSets, range, squares } from "../support/sets.js";

/** Every kernel gets the same seeded games, and the reference takes longer than they do. */
function remembered(compute) {
  const known = new Map();
  return (...input) => {
    const key = input.join(" ");
    if (!known.has(key)) known.set(key, compute(...input));
    return known.get(key);
  };
}
const referenceValues = remembered(reference.referenceValues);
const referenceLosing = remembered(reference.referenceLosing);

const schedulers = fc
  .tuple(fc.constantFrom(1, 1, 2, 3, 9), fc.constantFrom(1, 3000, 1e6))
  .map(([threads, heaps]) => playedScheduler(threads, heaps));
/** Dense sets in one class of remainders, with a few moves outside it. */
const classSets = fc
  .tuple(
    fc.constantFrom(2, 3, 6, 10),
    fc.nat(9),
    fc.integer({ min: 3, max: 4000 }),
    fc.array(fc.noBias(fc.integer({ min: 1, max: 25_000 })), { maxLength: 4 }),
  )
  .map(([modulus, offset, step, strays]) => {
    const picked = range(1, 12_000 / modulus).filter((k) => (k * k * step) % 8191 < 2000);
    return [...new Set([...picked.map((k) => k * modulus + offset), ...strays, 12_001])];
  });
const alone = playedScheduler(1, 1e6);
const widthOf = (values) =>
  values.some((value) => value > 65535) ? 4 : values.some((value) => value > 255) ? 2 : 1;

describe.each(["lanes", "layers", "marks", "probes", "runs", undefined])(
  "values by %s",
  (kernel) => {
    const check = async (moves, count, scheduler, stored) => {
      const expected = referenceValues(moves, count);
      const values = await runValues(moves, count, kernel, {
        scheduler,
        stored: stored?.(expected),
      });
      expectSame(values, expected);
      expect(values.BYTES_PER_ELEMENT).toBe(widthOf(expected));
    };

    test("match the definition, whatever the slices and threads", async () => {
      await fc.assert(
        fc.asyncProperty(moveSets, counts, schedulers, (moves, count, scheduler) =>
          check(moves, count, scheduler),
        ),
        {
          seed: 257,
          numRuns: draws(250),
          examples: [
            [[5], 0, alone],
            [[5], 1, alone],
            [[5000], 4999, alone],
            [[3, 2 ** 53], 100, alone],
            // The value that needs more room lies just past the end.
            [range(1, 256), 256, alone],
            [range(1, 256), 257, alone],
          ],
        },
      );
    });

    test("go on from known values, wherever those end", async () => {
      await fc.assert(
        fc.asyncProperty(
          moveSets,
          counts,
          fc.nat(99),
          schedulers,
          (moves, count, percent, scheduler) =>
            check(moves, count, scheduler, (values) => [values.slice(0, (count * percent) / 100)]),
        ),
        { seed: 258, numRuns: draws(60) },
      );
    });

    test("match it for scattered moves with hundreds of values", async () => {
      const moves = range(1, 3600).map((k) => 1 + ((k * k * 7919 + k ** 3) % 50021));
      expect(Math.max(...referenceValues(moves, 60_000))).toBeGreaterThan(510);
      await check(moves, 60_000, playedScheduler(2, 1e6));
      await check(squares(2e5), 2e5, alone);
    });

    test("match it for dense sets that avoid some remainders", async () => {
      await fc.assert(
        fc.asyncProperty(classSets, schedulers, (moves, scheduler) =>
          check(moves, 40_000, scheduler),
        ),
        { seed: 260, numRuns: draws(12) },
      );
    });

    test("widen past 65,535", async () => {
      // With the moves 1..k, a heap's value is its remainder on division by k + 1.
      const expected = Uint32Array.from({ length: 66_000 }, (_, heap) => heap % 65_601);
      const values = await runValues("1-65600", 66_000, kernel, {
        stored: [expected.slice(0, 64_000)],
      });
      expect(values).toBeInstanceOf(Uint32Array);
      expectSame(values, expected);
    });

    test("stay right when old heaps are dropped", async () => {
      await check([3, 70, 1500, 32768, 40001], 9e6, playedScheduler(2, 1e6));
    });
  },
);

describe.each(["shifts", "spread", "sieve", "probes", "runs", undefined])(
  "outcomes by %s",
  (kernel) => {
    const check = async (moves, count, misere, scheduler) => {
      const game = `${misere ? "misere:" : ""}${moves}`;
      expectSame(
        await runLosing(game, count, kernel, { scheduler }),
        referenceLosing(moves, count, misere),
      );
    };

    test("match the definition, in normal and misere play", async () => {
      await fc.assert(fc.asyncProperty(moveSets, counts, fc.boolean(), schedulers, check), {
        seed: 259,
        numRuns: draws(200),
        examples: [
          [[5], 0, true, alone],
          [[5], 1, true, alone],
          [[2 ** 53], 100, true, alone],
          [[40000, 70001], 300_000, true, playedScheduler(3, 1e6)],
          [squares(3e5), 3e5, false, playedScheduler(2, 1e6)],
        ],
      });
    });

    test("match it for dense sets that avoid some remainders", async () => {
      await fc.assert(
        fc.asyncProperty(classSets, fc.constant(40_000), fc.boolean(), schedulers, check),
        {
          seed: 261,
          numRuns: draws(12),
        },
      );
    });

    test("stay right when old heaps are dropped", async () => {
      // Few heaps lose in this game, so that their list is short. 1..k loses at the multiples of k + 1.
      const losing = await runLosing("misere:1-62", 4e7, kernel, {
        scheduler: playedScheduler(2, 1e8),
      });
      expectSame(
        losing,
        range(0, Math.floor((4e7 - 2) / 63)).map((k) => 63 * k + 1),
      );
    });
  },
);
