// The cost and memory of assembly/runs/.

import { RUNS_BLOCK, RUNS_LEAVES } from "../../../generated/layout.js";
import { eachRun } from "../../../text/moves.js";
import type { Kernel } from "./kernel.js";

/** With more runs than this, another kernel is quicker. */
const MOST_WEIGHED = 2 ** 12;

/** Past `most`, every move counts as a run. */
function countRuns(moves: Uint32Array, most: number): number {
  let count = 0;
  for (const _ of eachRun(moves)) if (++count > most) return moves.length;
  return count;
}

export const runs: Kernel = {
  name: "runs",
  block: RUNS_BLOCK,
  costs({ moves, values }) {
    const count = countRuns(moves, Math.min(MOST_WEIGHED, moves.length / 8));
    return [{ variant: 0, gather: 0, finish: values > 1 ? 10 + 7 * count : 2 + 2 * count }];
  },
  setup({ allMoves, valueLimit }) {
    const runCount = countRuns(allMoves, Infinity);
    const sharedBytes = 8 * runCount + RUNS_LEAVES + 8 + 4.125 * valueLimit;
    return { own: { runCount }, sharedBytes, scratchBytes: 0 };
  },
};
