// Proves the period of one set of huge moves again, from a witness.

import type { Work } from "../base/work.js";
import type { Rules } from "../game/ruleset.js";
import type { Ranges, Subtraction } from "../rulesets/subtraction/rules.js";
import { eachRun } from "../text/moves.js";
import { Fault } from "./forms.js";
import type { Check, HugeClaim } from "./period.js";
import { checkWitness, type Witness } from "./witness.js";

/** Runs a check that pauses at each step, of which there are about `total`. */
export function* checkOfSteps(steps: Work, total: number): Check {
  let done = 0;
  try {
    for (const _ of steps) if (++done % 256 === 0) yield { done: Math.min(done, total - 1), total };
  } catch (error) {
    if (error instanceof Fault) return error.message;
    throw error;
  }
  return undefined;
}

export function checkByWitness(
  game: Rules,
  { outcomes, preperiod, period }: HugeClaim,
  witness: Witness,
  steps: number,
): Check {
  const rules = game as Subtraction | Ranges;
  const given =
    rules.ruleset === "ranges" ? rules.ranges : [...eachRun(rules.moves as Float64Array)];
  const ranges = given.map(([first, last]) => [[BigInt(first)], [BigInt(last)]] as const);
  const set = { ranges, play: rules.play, seeds: Array.from(rules.seeds ?? []), outcomes };
  const figures = { degree: 0, preperiod: () => BigInt(preperiod), period: () => BigInt(period) };
  return checkOfSteps(checkWitness(set, witness, figures, 0n), steps);
}
