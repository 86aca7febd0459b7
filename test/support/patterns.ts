import fc from "fast-check";
import { checkWitness } from "../../src/checks/witness.js";
import { linearGameOf } from "../../src/rulesets/subtraction/race.js";
import { splitVariant } from "../../src/rulesets/subtraction/rules.js";

/** A play and whether only outcomes are asked for. */
export const readings = fc.constantFrom(
  ["", false],
  ["", false],
  ["", true],
  ["sink:", false],
  ["sink:", true],
  ["misere:", true],
  ["losing:-1:", true],
  ["losing:-2,-3:", true],
);

export const smallSets = (least, most, minLength, maxLength) =>
  fc
    .uniqueArray(fc.noBias(fc.integer({ min: least, max: most })), { minLength, maxLength })
    .map((moves) => moves.toSorted((a, b) => a - b));

/** Whether every seed lies within the greatest move. */
export const holdsSeeds = (play, moves) => !play.startsWith("losing") || moves.at(-1) >= 3;

export function gameOf(play, moves, outcomes) {
  const ranges = [];
  for (const move of moves) {
    if (ranges.at(-1)?.[1] === move - 1) ranges.at(-1)[1] = move;
    else ranges.push([move, move]);
  }
  return linearGameOf(ranges, splitVariant(play)[0], outcomes ? "outcomes" : "values");
}

export function resultOf(steps) {
  for (;;) {
    const next = steps.next();
    if (next.done) return next.value;
  }
}

/** Throws what is wrong with the witness. */
export function checkClaim(game, witness, preperiod, period) {
  const ranges = game.ranges.map(([[first], [last]]) => [[BigInt(first)], [BigInt(last)]]);
  const figures = { degree: 0, preperiod: () => BigInt(preperiod), period: () => BigInt(period) };
  resultOf(checkWitness({ ...game, ranges }, witness, figures, 0n));
}
