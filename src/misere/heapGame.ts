// A game on one heap, as the rest of this folder takes it.

import { movesOf, rulesetOf } from "../game/registry.js";
import type { Rules } from "../game/ruleset.js";
import { heapsForSplits, heapsForWindow } from "../periods/theorems.js";
import type { HeapGame } from "./forms.js";

/** Two heaps with the same elements among their options may share an element. So the theorems of normal play carry over. */
function proofOf(rules: Rules): HeapGame["heapsToProve"] {
  const ruleset = rulesetOf(rules);
  const recurrence = ruleset.recurrence?.(rules);
  if (recurrence) return (repeat) => heapsForWindow(recurrence, repeat);
  const mostTaken = ruleset.mostTaken?.(rules);
  if (mostTaken === undefined) return undefined;
  return (repeat) => heapsForSplits(2, mostTaken, repeat);
}

export function heapGameOf(rules: Rules): HeapGame {
  return {
    *options(heap) {
      for (const { to } of movesOf({ rules, at: BigInt(heap) })) yield to.map(Number);
    },
    heapsToProve: proofOf(rules),
  };
}
