import type { Engine } from "../../engine/driver.js";
import type { Job } from "../../engine/job.js";
import type { Span } from "../../engine/span.js";
import { heapByHeap, wholeSpans } from "../../engine/wholeTable.js";
import { componentByMoves, heapSums } from "../../game/heaps/components.js";
import { nimSumOf } from "../../game/heaps/positions.js";
import type { OwnSolver } from "../../game/solver.js";
import { observing } from "../../periods/observe.js";
import { type Given, givenMoves, heapsLeftBy } from "./rules.js";

const MOST_HEAPS = 2 ** 29;

function givenSpans(job: Job<Given>, engine: Engine): AsyncGenerator<Span> {
  const { movesFrom } = job.rules;
  return wholeSpans(job, engine, (cells, _arena, done) => {
    const values = cells.values(0, job.to);
    const stamps = new Int32Array(cells.valueLimit + 1);
    const isHeap = (left: unknown, heap: number): left is number =>
      typeof left === "number" && left >>> 0 === left && left < heap;
    return heapByHeap(cells, done, job.to, (heap) => {
      const stamp = heap + 1;
      for (const move of movesFrom(heap)) {
        if (isHeap(move, heap)) stamps[values[move]] = stamp;
        else {
          const heaps =
            Array.isArray(move) && move.every((left) => isHeap(left, heap))
              ? move
              : heapsLeftBy(move, heap);
          if (heaps) stamps[nimSumOf(heaps, values)] = stamp;
        }
      }
      let mex = 0;
      while (stamps[mex] === stamp) mex++;
      return mex;
    });
  });
}

export const givenSolver: OwnSolver<Given, bigint> = {
  tables: {
    spans: givenSpans,
    longestTable: (_rules, _reading, count) => Math.min(count, MOST_HEAPS),
  },
  estimates: { valuesGrow: true },
  periods: { method: (rules) => observing(rules, givenSpans, "code") },
  sums: heapSums((greatest, context) =>
    componentByMoves(greatest, context, (heap) => givenMoves(greatest.rules, heap)),
  ),
};
