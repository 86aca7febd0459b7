// Reaches far heaps through a period, where one is proven well before them.

import type { Cycle, Job } from "../engine/job.js";
import { InputError, inField } from "../errors.js";
import { type CountInput, parseCount } from "../language/numbers.js";
import { solverOf } from "../rulesets/index.js";
import {
  checkReading,
  createJob,
  cutTo,
  longestTable,
  periodMethod,
  periodRequest,
} from "../rulesets/jobs.js";
import type { Rules } from "../rulesets/ruleset.js";
import { limitOf, type ValueOptions } from "./context.js";
import { cycleOf, MOST_CYCLE_HEAPS, runPeriod } from "./period.js";

/** A nearer heap is computed sooner than a period is sought. */
const FAR_HEAP = 2 ** 16;

/** The cycle of a game's values, if a quarter of the way to `heap` proves it. */
export async function cycleBefore(
  rules: Rules,
  heap: number,
  options: ValueOptions,
): Promise<Cycle | undefined> {
  const { kernel } = options;
  checkReading(rules, "values", kernel);
  const isNear = heap < FAR_HEAP && longestTable(rules, "values", heap, kernel) === heap;
  const { obstacle, window } = periodMethod({ rules, reading: "values", kernel });
  if (isNear || obstacle || window?.fits === false) return undefined;
  const far = options.limit === undefined ? solverOf(rules).periods.farLimit : Infinity;
  const limit = Math.min(Math.floor(heap / 4), limitOf(rules, options), far);
  const request = periodRequest(rules, "values", limit, kernel);
  const quiet = { ...options, onProgress: undefined };
  const { proof } = await runPeriod(request, quiet);
  const isShort = proof && proof.preperiod + proof.period <= MOST_CYCLE_HEAPS;
  return isShort ? cycleOf(request, proof, quiet) : undefined;
}

export function parseFrom(given: CountInput | undefined, to: number): number {
  const from = inField("from", () => parseCount(given ?? 0, "The first heap"));
  if (from > to)
    throw new InputError(
      `The range descends: it starts at heap ${from}, and stops before heap ${to}. The second is where it ends, and not how many heaps it has.`,
      { field: "from" },
    );
  return from;
}

export const parseHeapCount = (count: CountInput): number =>
  inField("count", () => parseCount(count, "The number of heaps"));

/** The job for the values of the heaps from `from` to `to`. A forced kernel computes every heap before them. */
export async function rangeJob(
  rules: Rules,
  from: number,
  to: number,
  options: ValueOptions,
): Promise<Job> {
  const { kernel } = options;
  const cycle =
    from > 0 && kernel === undefined
      ? await cycleBefore(cutTo(rules, to, kernel), from, { ...options, limit: undefined })
      : undefined;
  if (!cycle) return createJob(rules, "values", from, to, kernel);
  const { preperiod, period, saltus, values } = cycle;
  const turns = Math.floor((to - 1 - preperiod) / period);
  if (saltus > 0 && values.some((value) => value + turns * saltus >= 2 ** 32))
    throw new InputError(
      "A table holds values below 2^32, and these heaps have greater ones. Ask for the value of each.",
    );
  return { rules, reading: "values", from, to, kernel, cycle };
}
