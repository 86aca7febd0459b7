// Caps that are not a factor. Nothing is known of such an f until each of its values has been looked at.

import { InputError, quote } from "../../base/errors.js";
import { Overflow } from "../../formula/exact.js";
import { type Formula, quotedFormula } from "../../formula/formula.js";
import type { Term } from "../../formula/term.js";

/** The longest table of a take-away game. */
export const MOST_TAKE_AWAY_HEAPS = 2 ** 25;

export interface CapFormula {
  /** In x. */
  readonly term: Term;
}

export function checkCap(taken: number, cap: number, before: number, given: unknown = cap): void {
  if (cap < before)
    throw new InputError(
      `The cap must never decrease, but f(${taken - 1}) is ${before} and f(${taken}) is ${cap}.`,
    );
  if (!(cap >= taken))
    throw new InputError(`f(x) is a number, at least x; f(${taken}) is ${quote(given)}.`);
}

interface Checked {
  readonly formula: Formula;
  /** The last move whose cap is checked, and that cap. */
  taken: number;
  cap: number;
  /** Whether f overflows after that, when it already allows any move. */
  isUnlimited: boolean;
}

const checks = new WeakMap<CapFormula, Checked>();

/** f, for the moves below `count`. Each cap is checked, with those before it, when it is first asked for. */
export function checkedCaps(rule: CapFormula, count: number): (taken: number) => number {
  if (count > MOST_TAKE_AWAY_HEAPS + 1) {
    throw new InputError(
      "A cap that is not like 2x+1 must be checked move by move, so its heaps end at 2^25.",
    );
  }
  const checked = checks.get(rule) ?? {
    formula: quotedFormula(rule.term, { names: ["x"], rounding: "floor" }),
    taken: 0,
    cap: 0,
    isUnlimited: false,
  };
  checks.set(rule, checked);
  return (taken) => {
    checkUpTo(checked, Math.min(taken, count - 1));
    return taken > checked.taken ? 2 ** 53 : checked.formula([taken]);
  };
}

function checkUpTo(checked: Checked, last: number): void {
  while (checked.taken < last && !checked.isUnlimited) {
    try {
      const cap = checked.formula([checked.taken + 1]);
      checkCap(checked.taken + 1, cap, checked.cap);
      checked.taken++;
      checked.cap = cap;
    } catch (error) {
      checked.isUnlimited =
        checked.cap >= MOST_TAKE_AWAY_HEAPS && (error as Error).cause instanceof Overflow;
      if (!checked.isUnlimited) throw error;
    }
  }
}
