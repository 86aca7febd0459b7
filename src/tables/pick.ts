// The values of some scattered heaps, from one pass over a table.

import type { Engine } from "../engine/driver.js";
import type { Job } from "../engine/job.js";
import type { Step, Task } from "../engine/task.js";
import { isShortJob, spans } from "../game/jobs.js";

export interface PickRequest {
  readonly job: Job;
  /** Ascending. */
  readonly heaps: Float64Array;
}

async function* pick(
  { job, heaps }: PickRequest,
  engine: Engine,
): AsyncGenerator<Step<{ values: Uint32Array }>> {
  const values = new Uint32Array(heaps.length);
  let next = 0;
  for await (const { cells, heap, from, to, stretch, done, notes } of spans(job, engine)) {
    const own = cells.values(from, to);
    for (; from < to && heaps[next] < done; next++)
      values[next] = own[Math.floor((heaps[next] - heap) / stretch) % own.length];
    yield { done, notes };
  }
  yield { done: job.to, item: { values } };
}

export const pickTask: Task<PickRequest, { values: Uint32Array }> = {
  name: "pick",
  steps: pick,
  total: ({ job }) => job.to,
  isShort: ({ job }) => isShortJob(job),
};
