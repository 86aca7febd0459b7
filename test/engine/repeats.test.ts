import fc from "fast-check";
import { expect, test } from "vitest";
import { outcomes, statistics, stream, table, value } from "../../src/index.js";
import { referenceLosing, referenceStatistics, referenceValues } from "../reference/subtraction.js";
import { draws } from "../support/games.js";
import { expectSame, gather, range } from "../support/sets.js";

const smallSets = fc.uniqueArray(fc.noBias(fc.integer({ min: 1, max: 90 })), {
  minLength: 1,
  maxLength: 5,
});

/** Runs a call, and says whether it filled from a period. */
async function filling(call) {
  const notes = [];
  const result = await call({ onExplain: (note) => notes.push(note) });
  return [result, notes.some((note) => note.includes("repeats"))];
}

test("a table filled from its period is the table computed in full", async () => {
  let filled = 0;
  await fc.assert(
    fc.asyncProperty(
      smallSets,
      fc.integer({ min: 3e5, max: 9e5 }),
      fc.nat(3e5),
      async (moves, count, from) => {
        const expected = referenceValues(moves, count);
        const [values, didFill] = await filling((options) => table(moves, count, options));
        filled += Number(didFill);
        expectSame(values, expected);
        const { residues, ...totals } = referenceStatistics(expected, 7);
        expect(await statistics(moves, count)).toEqual({ ...totals, seconds: expect.any(Number) });
        expect((await statistics(moves, count, { mod: 7 })).residues).toEqual(residues);
        const chunks = await gather(stream(moves, { from, to: count }));
        for (const chunk of chunks)
          expectSame(chunk.values, expected.subarray(chunk.from, chunk.from + chunk.values.length));
        expect(await value({ game: moves, heap: count - 1 })).toBe(BigInt(expected[count - 1]));
      },
    ),
    { seed: 11, numRuns: draws(25), examples: [[range(1, 300), 4e5, 7]] },
  );
  expect(filled).toBeGreaterThan(draws(20));
});

test("so are outcomes", async () => {
  let filled = 0;
  await fc.assert(
    fc.asyncProperty(
      smallSets,
      fc.integer({ min: 1e5, max: 4e5 }),
      fc.boolean(),
      async (moves, count, misere) => {
        const [losing, didFill] = await filling((options) =>
          outcomes(`${misere ? "misere:" : ""}${moves}`, count, options),
        );
        filled += Number(didFill);
        expectSame(losing, referenceLosing(moves, count, misere));
      },
    ),
    { seed: 12, numRuns: draws(30) },
  );
  expect(filled).toBeGreaterThan(draws(20));
});

test.each([
  ["a long run of zeros", [100_000, 100_001]],
  ["a short period that a far move breaks", [1, 2, 150_000]],
  ["a window that differs in one heap", [1, 65_536]],
])("%s is not taken for a period", async (_, moves) => {
  expectSame(await table(moves, 2e6), referenceValues(moves, 2e6));
  expectSame(await outcomes(moves, 2e6), referenceLosing(moves, 2e6));
});

test("a forced kernel computes every heap", async () => {
  expect(
    (await filling((options) => table("2,5,7", 1e6, { ...options, kernel: "lanes" })))[1],
  ).toBe(false);
});
