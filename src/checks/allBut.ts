import type { AllBut } from "../rulesets/allBut/rules.js";
import type { Checker } from "./checker.js";
import { type Definition, Mex, ringOf } from "./definition.js";
import { type Check, type Claim, checkByWindows, MOST_WINDOW, NO_CERTIFICATE } from "./period.js";

/** The heaps out of every barred amount's range are all options, and have each value up to their greatest. */
function defineAllBut(rules: AllBut, count: number): Definition {
  const barred = new Set(rules.barred);
  const greatest = rules.barred.findLast((amount) => amount < count) ?? 0;
  const [ring, mask] = ringOf(greatest);
  const mex = new Mex();
  let covered = 0;
  return {
    expected(heap) {
      mex.start();
      for (let move = 1; move <= Math.min(greatest, heap); move++) {
        const above = ring[(heap - move) & mask] - covered;
        if (above >= 0 && !barred.has(move)) mex.add(above);
      }
      return covered + mex.least();
    },
    enter(heap, value) {
      ring[heap & mask] = value;
      if (heap >= greatest) covered = Math.max(covered, ring[(heap - greatest) & mask] + 1);
    },
  };
}

function* checkDifferences(rules: AllBut, claim: Claim): Check {
  const { outcomes, preperiod, period, saltus } = claim;
  if (outcomes) return NO_CERTIFICATE;
  const window = Math.max(2 * (rules.barred.at(-1) ?? 0), 1);
  const definition = window > MOST_WINDOW ? undefined : defineAllBut(rules, Infinity);
  let height = 0;
  let rise = 0;
  definition?.enter(0, 0);
  const difference = (heap: number): number => {
    const step = (definition?.expected(heap + 1) ?? 0) - height;
    height += step;
    definition?.enter(heap + 1, height);
    if (heap >= preperiod && heap < preperiod + period) rise += step;
    return step;
  };
  const fault = yield* checkByWindows(difference, window, claim);
  return fault ?? (rise === saltus ? undefined : `The saltus is ${rise}.`);
}

export const allButChecker: Partial<Checker<AllBut>> = {
  define: (rules, { count }) => defineAllBut(rules, count),
  checkPeriod: checkDifferences,
};
