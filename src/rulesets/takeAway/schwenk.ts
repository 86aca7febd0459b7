// Who wins a take-away game, by Schwenk's theorem (Fibonacci Quarterly 8, 1970).
//
// The losing openings form a base: it starts at 1, and a term H is followed by H + h, where h is
// the least term with f(h) >= H. Written greedily as a sum of terms, a heap loses exactly when its
// cap is below its least term.

import { InputError } from "../../base/errors.js";
import { checkedCaps } from "./caps.js";
import { capAfter, mostTaken, type TakeAway } from "./rules.js";

/** A great factor has a dense base. This bounds its terms' count times their 64-bit words. */
const MOST_BASE_WORDS = 2 ** 25;
const OVERHEAD_WORDS = 8;

/** The terms below `count`. */
function baseBelow(rules: TakeAway, count: bigint): bigint[] {
  // The theorem needs a cap that never falls.
  if ("term" in rules.capRule) checkedCaps(rules.capRule, Number(count))(Number(count) - 1);
  const mostTerms = MOST_BASE_WORDS / (OVERHEAD_WORDS + count.toString(16).length / 32);
  const base: bigint[] = [];
  for (let term = 1n, step = 0, nextCap = 0n; term < count; term += base[step - 1]) {
    if (base.push(term) > mostTerms) {
      throw new InputError(
        `Over ${Math.floor(mostTerms)} openings lose below this heap, which is too many for memory. Ask for a smaller heap or factor.`,
      );
    }
    while (nextCap < term) nextCap = capAfter(rules, base[step++]);
  }
  return base;
}

export function losingOpenings(rules: TakeAway, count: bigint): bigint[] {
  return count > 0n ? [0n].concat(baseBelow(rules, count)) : [];
}

/** Every winning take, ascending. Each is the sum of the heap's least few terms. */
export function winningTakes(rules: TakeAway, heap: bigint, cap?: bigint): bigint[] {
  const terms: bigint[] = [];
  let rest = heap;
  for (const term of baseBelow(rules, heap + 1n).reverse()) {
    if (term > rest) continue;
    terms.push(term);
    rest -= term;
  }
  const takes: bigint[] = [];
  for (let taken = 0n, index = terms.length - 1; index >= 0; index--) {
    taken += terms[index];
    if (taken > mostTaken(heap, cap)) break;
    if (index === 0 || capAfter(rules, taken) < terms[index - 1]) takes.push(taken);
  }
  return takes;
}
