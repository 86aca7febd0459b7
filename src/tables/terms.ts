// Finds a sequence's first terms by the quickest way: a theorem, a pattern, a period or a table.

import { runWork } from "../base/work.js";
import type { Resolved } from "../engine/job.js";
import { longestTable, losingByTheorem, resolve } from "../game/jobs.js";
import { LONG_LIMIT } from "../periods/limits.js";
import { solverOf, traitsOf } from "../rulesets/index.js";
import type { RunOptions } from "../runtime/options.js";
import { narrowed } from "../text/numbers.js";
import { plannedJob } from "./plannedJob.js";
import { patternInstead, repeatAt } from "./reach.js";
import { MOST_CYCLE_HEAPS, scan } from "./run.js";
import { endOfTerms, pickerOf, type Sequence, termsOfPattern } from "./sequences.js";

export interface TermsRequest {
  readonly game: Resolved;
  readonly sequence: Sequence;
  readonly count: number;
  readonly from: number;
  /** The heap to stop before, if the caller has settled it. */
  readonly to: number | undefined;
  /** Whether the rules hold for every heap, and are not only read as far as `to`. */
  readonly isWhole: boolean;
}

export interface FoundTerms {
  /** Only a term past 2^53 is a `bigint`. */
  readonly terms: (number | bigint)[];
  /** False if the limit came before the last term. A sequence that is proven to end is complete with fewer. */
  readonly complete: boolean;
  /** The heap that the search would have stopped before. Null if a theorem or a pattern gave the terms. */
  readonly limit: number | null;
}

const DEFAULT_NANOSECONDS = 3e10;
const LEAST_DEFAULT_HEAPS = 2 ** 17;
/** If these lack some of the terms, a period is sought, which may show that there are no more. */
const NEAR_HEAPS = 2 ** 12;
const FIRST_TRIAL_HEAPS = 2 ** 11;

/** Undefined for a game whose cost only a trial can tell. */
function defaultLimit({ game, from, count }: TermsRequest): number | undefined {
  const { rules } = game;
  const { nanoseconds } = solverOf(rules).estimates;
  const costOf = (heaps: number): number => heaps * (nanoseconds(rules, heaps) ?? Number.NaN);
  if (Number.isNaN(costOf(1))) return undefined;
  let heaps = LEAST_DEFAULT_HEAPS;
  while (heaps < LONG_LIMIT && costOf(2 * heaps) < DEFAULT_NANOSECONDS) heaps *= 2;
  const wanted = Math.min(from + Math.min(Math.max(heaps, 64 * count), LONG_LIMIT), 2 ** 53);
  const longest = longestTable(game, wanted);
  return longest > from ? longest : wanted;
}

function byTheorem({ game, sequence, from, to, count }: TermsRequest): FoundTerms | undefined {
  const losingBelow = sequence.name === "losing" && to === undefined && losingByTheorem(game);
  if (!losingBelow) return undefined;
  for (let bound = BigInt(from) + 16n; ; bound *= bound < 2 ** 32 ? 4n : 2n ** 32n) {
    const losing = losingBelow(bound).filter((heap) => heap >= from);
    if (losing.length >= count)
      return { terms: losing.slice(0, count).map(narrowed), complete: true, limit: null };
  }
}

async function byTable(
  { game, sequence, from, count }: TermsRequest,
  to: number,
  options: RunOptions,
): Promise<FoundTerms> {
  const job = await plannedJob({ ...game, from, to }, options);
  const isOpenEnded = sequence.name !== "values";
  const request = { job: { isOpenEnded, ...job }, copy: true, tally: false };
  const pick = pickerOf(sequence);
  const terms: number[] = [];
  for await (const item of count > 0 ? scan(request, options) : []) {
    pick(item, terms, count);
    if (terms.length >= count) break;
  }
  return { terms, complete: terms.length === count, limit: to };
}

async function byPattern(
  { game, sequence, from, to, count, isWhole }: TermsRequest,
  options: RunOptions,
): Promise<FoundTerms | undefined> {
  if (sequence.name === "values" || !isWhole) return undefined;
  const pattern = await patternInstead(game, to ?? 2 ** 53, { ...options, limit: undefined });
  if (!pattern) return undefined;
  const all = await runWork(termsOfPattern(pattern, sequence, from, count), options);
  const past = to === undefined ? -1 : all.findIndex((term) => term >= to);
  return { terms: past < 0 ? all : all.slice(0, past), complete: past < 0, limit: to ?? null };
}

/** The terms, if they lie near or the period shows where they end. */
async function byPeriod(
  request: TermsRequest,
  limit: number,
  options: RunOptions,
): Promise<FoundTerms | undefined> {
  const { game, sequence, from, isWhole } = request;
  const rules = game.game ?? game.rules;
  const mayEnd = sequence.name !== "values" && isWhole && traitsOf(rules).hasValues;
  if (!mayEnd || limit <= from + NEAR_HEAPS) return undefined;
  const near = await byTable(request, from + NEAR_HEAPS, options);
  if (near.complete) return { ...near, limit };
  const valued = resolve(rules, "values", options.kernel);
  const { cycle } = await repeatAt(valued, Math.min(limit, 4 * MOST_CYCLE_HEAPS), options);
  const end = cycle ? Math.max(endOfTerms(sequence, cycle), from) : Infinity;
  return end <= limit ? { ...(await byTable(request, end, options)), complete: true } : undefined;
}

/** Looks four times as far each time, for as long as the times so far say that the next look fits the half minute. */
async function byTrials(request: TermsRequest, options: RunOptions): Promise<FoundTerms> {
  const { game, from } = request;
  const most = longestTable(game, from + LONG_LIMIT);
  let before = Infinity;
  for (let heaps = FIRST_TRIAL_HEAPS; ; heaps *= 4) {
    const to = Math.max(Math.min(from + heaps, most), from + 1);
    const started = performance.now();
    const found = await byTable(request, to, options);
    const elapsed = 1e6 * (performance.now() - started);
    const growth = Math.min(Math.max(elapsed / before, 4), 64);
    if (found.complete || to >= most || elapsed * growth > DEFAULT_NANOSECONDS) return found;
    before = elapsed;
  }
}

export async function findTerms(request: TermsRequest, options: RunOptions): Promise<FoundTerms> {
  const found = byTheorem(request) ?? (await byPattern(request, options));
  if (found) return found;
  const limit = request.to ?? defaultLimit(request);
  if (limit === undefined) return byTrials(request, options);
  return (await byPeriod(request, limit, options)) ?? byTable(request, limit, options);
}
