// Whole tables, one after another, each in one array. In one of outcomes, 0 loses and 1 wins.

import type { Engine } from "../engine/driver.js";
import type { Job } from "../engine/job.js";
import { pieces, readingsOf } from "../engine/span.js";
import type { Step, Task } from "../engine/task.js";
import { createValues, placeValues, type Values } from "../engine/values.js";
import { isShortJob, spans } from "../game/jobs.js";

/** One of several tables. */
export interface IndexedTable {
  /** The game's place among those asked for, from 0. */
  readonly index: number;
  readonly values: Values;
}

export type CollectRequest = readonly { readonly index: number; readonly job: Job }[];

/** So many heaps of a repeating table are filled between two steps. */
const FILL_HEAPS = 2 ** 22;

export async function* collect(
  request: CollectRequest,
  engine: Engine,
): AsyncGenerator<Step<IndexedTable>> {
  for (const { index, job } of request) {
    let values = createValues(1, job.to - job.from);
    for await (const span of spans(job, engine)) {
      const { heap, done } = span;
      const length = (span.to - span.from) * span.stretch;
      for (const piece of pieces({ ...span, repeats: 1 })) {
        if (length > 0)
          values = placeValues(values, readingsOf(piece, job.reading), piece.heap - job.from);
        yield { done: piece.done, notes: piece.notes };
      }
      for (let filled = heap + length, told = filled; filled < done; ) {
        values.copyWithin(filled - job.from, heap - job.from, heap - job.from + length);
        filled += length;
        if (filled - told < FILL_HEAPS) continue;
        told = filled;
        yield { done: filled };
      }
    }
    yield { done: job.to, item: { index, values } };
  }
}

export const collectTask: Task<CollectRequest, IndexedTable> = {
  name: "collect",
  steps: collect,
  total: (request) => request[request.length - 1].job.to,
  isShort: (request) => request.every(({ job }) => isShortJob(job)),
};
