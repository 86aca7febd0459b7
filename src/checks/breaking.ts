import { type Breaking, digitFor, mostPartsOf } from "../rulesets/breaking/rules.js";
import type { Checker } from "./checker.js";
import { type Definition, Mex } from "./definition.js";
import { checkByTable, NO_CERTIFICATE } from "./period.js";

/** Keeps the distinct values of each total's splits in each number of parts, as they are asked for. */
function defineBreaking(rules: Breaking): Definition {
  const values: number[] = [];
  const mex = new Mex();
  const known: Uint32Array[][] = Array.from({ length: mostPartsOf(rules) + 1 }, () => []);
  function splits(parts: number, total: number): ArrayLike<number> & Iterable<number> {
    if (parts < 2) return parts === Math.min(total, 1) ? [parts && values[total]] : [];
    if (known[parts][total]) return known[parts][total];
    const found = new Set<number>();
    for (let part = 1; part * parts <= total; part++)
      for (const value of splits(parts - 1, total - part)) found.add(value ^ values[part]);
    known[parts][total] = Uint32Array.from(found);
    return known[parts][total];
  }
  return {
    expected(heap) {
      mex.start();
      const most = rules.cycle > 0 ? heap : Math.min(heap, rules.digits.length - 1);
      for (let take = 0; take <= most; take++) {
        for (let parts = 0, digit = digitFor(rules, take); digit >> parts > 0; parts++)
          if ((digit >> parts) & 1) for (const value of splits(parts, heap - take)) mex.add(value);
      }
      return mex.least();
    },
    enter: (_heap, value) => values.push(value),
  };
}

export const breakingChecker: Partial<Checker<Breaking>> = {
  define: defineBreaking,
  checkPeriod(rules, claim) {
    if (claim.saltus !== 0 || claim.outcomes || rules.cycle > 0) return NO_CERTIFICATE;
    // A split of a later heap has a part past the first period, which may be a period shorter.
    const part = Math.max(claim.preperiod, 1) + claim.period;
    const total = Math.max(mostPartsOf(rules), 1) * part + rules.digits.length - 1;
    return checkByTable(claim, total, 2 ** 20, () => defineBreaking(rules));
  },
};
