// A game's pattern, where that is a quicker way to some heaps than their table.

import type { Reading } from "../engine/job.js";
import {
  longestTable,
  periodMethod,
  periodRequest,
  roughMilliseconds,
  solvedAs,
} from "../game/jobs.js";
import type { Rules } from "../game/ruleset.js";
import type { Pattern } from "../patterns/pattern.js";
import { BY_PATTERN } from "../periods/finding.js";
import type { ValueOptions } from "./context.js";
import { runPeriod } from "./period.js";

/** The pattern is sought for this share of the time that the table would take. */
const SHARE = 1 / 64;
const LEAST_MS = 0.25;
/** A table of small moves may be filled from its period long before its end, so then the time is bounded too. */
const MS_PER_WINDOW_HEAP = 1e-4;
const USUAL_MS = 200;

/** Undefined if none is found in a small share of the time that a table of so many heaps would take. */
export async function patternInstead(
  game: Rules,
  reading: Reading,
  heaps: number,
  options: ValueOptions,
): Promise<Pattern | undefined> {
  const { kernel } = options;
  const rules = solvedAs(game, kernel);
  const { seeksPattern, window } = periodMethod({ rules, reading, kernel });
  if (!seeksPattern) return undefined;
  const to = Math.min(heaps, 2 ** 53);
  const isNeeded = kernel === BY_PATTERN || longestTable(rules, reading, to, kernel) < to;
  const share = SHARE * roughMilliseconds({ rules, reading, from: 0, to, kernel });
  const patternMs = isNeeded
    ? Infinity
    : Math.min(share, USUAL_MS + MS_PER_WINDOW_HEAP * (window?.heaps ?? 0));
  if (patternMs < LEAST_MS) return undefined;
  const request = {
    ...periodRequest(rules, reading, options.limit, kernel),
    patternMs,
    wantsOfPattern: "heaps",
  } as const;
  return (await runPeriod(request, { ...options, onProgress: undefined })).pattern;
}
