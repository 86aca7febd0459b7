// Requests for a table or a period of any game, checked against its limits before anything is allocated.

import { cellsOf, type Shape } from "../base/board.js";
import { InputError, inField, quote, tooBig } from "../base/errors.js";
import type { Engine } from "../engine/driver.js";
import type { Job, Reading, Resolved } from "../engine/job.js";
import type { Span } from "../engine/span.js";
import { SHORT_MS } from "../engine/task.js";
import type { Pattern } from "../patterns/pattern.js";
import { patternSpans } from "../patterns/spans.js";
import { cycleSpans } from "../periods/cycle.js";
import type { PeriodMethod, PeriodRequest } from "../periods/finding.js";
import { MOST_OBSERVED_HEAPS } from "../periods/observe.js";
import { type CountInput, parseCount } from "../text/numbers.js";
import { gridOf, plainOf, solverOf, spellRules, traitsOf } from "./registry.js";
import { noValues, type Rules } from "./ruleset.js";
import type { PeriodSolver } from "./solver.js";

/**
 * The one way from a game to what is computed in its place. That is its plain form, unless a kernel
 * of its own ruleset is forced, to confirm a result.
 */
export function resolve(game: Rules, reading: Reading, kernel?: string): Resolved {
  if (reading === "values" && !traitsOf(game).hasValues) throw noValues(spellRules(game));
  const isOwn = kernel !== undefined && solverOf(game).tables.kernels("values").includes(kernel);
  const rules = isOwn ? game : plainOf(game);
  const names = solverOf(rules).tables.kernels(reading);
  if (kernel === undefined || names.includes(kernel)) return { game, rules, reading, kernel };
  throw new InputError(
    `The kernels for ${reading} are ${names.join(", ")}; got ${quote(kernel)}.`,
    { field: "kernel" },
  );
}

/** As the caller named it. */
export const nameOf = ({ game, rules }: Resolved): string => spellRules(game ?? rules);

/** The most heaps, up to `count`, that a table of the game is sure to reach. */
export function longestTable({ rules, reading, kernel }: Resolved, count: number): number {
  return solverOf(rules).tables.longestTable(rules, reading, count, kernel);
}

/** The same game for the heaps below `count`, without what makes no difference to them. */
export function cutTo(resolved: Resolved, count: number): Resolved {
  const { rules } = resolved;
  return { ...resolved, rules: solverOf(rules).tables.cutTo(rules, count) };
}

function checkOneAxis(resolved: Resolved): void {
  const axes = gridOf(resolved.rules)?.axes ?? 0;
  if (axes === 1) return;
  const why = axes === 0 ? "has no table" : `is on ${axes} heaps, and this takes a game on one`;
  throw new InputError(`The game ${quote(nameOf(resolved))} ${why}.`, { field: "game" });
}

/** Some heaps of a game, or with `shape` all the positions whose heaps are each below their side of it. */
export type Heaps =
  | { readonly from?: number; readonly to: number; readonly shape?: Shape }
  | { readonly shape: Shape };

/** The one way to make a job that computes every heap from the first. */
export function jobFor({ game, rules, reading, kernel }: Resolved, heaps: Heaps): Job {
  const { from = 0, to } = "to" in heaps ? heaps : { to: cellsOf(heaps.shape) };
  return checkJob({ game, rules, reading, kernel, shape: heaps.shape, from, to });
}

/** Refuses one that is past its game's limits. */
export function checkJob(job: Job): Job {
  const { rules, kernel, shape, to } = job;
  if (!shape) checkOneAxis(job);
  const { tables } = solverOf(rules);
  const most = longestTable(job, to);
  if (most < to && !(kernel === undefined && tables.mayGoFurther(rules)))
    throw tooBig(
      shape
        ? `A board of ${shape.join("x")} has ${to} positions, and one of this game has at most ${most}.`
        : `A table of ${to} heaps ${tables.excess}. This game goes up to ${most} heaps.`,
      "count",
    );
  if (shape) tables.checkBoard(job);
  return job;
}

export function spans(job: Job, engine: Engine): AsyncGenerator<Span> {
  if (job.pattern) return patternSpans(job, job.pattern as Pattern, engine);
  if (job.cycle) return cycleSpans(job, job.cycle, engine);
  return solverOf(job.rules).tables.spans(job, engine);
}

/** A guess at a job's time on one thread, in milliseconds, good to a factor of ten or so. */
export function roughMilliseconds({ rules, from, to, cycle, pattern }: Job): number {
  if (cycle ?? pattern) return 0.05 + (to - from) / 2e5;
  return 0.05 + (to * (solverOf(rules).estimates.nanoseconds(rules, to) ?? 20 + to)) / 1e6;
}

export const isShortJob = (job: Job): boolean => roughMilliseconds(job) < SHORT_MS;

export function periodMethod({ rules, reading, kernel }: Resolved): PeriodMethod {
  return solverOf(rules).periods.method(rules, reading, kernel);
}

export function periodRequest(resolved: Resolved, given?: CountInput): PeriodRequest {
  checkOneAxis(resolved);
  const { defaultLimit, obstacle, window, seeksPattern } = periodMethod(resolved);
  const usual = obstacle ? longestTable(resolved, defaultLimit) : defaultLimit;
  const limit = inField("limit", () => parseCount(given ?? usual, "The limit"));
  if (window && window.heaps < limit && !window.fits && !seeksPattern)
    throw tooBig(
      `A proof of this game's period compares ${window.heaps} heaps at once, which is too big for memory; the most is 2^28 bytes.`,
      "game",
    );
  if (obstacle) {
    inField("limit", () => parseCount(limit, "The limit for this game", 0, MOST_OBSERVED_HEAPS));
    jobFor(resolved, { to: limit });
  }
  return { ...resolved, limit, isLimitGiven: given !== undefined };
}

/** The finite set that a game is, if it is one. */
export const setOf = ({ rules }: Resolved): ReturnType<PeriodSolver<Rules>["setOf"]> =>
  solverOf(rules).periods.setOf(rules);

/** The losing heaps below any count, if a theorem gives them. A forced kernel is there to confirm it. */
export function losingByTheorem({
  rules,
  kernel,
}: Resolved): ((count: bigint) => bigint[]) | undefined {
  const { losingBelow } = solverOf(rules).tables;
  return losingBelow && kernel === undefined ? (count) => losingBelow(rules, count) : undefined;
}
