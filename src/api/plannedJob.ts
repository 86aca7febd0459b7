// Reaches far heaps through a period, where one is proven well before them.

import { InputError } from "../base/errors.js";
import type { Cycle, Job, Reading } from "../engine/job.js";
import {
  checkReading,
  cutTo,
  jobFor,
  longestTable,
  periodMethod,
  periodRequest,
} from "../game/jobs.js";
import type { Rules } from "../game/ruleset.js";
import type { Pattern } from "../patterns/pattern.js";
import type { PeriodRequest } from "../periods/finding.js";
import { LONG_LIMIT } from "../periods/limits.js";
import { solverOf } from "../rulesets/index.js";
import { limitOf, type ValueOptions } from "./context.js";
import { patternInstead } from "./pattern.js";
import { cycleOf, MOST_CYCLE_HEAPS, runPeriod } from "./period.js";
import type { Asked } from "./size.js";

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

/** Past 2^32, a value would not fit a table. */
function checkGrowth({ preperiod, period, saltus, values }: Cycle, to: number): void {
  const turns = Math.floor((to - 1 - preperiod) / period);
  if (saltus > 0 && values.some((value) => value + turns * saltus >= 2 ** 32))
    throw new InputError(
      "A table holds values below 2^32, and these heaps have greater ones. Ask for the value of each.",
    );
}

/**
 * The quickest job for what is asked. A far first heap is reached through a period. A table that `isCounted`
 * gains by any pattern, and another only if its window is wide.
 */
export async function plannedJob(
  asked: Asked,
  reading: Reading,
  given: ValueOptions,
  isCounted = false,
): Promise<Job> {
  const { rules: game, from, to, shape } = asked;
  const { kernel } = given;
  if (shape) return jobFor(game, reading, asked, kernel);
  checkReading(game, reading, kernel);
  const options = { ...given, limit: undefined };
  const rules = cutTo(game, to, kernel);
  const isFar = from > 0 && kernel === undefined && reading === "values";
  const found = isFar ? await repeatBefore(rules, from, options) : {};
  if (found.cycle) checkGrowth(found.cycle, to);
  if (found.cycle ?? found.pattern) return { game, rules, reading, from, to, kernel, ...found };
  const { window } = periodMethod({ rules, reading, kernel });
  const gains = isCounted || (window?.heaps ?? 0) >= WIDE_WINDOW;
  const pattern = gains ? await patternInstead(rules, reading, to, options) : undefined;
  return pattern
    ? { game, rules, reading, from, to, kernel, pattern }
    : jobFor(game, reading, asked, kernel);
}
