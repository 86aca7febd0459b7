// The cost and memory of assembly/values/marks/. Its variant is the share of moves listed.

import { MARKS_BLOCK } from "../../../generated/layout.js";
import { countBelow } from "../../../text/moves.js";
import { type Kernel, oddLines } from "./kernel.js";

/** The shares of its moves, in 256ths, that `marks` may list. */
const LISTED_SHARES = [96, 128, 152];
/** Lists hold 255 values to a band, and past four bands marking everything is quicker. */
const MOST_LISTED_VALUES = 1024;

/** How many values below a heap's own are missed by `marked` random options, on average. */
function expectedHoles(shares: ArrayLike<number>, marked: number): number {
  const stride = Math.ceil(shares.length / 32);
  let holes = 0;
  for (let value = 0, above = 1; value < shares.length; value += stride) {
    let share = 0;
    for (let next = value; next < value + stride; next++) share += shares[next] ?? 0;
    holes += stride * (above - share / 2) * Math.exp((-marked * share) / stride);
    above -= share;
  }
  return holes;
}

export const marks: Kernel = {
  name: "marks",
  block: MARKS_BLOCK,
  costs({ moves, shares, values, valueLimit }) {
    const finish = 5 + 0.9 * countBelow(moves, 64);
    const rows = 8 + valueLimit / 50 + values / 40;
    // Wide cells are twice the memory to fetch, and their rows outgrow the first-level cache.
    const perMark = valueLimit <= 256 ? 0.38 : valueLimit <= 512 ? 0.48 : 0.6;
    const perListed = valueLimit <= 256 ? 0.1 : 0.15 * Math.ceil(values / 255);
    const costs = [{ variant: 0, finish, gather: rows + perMark * moves.length }];
    for (const variant of valueLimit > MOST_LISTED_VALUES ? [] : LISTED_SHARES) {
      const listed = (moves.length * variant) / 256;
      const searches = 0.6 + expectedHoles(shares, moves.length - listed) / 8;
      const searching = perListed * listed + searches * (30 + 0.042 * listed);
      costs.push({ variant, finish, gather: rows + perMark * (moves.length - listed) + searching });
    }
    return costs;
  },
  setup({ allMoves, valueLimit }, share) {
    const bands = share > 0 ? Math.ceil(valueLimit / 255) : 0;
    const listBytes = oddLines((allMoves.length * share) / 256);
    return {
      own: { listedShare: share },
      sharedBytes: 0,
      scratchBytes: 2048 + 64 * (oddLines(valueLimit + 64) + bands * listBytes),
    };
  },
};
