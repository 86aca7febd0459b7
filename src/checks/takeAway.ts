import { capFunction, type TakeAway } from "../rulesets/takeAway/rules.js";
import { type Checker, defaultChecker, wrongUnderCap } from "./checker.js";
import { Mex } from "./definition.js";

export const takeAwayChecker: Partial<Checker<TakeAway>> = {
  // Each cap adds one option to those of the cap before.
  define(rules, { count, valueUnder }) {
    if (!valueUnder) return defaultChecker.define(rules, { count });
    const nextCap = capFunction(rules, count);
    const mex = new Mex();
    return {
      expected(heap) {
        mex.start();
        let opening = 0;
        for (let taken = 1; taken <= heap; taken++) {
          mex.add(valueUnder(heap - taken, nextCap(taken)));
          if (mex.least() !== valueUnder(heap, taken)) throw wrongUnderCap(heap, taken);
          if (taken < heap) opening = mex.least();
        }
        return opening;
      },
      enter() {},
    };
  },
};
