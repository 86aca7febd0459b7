// A segment of heaps reads one run of earlier heaps for each move. With the gaps between those runs
// squeezed out, and each move shortened by the gaps that it crossed, the segment has the same
// options in a far smaller window, and any kernel can compute it.
//
//   heaps:  ...[ run ].........[ run ]....[ runs that overlap | segment ]
//   cells:  [ run ][ run ][ runs that overlap | segment ]

import { roundDown, roundUp } from "../../../engine/instance.js";
import { countBelow } from "../../../text/moves.js";

export interface Squeezed {
  /** The first heap and the end of each run that is kept, ascending. The last ends at the segment. */
  readonly runs: [number, number][];
  /** How many heaps they have in all. */
  readonly heaps: number;
  readonly moves: Uint32Array;
}

/**
 * For the segment from `from` to `to`. No move goes below `lowest`. Runs are cut at multiples of
 * `unit`, as `from` is. The unit before the segment is always kept, for the planner to look at.
 */
export function squeeze(
  allMoves: Float64Array,
  from: number,
  to: number,
  unit: number,
  lowest: number,
): Squeezed {
  const moves = new Uint32Array(countBelow(allMoves, to - lowest));
  let run: [number, number] = [Math.max(from - unit, lowest), from];
  const runs = [run];
  let gaps = 0;
  for (let index = 0; index < moves.length; index++) {
    const move = allMoves[index];
    const first = Math.max(roundDown(from - move, unit), lowest);
    const end = roundUp(to - move, unit);
    if (end < run[0]) {
      gaps += run[0] - end;
      run = [first, end];
      runs.push(run);
    }
    run[0] = first;
    moves[index] = move - gaps;
  }
  return { runs: runs.reverse(), heaps: from - run[0] - gaps, moves };
}

/** So many points of a table's life are looked at for the most that it keeps. */
const LOOKS = 32;

/** About the most earlier heaps that a table of `count` heaps needs at one time. */
export function mostHeapsKept(allMoves: Float64Array, count: number): number {
  const moves = allMoves.subarray(0, countBelow(allMoves, count));
  const keptAt = (done: number): number => {
    let kept = 0;
    // A heap is kept for the greatest move that can reach it from a heap of the table.
    for (let index = 0; index < moves.length; index++) {
      const move = moves[index];
      const first = Math.max(count - (moves[index + 1] ?? count), done - move, 0);
      kept += Math.max(Math.min(count - move, done) - first, 0);
    }
    return kept;
  };
  const looks = Array.from({ length: LOOKS }, (_, look) => (count * look) / LOOKS);
  return Math.max(...[...looks, ...moves.subarray(-LOOKS)].map(keptAt));
}
