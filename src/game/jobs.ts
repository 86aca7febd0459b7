// Requests for a table or a period of any game, checked against its limits before anything is allocated.
// A request holds the plain game, which is the one that is computed.

import { InputError, inField, quote, tooBig } from "../base/errors.js";
import { cellsOf, type Shape } from "../engine/board.js";
import type { Engine } from "../engine/driver.js";
import type { Job, Reading } from "../engine/job.js";
import type { Span } from "../engine/span.js";
import { SHORT_MS } from "../engine/task.js";
import type { Pattern } from "../patterns/pattern.js";
import { patternSpans } from "../patterns/spans.js";
import { cycleSpans } from "../periods/cycle.js";
import type { PeriodMethod, PeriodRequest } from "../periods/finding.js";
import { MOST_OBSERVED_HEAPS } from "../periods/observe.js";
import type { CountInput } from "../text/numbers.js";
import { parseCount } from "../text/numbers.js";
import { gridOf, plainOf, solverOf, spellRules, traitsOf } from "./registry.js";
import type { Rules } from "./ruleset.js";
import { noValues } from "./ruleset.js";

/** The most heaps, up to `count`, that a table of the game is sure to reach. */
export function longestTable(
  rules: Rules,
  reading: Reading,
  count: number,
  kernel?: string,
): number {
  const plain = solvedAs(rules, kernel);
  return solverOf(plain).tables.longestTable(plain, reading, count, kernel);
}

/** A kernel of the game's own ruleset is forced to confirm a result, so it gets the game as it is. */
export function solvedAs(rules: Rules, kernel: string | undefined): Rules {
  const isOwn = kernel !== undefined && solverOf(rules).tables.kernels("values").includes(kernel);
  return isOwn ? rules : plainOf(rules);
}

export function checkReading(rules: Rules, reading: Reading, kernel: string | undefined): void {
  if (reading === "values" && !traitsOf(rules).hasValues) throw noValues(spellRules(rules));
  const names = solverOf(solvedAs(rules, kernel)).tables.kernels(reading);
  if (kernel !== undefined && !names.includes(kernel))
    throw new InputError(
      `The kernels for ${reading} are ${names.join(", ")}; got ${quote(kernel)}.`,
      { field: "kernel" },
    );
}

function checkOneAxis(rules: Rules): void {
  const axes = gridOf(rules)?.axes ?? 0;
  if (axes === 1) return;
  const why = axes === 0 ? "has no table" : `is on ${axes} heaps, and this takes a game on one`;
  throw new InputError(`The game ${quote(spellRules(rules))} ${why}.`, { field: "game" });
}

/** Some heaps of a game, or with `shape` all the positions whose heaps are each below their side of it. */
export type Heaps =
  | { readonly from?: number; readonly to: number; readonly shape?: Shape }
  | { readonly shape: Shape };

/** The one way to make a job that computes every heap from the first. */
export function jobFor(game: Rules, reading: Reading, heaps: Heaps, kernel?: string): Job {
  checkReading(game, reading, kernel);
  const { shape } = heaps;
  if (!shape) checkOneAxis(game);
  const { from = 0, to } = "to" in heaps ? heaps : { to: cellsOf(heaps.shape) };
  const rules = solvedAs(game, kernel);
  const { tables } = solverOf(rules);
  const most = longestTable(rules, reading, to, kernel);
  if (most < to && !(kernel === undefined && tables.mayGoFurther(rules)))
    throw tooBig(
      shape
        ? `A board of ${shape.join("x")} has ${to} positions, and one of this game has at most ${most}.`
        : `A table of ${to} heaps ${tables.excess}. This game goes up to ${most} heaps.`,
      "count",
    );
  const job = { game, rules, reading, shape, from, to, kernel };
  if (shape) tables.checkBoard(job);
  return job;
}

export function spans(job: Job, engine: Engine): AsyncGenerator<Span> {
  if (job.pattern) return patternSpans(job, job.pattern as Pattern, engine);
  if (job.cycle) return cycleSpans(job, job.cycle, engine);
  return solverOf(job.rules).tables.spans(job, engine);
}

export function greatestValue({ rules, to, shape }: Job): number {
  return solverOf(rules).estimates.greatestValue(rules, to, shape);
}

/** A guess at a job's time on one thread, in milliseconds, good to a factor of ten or so. */
export function roughMilliseconds({ rules, from, to, cycle, pattern }: Job): number {
  if (cycle ?? pattern) return 0.05 + (to - from) / 2e5;
  return 0.05 + (to * (solverOf(rules).estimates.nanoseconds(rules, to) ?? 20 + to)) / 1e6;
}

export const isShortJob = (job: Job): boolean => roughMilliseconds(job) < SHORT_MS;

export function periodMethod(
  request: Pick<PeriodRequest, "rules" | "reading" | "kernel">,
): PeriodMethod {
  const { reading, kernel } = request;
  const rules = solvedAs(request.rules, kernel);
  return solverOf(rules).periods.method(rules, reading, kernel);
}

export function periodRequest(
  rules: Rules,
  reading: Reading,
  given: CountInput | undefined,
  kernel?: string,
): PeriodRequest {
  checkOneAxis(rules);
  const { defaultLimit, obstacle, window, seeksPattern } = periodMethod({ rules, reading, kernel });
  const usual = obstacle ? longestTable(rules, reading, defaultLimit, kernel) : defaultLimit;
  const limit = inField("limit", () => parseCount(given ?? usual, "The limit"));
  checkReading(rules, reading, kernel);
  if (window && window.heaps < limit && !window.fits && !seeksPattern)
    throw tooBig(
      `A proof of this game's period compares ${window.heaps} heaps at once, which is too big for memory; the most is 2^28 bytes.`,
      "game",
    );
  if (obstacle) {
    inField("limit", () => parseCount(limit, "The limit for this game", 0, MOST_OBSERVED_HEAPS));
    jobFor(rules, reading, { to: limit }, kernel);
  }
  return { rules, reading, limit, kernel, isLimitGiven: given !== undefined };
}

/** What the progress of a search for a period counts up to. */
export function heapsAtMost(request: PeriodRequest): number {
  return periodMethod(request).window ? 2 * request.limit : request.limit;
}

/** The finite set that a game is, if it is one. */
export function setOf(game: Rules): { moves: Float64Array; variant: string } | undefined {
  const rules = plainOf(game);
  return solverOf(rules).periods.setOf(rules);
}

/** The plain game for the heaps below `count`, without what makes no difference to them. */
export function cutTo(game: Rules, count: number, kernel: string | undefined): Rules {
  const rules = solvedAs(game, kernel);
  return solverOf(rules).tables.cutTo(rules, count);
}
