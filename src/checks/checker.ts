// How a ruleset's tables and certificates are checked, and the default: a walk of its moves.

import type { Shape } from "../base/board.js";
import { RunError } from "../base/errors.js";
import { finishWork } from "../base/work.js";
import { rulesetOf, traitsOf } from "../game/registry.js";
import type { Rules } from "../game/ruleset.js";
import { walkerOn } from "../game/walkedTable.js";
import type { Definition } from "./definition.js";
import { type Check, type Claim, checkRecurrence, NO_CERTIFICATE, NO_SALTUS } from "./period.js";

/** The heaps, or the cells of a board, that are to be checked. */
export interface Checked {
  readonly count: number;
  readonly shape?: Shape;
  /** In a game with caps, the engine's value of any position, since a table holds only the openings. It is checked too. */
  readonly valueUnder?: (heap: number, cap: number) => number;
}

export interface Checker<R extends Rules = Rules> {
  define(rules: R, checked: Checked): Definition;
  checkPeriod(rules: R, claim: Claim): Check | string;
  /** Whether a period of outcomes has a certificate of its own. */
  provesOutcomes(rules: R): boolean;
}

export function wrongUnderCap(heap: number, cap: number): RunError {
  return new RunError(`The engine's own value of heap ${heap} under cap ${cap} is wrong.`);
}

/** A game that has no values is in misere play, where a position with no move has value 1. */
function defineByWalk(rules: Rules, { count, shape }: Checked): Definition {
  const values = new Uint32Array(count);
  const walk = walkerOn({ rules, to: count, shape }, values, Number(!traitsOf(rules).hasValues));
  return {
    expected: (index) => finishWork(walk(index)),
    enter(index, value) {
      values[index] = value;
    },
  };
}

/** For a game whose heaps depend on a window before them, by a definition of so many heaps. */
export function checkByRecurrence(
  rules: Rules,
  claim: Claim,
  define: (count: number) => Definition,
): Check | string {
  const recurrence = rulesetOf(rules).recurrence?.(rules);
  if (!recurrence || claim.outcomes === traitsOf(rules).hasValues) return NO_CERTIFICATE;
  return claim.saltus === 0 ? checkRecurrence(claim, recurrence, define) : NO_SALTUS;
}

export const defaultChecker: Checker = {
  define: defineByWalk,
  checkPeriod: (rules, claim) =>
    checkByRecurrence(rules, claim, (count) => defineByWalk(rules, { count })),
  provesOutcomes: (rules) => !traitsOf(rules).hasValues,
};
