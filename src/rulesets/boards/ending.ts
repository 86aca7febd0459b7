// Refuses vectors under which play need not end.
//
// Play can go on for ever exactly if some of the vectors add up to one that takes nothing from any heap.
// If any such sum exists, one has at most as many vectors as there are heaps, and leaves all the heaps
// but one as they were (it is an edge of the cone of such sums). So those are all tried.

import { gcd } from "../../base/arithmetic.js";
import { InputError, tooBig } from "../../base/errors.js";

type Vector = readonly number[];

const MOST_WITH_NEGATIVE = 64;

/** How many times to take each vector, so that the heaps of these axes are left as they were. */
function balancing([a, b, c]: bigint[][], [first, second]: number[]): bigint[] {
  if (!b) return [1n];
  if (!c) return [b[first], -a[first]];
  const cross = (u: bigint[], v: bigint[]): bigint => u[first] * v[second] - u[second] * v[first];
  return [cross(b, c), cross(c, a), cross(a, b)];
}

function checkSums(chosen: bigint[][]): void {
  const axes = [...chosen[0].keys()];
  for (const axis of axes) {
    const signed = balancing(chosen, [axis, (axis + 1) % axes.length]);
    const times = signed[0] < 0n ? signed.map((each) => -each) : signed;
    if (times.some((each) => each <= 0n)) continue;
    const common = times.reduce(gcd);
    const sum = axes.map(
      (at) => chosen.reduce((all, vector, index) => all + times[index] * vector[at], 0n) / common,
    );
    if (sum.some((entry) => entry > 0n)) continue;
    const parts = chosen.map(
      (vector, index) =>
        `${times[index] > common ? `${times[index] / common} times ` : ""}(${vector})`,
    );
    const what = chosen.length > 1 ? `${parts.join(" and ")} add up to (${sum}), which` : parts[0];
    throw new InputError(`Play could go on for ever: ${what} takes nothing from any heap.`);
  }
}

export function checkEnding(given: readonly Vector[]): void {
  const hasNegative = given.some((vector) => vector.some((entry) => entry < 0));
  if (hasNegative && given.length > MOST_WITH_NEGATIVE)
    throw tooBig(`A game with a negative entry has at most ${MOST_WITH_NEGATIVE} vectors.`);
  const vectors = given.map((vector) => vector.map(BigInt));
  function tryAll(chosen: bigint[][], from: number, size: number): void {
    if (chosen.length === size) checkSums(chosen);
    else
      for (let next = from; next < vectors.length; next++)
        tryAll([...chosen, vectors[next]], next + 1, size);
  }
  for (let size = 1; size <= (hasNegative ? given[0].length : 1); size++) tryAll([], 0, size);
}
