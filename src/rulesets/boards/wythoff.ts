// Who wins Wythoff's game, at any size. The losing positions are (a, a + k) and its mirror image, where a is k times the golden ratio, rounded down (Wythoff, 1907).

import { rootOfDegree } from "../../formula/real.js";
import type { Left } from "../../game/ruleset.js";

const lowerOf = (gap: bigint): bigint => (gap + rootOfDegree(5n * gap * gap, 2n)) / 2n;

/** The other heap of the one losing position that has this heap. */
function partnerOf(heap: bigint): bigint {
  const below = lowerOf(heap) - heap;
  const gap = [below, below + 1n].find((each) => lowerOf(each) === heap);
  return gap === undefined ? below : heap + gap;
}

/** In the order of the game's moves. */
export function wythoffMoves([x, y]: bigint[]): Left<bigint>[] {
  const least = x < y ? x : y;
  const excess = least - lowerOf(x + y - 2n * least);
  const targets = [
    [x, partnerOf(x)],
    [partnerOf(y), y],
    [x - excess, y - excess],
  ];
  return targets.filter(([a, b]) => a + b < x + y).map((to) => ({ to }));
}
