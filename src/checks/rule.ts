import { nimSumOf } from "../game/heaps/positions.js";
import { plainOf } from "../game/registry.js";
import type { Rule } from "../rulesets/rule/rules.js";
import { movesOfRule } from "../rulesets/rule/walk.js";
import type { Subtraction } from "../rulesets/subtraction/rules.js";
import { type Checker, checkByRecurrence } from "./checker.js";
import { type Definition, Mex } from "./definition.js";
import { subtractionChecker } from "./subtraction.js";

function defineRule(rules: Rule, count: number): Definition {
  const values = new Uint32Array(count);
  const mex = new Mex();
  return {
    expected(heap) {
      mex.start();
      for (const move of movesOfRule(rules, [heap])) mex.add(nimSumOf(move, values));
      return mex.least();
    },
    enter(heap, value) {
      values[heap] = value;
    },
  };
}

export const ruleChecker: Checker<Rule> = {
  define: (rules, { count }) => defineRule(rules, count),
  checkPeriod(rules, claim) {
    const plain = plainOf(rules);
    if (plain !== rules) return subtractionChecker.checkPeriod(plain as Subtraction, claim);
    return checkByRecurrence(rules, claim, (count) => defineRule(rules, count));
  },
  provesOutcomes: (rules) => plainOf(rules) !== rules,
};
