import type { Job } from "../engine/job.js";
import type { Values } from "../engine/values.js";
import type { RunOptions } from "../runtime/options.js";
import { resultOf } from "../runtime/runTask.js";
import { collectTask } from "../tables/collect.js";

/** The job's heaps, in one array. */
export async function collectJob(job: Job, options: RunOptions): Promise<Values> {
  return (await resultOf(collectTask, [{ index: 0, job }], options)).values;
}
