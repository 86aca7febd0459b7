// The rows of a game with caps: each heap's value under every cap.

import { type CapRows, copyRows } from "../engine/capRows.js";
import type { Engine } from "../engine/driver.js";
import type { Job } from "../engine/job.js";
import type { Step, Task } from "../engine/task.js";
import { spans } from "../game/jobs.js";

/** So many rows take less time than starting a worker. */
const FEW_ROWS = 50_000;

async function* rows(job: Job, engine: Engine): AsyncGenerator<Step<CapRows>> {
  for await (const { table, from, to, done } of spans(job, engine))
    yield { done, item: table.capRows && from < to ? copyRows(table.capRows, from) : undefined };
}

export const capRowsTask: Task<Job, CapRows> = {
  name: "capRows",
  steps: rows,
  total: ({ to }) => to,
  isShort: ({ to }) => to < FEW_ROWS,
};
