// Seeded draws of games.

import fc from "fast-check";

export const setsOf = (most, size) =>
  fc
    .tuple(
      fc.uniqueArray(fc.integer({ min: 1, max: most }), { minLength: 1, maxLength: size }),
      fc.constantFrom(1, 1, 1, 2, 3),
    )
    .map(([moves, divisor]) => moves.map((move) => move * divisor).sort((a, b) => a - b));

/** A prefix, and whether to ask for outcomes. */
export const variants = fc.oneof(
  fc.tuple(fc.constantFrom("", "", "sink:"), fc.boolean()),
  fc.constant(["misere:", true]),
  fc
    .uniqueArray(fc.integer({ min: -30, max: -1 }), { minLength: 1, maxLength: 4 })
    .map((seeds) => [`losing:${seeds}:`, true]),
);

export const codes = fc
  .tuple(fc.constantFrom(0, 0, 4), fc.array(fc.nat(7), { minLength: 1, maxLength: 9 }))
  .map(([first, digits]) => `${first}.${digits.join("")}`);

export const factors = fc
  .tuple(fc.nat(30), fc.integer({ min: 1, max: 6 }))
  .map(([more, under]) => [under + more, under]);

/** The quick tier makes a quarter of a property's draws. */
export const draws = (all) => (import.meta.env.MODE === "slow" ? all : Math.ceil(all / 4));

export function holds(arbitraries, all, check, examples = []) {
  return fc.assert(fc.asyncProperty(...arbitraries, check), {
    seed: 257,
    numRuns: draws(all) + examples.length,
    examples,
  });
}

export const zerosOf = (values) => [...values.keys()].filter((heap) => values[heap] === 0);
