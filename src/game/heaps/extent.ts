// What the verifier walks below a heap: every smaller heap, or if heaps split every multiset with no more tokens.

import { tooBig } from "../../base/errors.js";
import { solverOf, traitsOf } from "../registry.js";
import type { Rules } from "../ruleset.js";
import type { Extent } from "../solver.js";

/** There are 1,295,971 multisets of heaps with this many tokens or fewer. */
const MOST_SPLIT_HEAP = 50;

/** The multisets with this total and no part above `most`. A split leads to an earlier one. */
function* partitionsOf(total: number, most: number): Generator<bigint[]> {
  if (total === 0) yield [];
  for (let first = 1; first <= Math.min(total, most); first++)
    for (const rest of partitionsOf(total - first, first)) yield [BigInt(first), ...rest];
}

function countMultisets(size: number): number {
  if (size > MOST_SPLIT_HEAP)
    throw tooBig(
      `A heap that splits is walked as multisets of heaps, so it is at most ${MOST_SPLIT_HEAP}.`,
    );
  const partitions = Array.from({ length: size + 1 }, (_, total) => Number(total === 0));
  for (let part = 1; part <= size; part++)
    for (let total = part; total <= size; total++) partitions[total] += partitions[total - part];
  return partitions.reduce((sum, count) => sum + count);
}

export function extentOfHeap(rules: Rules, heap: bigint): Extent<bigint> {
  const size = Number(heap);
  const splits = traitsOf(rules).mostParts > 1;
  const count = splits ? countMultisets(size) : size + 1;
  return {
    count,
    get moves(): number {
      return count * solverOf(rules).estimates.optionCount(rules, size);
    },
    *sums() {
      yield [];
      for (let total = 1; total <= size; total++)
        yield* splits ? partitionsOf(total, total) : [[BigInt(total)]];
    },
  };
}
