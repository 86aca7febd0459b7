// The way to a heap of any size: a table, a pattern or a proven period, whichever is quickest.

import { inField, RunError } from "../base/errors.js";
import type { Cycle, Resolved } from "../engine/job.js";
import { longestTable, periodMethod, periodRequest, roughMilliseconds } from "../game/jobs.js";
import type { Pattern } from "../patterns/pattern.js";
import { BY_PATTERN, type PeriodRequest, type PeriodResult } from "../periods/finding.js";
import { LONG_LIMIT } from "../periods/limits.js";
import { solverOf } from "../rulesets/index.js";
import type { RunOptions } from "../runtime/options.js";
import { type CountInput, parseCount } from "../text/numbers.js";
import { cycleOf, MOST_CYCLE_HEAPS, quietly, runPeriod } from "./run.js";

export interface ValueOptions extends RunOptions {
  /** The last heap to look through, for the heap itself or for a period. The manual lists each game's default. */
  readonly limit?: CountInput;
}

/** The pattern is sought for this share of the time that the table would take. */
const PATTERN_SHARE = 1 / 64;
const LEAST_PATTERN_MS = 0.25;
/** A table of small moves may be filled from its period long before its end, so then the time is bounded too. */
const USUAL_PATTERN_MS = 200;
const MS_PER_WINDOW_HEAP = 1e-4;
/** A table reaches a nearer heap sooner than a cycle is sought. */
const CYCLE_FIRST_FROM = 2 ** 16;

export function limitOf({ rules, kernel }: Resolved, { limit }: ValueOptions): number {
  const given = limit ?? solverOf(rules).periods.heapLimit(rules, kernel);
  return inField("limit", () => parseCount(given, "The limit", 0, 2 ** 53 - 1));
}

/** How many heaps a table may have within the limit, up to this one. */
export function heapsAllowed(game: Resolved, heap: bigint, options: ValueOptions): number {
  return longestTable(game, Math.min(Number(heap), limitOf(game, options)) + 1);
}

/** Says where the game's table ends, and why. */
export function pastTable(
  game: Resolved,
  heap: bigint,
  why: string,
  options: ValueOptions,
): RunError {
  const count = heapsAllowed(game, heap, options);
  const isLimited = count > limitOf(game, options);
  const isSlow = solverOf(game.rules).tables.excess === "would take too long";
  const bound = isSlow ? "there is time to compute" : "fit in memory";
  const message = `The heap lies past the ${count} heaps that ${isLimited ? "the limit allows" : bound}. ${why}`;
  const mayHelp = longestTable(game, Number(heap) + 1) > heap || !periodMethod(game).obstacle;
  return new RunError(
    message,
    isLimited && mayHelp ? { code: "past-limit", field: "limit" } : { code: "too-big" },
  );
}

/** Undefined if none is found in a small share of the time that a table of so many heaps would take. */
export async function patternInstead(
  game: Resolved,
  heaps: number,
  options: ValueOptions,
): Promise<Pattern | undefined> {
  const { seeksPattern, window } = periodMethod(game);
  if (!seeksPattern) return undefined;
  const to = Math.min(heaps, 2 ** 53);
  const isNeeded = game.kernel === BY_PATTERN || longestTable(game, to) < to;
  const share = PATTERN_SHARE * roughMilliseconds({ ...game, from: 0, to });
  const usual = USUAL_PATTERN_MS + MS_PER_WINDOW_HEAP * (window?.heaps ?? 0);
  const patternMs = isNeeded ? Infinity : Math.min(share, usual);
  if (patternMs < LEAST_PATTERN_MS) return undefined;
  const request = { ...periodRequest(game, options.limit), patternMs };
  return (await runPeriod({ ...request, wantsOfPattern: "heaps" }, quietly(options))).pattern;
}

/** What a caller would do with no pattern or period. */
interface Fallback {
  /** Whether its table reaches the heap. */
  readonly hasTable: boolean;
  /** From this heap on, a period is tried before that. */
  readonly periodFirstFrom: number;
}

/**
 * A pattern or a period that gives the heap, or else maybe why there is none. Where a table would
 * reach it too, they get a small share of that table's time.
 */
export async function reachHeap(
  game: Resolved,
  heap: bigint,
  { hasTable, periodFirstFrom }: Fallback,
  options: ValueOptions,
): Promise<PeriodResult> {
  const pattern = hasTable ? await patternInstead(game, Number(heap) + 1, options) : undefined;
  if (pattern || (hasTable && heap < periodFirstFrom)) return { pattern };
  const { obstacle, window, seeksPattern } = periodMethod(game);
  const count = heapsAllowed(game, heap, options);
  if (obstacle || (hasTable && window?.fits === false)) return { reason: obstacle };
  if (window && window.heaps >= count && !seeksPattern)
    return { reason: "It has moves that they lack, so no period of theirs applies." };
  const isLimitGiven = options.limit !== undefined;
  const given = seeksPattern ? limitOf(game, options) + 1 : count;
  const most = isLimitGiven ? given : Math.min(count, solverOf(game.rules).periods.farLimit);
  const limit = hasTable ? Math.min(Math.floor(Number(heap) / 4), most) : most;
  const request: PeriodRequest = {
    ...periodRequest(game, limit),
    // A pattern may take its whole budget only where the table would take far longer.
    isLimitGiven: isLimitGiven || (hasTable && heap < LONG_LIMIT),
    wantsValues: true,
    wantsOfPattern: "heaps",
  };
  const found = await runPeriod(request, hasTable ? quietly(options) : options);
  return { ...found, reason: found.reason ?? `A period was not found up to ${limit}.` };
}

/** For a caller that reads many heaps near this one: their pattern or their cycle, if either is in reach. */
export async function repeatAt(
  game: Resolved,
  near: number,
  options: ValueOptions,
): Promise<{ readonly cycle?: Cycle; readonly pattern?: Pattern }> {
  const heap = Math.min(near, 2 ** 53 - 1);
  const hasTable = longestTable(game, heap + 1) > heap;
  const fallback = { hasTable, periodFirstFrom: CYCLE_FIRST_FROM };
  const { proof, pattern } = await reachHeap(game, BigInt(heap), fallback, quietly(options));
  if (pattern || !proof || proof.preperiod + proof.period > MOST_CYCLE_HEAPS) return { pattern };
  return { cycle: await cycleOf(game, proof, options) };
}
