// The proven period of one game.

import { InputError, quote } from "../base/errors.js";
import { runWork, secondsSince } from "../base/work.js";
import type { Resolved } from "../engine/job.js";
import { nameOf, periodMethod, periodRequest, resolve, setOf } from "../game/jobs.js";
import type { Rules } from "../game/ruleset.js";
import { readCheckpoint, writeCheckpoint } from "../io/periodCheckpoint.js";
import { shownPattern, valueSpeller } from "../patterns/show.js";
import { spellRuns } from "../patterns/spellRuns.js";
import { type Block, blockOf } from "../periods/cycle.js";
import { type Expansion, expansionOf } from "../periods/expansion.js";
import type { PeriodRequest, PeriodState, Proof } from "../periods/finding.js";
import { rowOf } from "../rulesets/boards/row/rules.js";
import { gridOf, traitsOf } from "../rulesets/index.js";
import { type GameInput, mayBeEndless, rulesOf, rulesOfIterable } from "../rulesets/parse.js";
import type { RunOptions } from "../runtime/options.js";
import { runCall } from "../runtime/runTask.js";
import { cycleOf, MOST_CYCLE_HEAPS, runPeriod } from "../tables/run.js";
import { type CountInput, narrowed } from "../text/numbers.js";
import type { SizeInput } from "./size.js";

export interface PeriodOptions extends RunOptions {
  /** The period of who wins, and not of the values. It is the default for a game that has no values. */
  readonly outcomes?: boolean;
  /** The heaps that a proof may take. The manual lists each game's default, which does not bound a pattern. */
  readonly limit?: CountInput;
  /** Of a game on two heaps, the first, which stays as it is; on three, the first two. */
  readonly row?: SizeInput;
  /** Also gives the repeating block and its exceptions. */
  readonly show?: boolean;
  /** Of a finite set in normal play: also gives the amounts that can join it and change nothing. */
  readonly expansion?: boolean;
  /** Gets, now and then, a text that `checkpoint` takes to go on from there. */
  readonly onCheckpoint?: (checkpoint: string) => void | Promise<void>;
  readonly checkpoint?: string;
}

/** The fields of a `Block` and an `Expansion` are there if they were asked for and the period is proven. */
interface Sought extends Partial<Block>, Partial<Expansion> {
  readonly game: string;
  readonly outcomes: boolean;
  /** Whether a period of this game could be proven at all, with a great enough limit. */
  readonly provable: boolean;
  /** With `show`, in place of a block that is too long to list: its runs, and a product over a counter for each loop. */
  readonly pattern?: string;
  readonly limit: number;
  /** For a game with no proof: a repeat that fills the last half of the heaps or more. It may end. */
  readonly observed: (Proof & Partial<Block>) | null;
  readonly seconds: number;
}

interface Proven extends Sought {
  readonly proven: true;
  /** The least number of heaps before the cycle, counting heap 0. Only a figure past 2^53 is a `bigint`. */
  readonly preperiod: number | bigint;
  readonly period: number | bigint;
  /** How much greater a value is than the one a period before. */
  readonly saltus: number;
  readonly reason: null;
}

interface Unproven extends Sought {
  readonly proven: false;
  readonly preperiod: null;
  readonly period: null;
  readonly saltus: null;
  /** Why nothing is proven. */
  readonly reason: string;
}

export type Period = Proven | Unproven;

/** With `show`, a proven period has its block, or if that is too long its `pattern`. */
export type ShownPeriod =
  (Proven & ((Block & { readonly pattern?: undefined }) | { readonly pattern: string })) | Unproven;

export function hasOnlyOutcomes(rules: Rules): boolean {
  return !traitsOf(rules).hasValues;
}

/** The game, or the row, whose period is asked for. */
export function askedPeriod(game: GameInput, options: PeriodOptions): Resolved {
  const whole = mayBeEndless(game) ? rulesOfIterable(game, options.limit) : rulesOf(game, Infinity);
  const rules = options.row === undefined ? whole : rowOf(whole, String(options.row));
  if ((gridOf(rules)?.axes ?? 1) > 1)
    throw new InputError(
      "A game on several heaps has a period in each row. Say which, with the option row.",
      { field: "row" },
    );
  const { outcomes = hasOnlyOutcomes(rules) } = options;
  return resolve(rules, outcomes ? "outcomes" : "values", options.kernel);
}

/** The repeating block that was shown, in runs. */
export function spellBlock(result: Period): string | undefined {
  const { runs } = result.observed ?? result;
  return result.pattern ?? (runs && spellRuns(runs, valueSpeller(result.outcomes)));
}

/**
 * The least preperiod and period of a game, if they can be proven within the limit.
 * @throws {@link InputError} on a bad game, limit or checkpoint.
 * @example
 * const { preperiod, period: length } = await period([2, 4, 7]); // 8, 3
 */
export function period(
  game: GameInput,
  options: PeriodOptions & { readonly show: true },
): Promise<ShownPeriod>;
export function period(game: GameInput, options?: PeriodOptions): Promise<Period>;
export function period(game: GameInput, options: PeriodOptions = {}): Promise<Period> {
  const own = ["outcomes", "limit", "row", "show", "expansion", "checkpoint", "onCheckpoint"];
  return runCall(options, own, () => {
    const resolved = askedPeriod(game, options);
    const { rules } = resolved;
    const { checkpoint } = options;
    const request = periodRequest(resolved, options.limit);
    if (
      options.expansion &&
      (setOf(resolve(rules, "outcomes"))?.variant !== "" || periodMethod(request).obstacle)
    )
      throw new InputError(
        `Only a finite set of moves in normal play has an expansion, and ${quote(nameOf(resolved))} is not one.`,
      );
    const resumed = checkpoint === undefined ? undefined : readCheckpoint(request, checkpoint);
    return () => describePeriod({ resumed, ...request }, options);
  });
}

async function describePeriod(request: PeriodRequest, options: PeriodOptions): Promise<Period> {
  const started = performance.now();
  const { show, expansion, onCheckpoint } = options;
  const onState =
    onCheckpoint && ((state: PeriodState) => onCheckpoint(writeCheckpoint(request, state)));
  const wantsOfPattern = show ? "heaps" : undefined;
  const {
    proof,
    pattern,
    observed = null,
    reason,
  } = await runPeriod({ ...request, wantsOfPattern }, options, onState);
  const exact = pattern && {
    preperiod: narrowed(pattern.preperiod),
    period: narrowed(pattern.period),
    saltus: 0,
  };
  const { preperiod = null, period = null, saltus = null } = exact ?? proof ?? {};
  const { rules, reading, limit } = request;
  const { obstacle } = periodMethod(request);
  const isLong = pattern && pattern.preperiod + pattern.period > MOST_CYCLE_HEAPS;
  const repeat = proof ?? observed ?? (exact as Proof | undefined);
  const isListed = repeat && ((show && !isLong) || expansion);
  const cycle = isListed
    ? await cycleOf(request, repeat, options, show ? pattern : undefined)
    : undefined;
  const block = show && cycle ? await runWork(blockOf(cycle), options) : undefined;
  const moves = setOf(resolve(rules, reading))?.moves ?? [];
  return {
    game: nameOf(request),
    outcomes: reading === "outcomes",
    proven: period !== null,
    provable: obstacle === undefined,
    preperiod,
    period,
    saltus,
    limit,
    reason:
      period !== null ? null : (obstacle ?? reason ?? `A period was not found up to ${limit}.`),
    observed: observed && { ...observed, ...block },
    ...(proof && block),
    ...(show && isLong && (await runWork(shownPattern(pattern, reading === "outcomes"), options))),
    ...(expansion &&
      cycle &&
      (await runWork(expansionOf(cycle, moves, reading === "outcomes"), options))),
    seconds: secondsSince(started),
  } as Period;
}
