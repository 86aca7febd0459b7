// Runs this folder's tasks for a caller, and gives their results.

import { RunError, tooBig } from "../base/errors.js";
import type { Cycle, Job, Resolved } from "../engine/job.js";
import type { Values } from "../engine/values.js";
import { jobFor } from "../game/jobs.js";
import type { Pattern } from "../patterns/pattern.js";
import type { PeriodRequest, PeriodResult, PeriodState, Proof } from "../periods/finding.js";
import type { RunOptions } from "../runtime/options.js";
import { resultOf, runTask, type TaskOptions } from "../runtime/runTask.js";
import { collectTask } from "./collect.js";
import { type PeriodItem, periodTask } from "./period.js";
import { pickTask } from "./pick.js";
import { type ScanItem, type ScanRequest, scanTask } from "./scan.js";

/** For a step of a call that is not the one whose progress is shown. */
export const quietly = <Options extends RunOptions>(options: Options): Options => ({
  ...options,
  onProgress: undefined,
});

/** The job's heaps, in one array. */
export async function collectJob(job: Job, options: RunOptions): Promise<Values> {
  return (await resultOf(collectTask, [{ index: 0, job }], options)).values;
}

/** The values of some of a job's heaps, which ascend. */
export async function pickFrom(
  job: Job,
  heaps: Float64Array,
  options: RunOptions,
): Promise<Uint32Array> {
  return (await resultOf(pickTask, { job, heaps }, options)).values;
}

export function scan(
  request: ScanRequest,
  options: TaskOptions,
  after?: (item: ScanItem) => ScanRequest,
): AsyncGenerator<ScanItem> {
  if (request.copy && request.job.to > 2 ** 53)
    throw tooBig("The positions of a board of over 2^53 can be counted, but not listed.", "count");
  return runTask(scanTask, request, options, { after });
}

/** `onState` gets, now and then, a state to go on from. */
export async function runPeriod(
  request: PeriodRequest,
  options: TaskOptions,
  onState?: (state: PeriodState) => void | Promise<void>,
): Promise<PeriodResult> {
  let last: PeriodResult = {};
  const first = { states: onState !== undefined, ...request };
  const after = ({ state }: PeriodItem) => state && { ...request, states: true, resumed: state };
  for await (const { state, result } of runTask(periodTask, first, options, { after })) {
    if (state) await onState?.(state);
    last = result ?? last;
  }
  return last;
}

export const MOST_CYCLE_HEAPS = 2 ** 24;

/** For outcomes, its values are 0 where a heap loses and 1 elsewhere. */
export async function cycleOf(
  resolved: Resolved,
  proof: Proof,
  options: RunOptions,
  pattern?: Pattern,
): Promise<Cycle> {
  const { preperiod, period } = proof;
  const to = preperiod + period;
  if (to > MOST_CYCLE_HEAPS)
    throw new RunError(
      `The preperiod is ${preperiod} and the period ${period}. Together they pass 2^24 heaps, which is too many to show or expand.`,
    );
  const job = pattern ? { ...resolved, from: 0, to, pattern } : jobFor(resolved, { to });
  return { ...proof, values: await collectJob(job, quietly(options)) };
}
