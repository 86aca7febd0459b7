// The checker of each ruleset. One that is not listed is checked by a walk of its moves.

import { plainOf } from "../game/registry.js";
import type { Rules } from "../game/ruleset.js";
import { allButChecker } from "./allBut.js";
import { vectorsChecker } from "./boards.js";
import { breakingChecker } from "./breaking.js";
import { type Checker, defaultChecker } from "./checker.js";
import { passChecker, rowChecker } from "./machines.js";
import { octalChecker } from "./octal.js";
import { ruleChecker } from "./rule.js";
import { subtractionChecker } from "./subtraction.js";
import { takeAwayChecker } from "./takeAway.js";

const OWN: Readonly<Record<string, Partial<Checker<never>>>> = {
  subtraction: subtractionChecker,
  "all-but": allButChecker,
  "take-away": takeAwayChecker,
  octal: octalChecker,
  breaking: breakingChecker,
  rule: ruleChecker,
  vectors: vectorsChecker,
  pass: passChecker,
  row: rowChecker,
};

export function checkerOf({ ruleset }: Rules): Checker {
  return { ...defaultChecker, ...OWN[ruleset] } as Checker;
}

/** A variant has no rules of its own to check by, so its plain form serves. */
export function checkedAs(rules: Rules): Rules {
  return "game" in rules ? plainOf(rules) : rules;
}
