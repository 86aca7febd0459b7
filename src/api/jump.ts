// Reaches far heaps through a period, where one is proven well before them.

import type { Cycle, Job, Reading } from "../engine/job.js";
import { InputError, inField } from "../errors.js";
import { type CountInput, parseCount } from "../language/numbers.js";
import type { Pattern } from "../patterns/pattern.js";
import { LONG_LIMIT, type PeriodRequest } from "../periods/finding.js";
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
import { patternInstead } from "./pattern.js";
import { cycleOf, MOST_CYCLE_HEAPS, runPeriod } from "./period.js";

/** A nearer heap is computed sooner than a period is sought. */
const FAR_HEAP = 2 ** 16;
/** A table with such a window no longer fits the caches, and is slower than writing a pattern out. */
const WIDE_WINDOW = 2 ** 26;

/** What gives a game's every heap. It is empty if nothing does. */
export interface Repeating {
  readonly cycle?: Cycle;
  readonly pattern?: Pattern;
}

/** The pattern of a game's values, or their cycle if a quarter of the way to `heap` proves it. */
export async function repeatBefore(
  rules: Rules,
  heap: number,
  options: ValueOptions,
): Promise<Repeating> {
  const { kernel } = options;
  checkReading(rules, "values", kernel);
  const pattern = await patternInstead(rules, "values", heap, options);
  const isNear = heap < FAR_HEAP && longestTable(rules, "values", heap, kernel) === heap;
  const { obstacle, window } = periodMethod({ rules, reading: "values", kernel });
  if (pattern || isNear || obstacle || window?.fits === false) return { pattern };
  const far = options.limit === undefined ? solverOf(rules).periods.farLimit : Infinity;
  const limit = Math.min(Math.floor(heap / 4), limitOf(rules, options), far);
  const request: PeriodRequest = {
    ...periodRequest(rules, "values", limit, kernel),
    // A pattern may take its whole budget only where the table would take far longer.
    isLimitGiven: options.limit !== undefined || heap < LONG_LIMIT,
    wantsOfPattern: "heaps",
  };
  const quiet = { ...options, onProgress: undefined };
  const verdict = await runPeriod(request, quiet);
  const { proof } = verdict;
  const isShort = proof && proof.preperiod + proof.period <= MOST_CYCLE_HEAPS;
  return isShort && !verdict.pattern
    ? { cycle: await cycleOf(request, proof, quiet) }
    : { pattern: verdict.pattern };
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

/** The job for a table that starts at heap 0 or near it. One that is only counted gains by any pattern, and another only if its window is wide. */
export async function tableOrPattern(
  game: Rules,
  reading: Reading,
  [from, to]: readonly number[],
  options: ValueOptions,
  isCounted: boolean,
): Promise<Job> {
  const { kernel } = options;
  checkReading(game, reading, kernel);
  const rules = cutTo(game, to, kernel);
  const { window } = periodMethod({ rules, reading, kernel });
  const gains = isCounted || (window?.heaps ?? 0) >= WIDE_WINDOW;
  const pattern = gains
    ? await patternInstead(rules, reading, to, { ...options, limit: undefined })
    : undefined;
  return pattern
    ? { game, rules, reading, from, to, kernel, pattern }
    : createJob(game, reading, from, to, kernel);
}

/** The job for the values of the heaps from `from` to `to`. A forced kernel computes every heap before them. */
export async function rangeJob(
  rules: Rules,
  from: number,
  to: number,
  options: ValueOptions,
  isCounted = false,
): Promise<Job> {
  const { kernel } = options;
  const { cycle, pattern } =
    from > 0 && kernel === undefined
      ? await repeatBefore(cutTo(rules, to, kernel), from, { ...options, limit: undefined })
      : {};
  if (pattern) return { rules, reading: "values", from, to, kernel, pattern };
  if (!cycle) return tableOrPattern(rules, "values", [from, to], options, isCounted);
  const { preperiod, period, saltus, values } = cycle;
  const turns = Math.floor((to - 1 - preperiod) / period);
  if (saltus > 0 && values.some((value) => value + turns * saltus >= 2 ** 32))
    throw new InputError(
      "A table holds values below 2^32, and these heaps have greater ones. Ask for the value of each.",
    );
  return { rules, reading: "values", from, to, kernel, cycle };
}
