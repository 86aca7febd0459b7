// The quickest job for some heaps.

import { InputError } from "../base/errors.js";
import type { Cycle, Job } from "../engine/job.js";
import { checkJob, cutTo, periodMethod } from "../game/jobs.js";
import type { RunOptions } from "../runtime/options.js";
import { patternInstead, repeatAt } from "./reach.js";

/** A table with such a window no longer fits the caches, and is slower than writing a pattern out. */
const WIDE_WINDOW = 2 ** 26;

/** Past 2^32, a value would not fit a table. */
function checkGrowth({ preperiod, period, saltus, values }: Cycle, to: number): void {
  const periods = Math.floor((to - 1 - preperiod) / period);
  if (saltus > 0 && values.some((value) => value + periods * saltus >= 2 ** 32))
    throw new InputError(
      "A table holds values below 2^32, and these heaps have greater ones. Ask for the value of each.",
    );
}

/**
 * A far first heap is reached through a period. A table that `isCounted` gains by any pattern, and
 * another only if its window is wide.
 */
export async function plannedJob(asked: Job, given: RunOptions, isCounted = false): Promise<Job> {
  const { from, to, shape, reading, kernel } = asked;
  if (shape) return checkJob(asked);
  const options = { ...given, limit: undefined };
  const game = cutTo(asked, to);
  const isFar = from > 0 && kernel === undefined && reading === "values";
  const found = isFar ? await repeatAt(game, from, options) : {};
  if (found.cycle) checkGrowth(found.cycle, to);
  if (found.cycle ?? found.pattern) return { ...game, from, to, ...found };
  const gains = isCounted || (periodMethod(game).window?.heaps ?? 0) >= WIDE_WINDOW;
  const pattern = gains ? await patternInstead(game, to, options) : undefined;
  return pattern ? { ...game, from, to, pattern } : checkJob(asked);
}
