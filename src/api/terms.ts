// The first terms of a sequence that a game gives.

import { InputError, quote } from "../base/errors.js";
import { runWork, type Work } from "../base/work.js";
import type { Cycle, Reading, Resolved } from "../engine/job.js";
import { longestTable, losingByTheorem, resolve } from "../game/jobs.js";
import type { Pattern } from "../patterns/pattern.js";
import { PatternTable } from "../patterns/table.js";
import { LONG_LIMIT, SHORT_LIMIT } from "../periods/limits.js";
import { gridOf, solverOf, traitsOf } from "../rulesets/index.js";
import { type GameInput, isReadAsFarAsNeeded, rulesOf } from "../rulesets/parse.js";
import type { RunOptions } from "../runtime/options.js";
import { runCall } from "../runtime/runTask.js";
import { plannedJob } from "../tables/plannedJob.js";
import { patternInstead, repeatAt } from "../tables/reach.js";
import { MOST_CYCLE_HEAPS, scan } from "../tables/run.js";
import type { ScanItem } from "../tables/scan.js";
import { type CountInput, narrowed, parseCount, parseInteger } from "../text/numbers.js";
import { plainText } from "../text/typed.js";
import { boardTerms } from "./boardTerms.js";
import { parseFrom } from "./size.js";

/** A game on two or three heaps has `values`, `diagonal` and its rows. */
export type TermKind =
  | "values"
  | "losing"
  | "winning"
  | "first-heaps"
  | `value=${number}`
  | "diagonal"
  | `row=${string}`;

export interface TermsOptions extends RunOptions {
  /** The first heap to look at; 0 by default. */
  readonly from?: CountInput;
  /** The index of the first term. By default a value's is its heap, a first heap's its value, and other lists start at 1. */
  readonly offset?: CountInput;
  /** The heap to stop before. The manual gives the default. */
  readonly limit?: CountInput;
}

export interface Terms {
  /** Only a term past 2^53 is a `bigint`. */
  readonly terms: (number | bigint)[];
  /** False if the limit came before the last term. A sequence that is proven to end is complete with fewer. */
  readonly complete: boolean;
  readonly offset: number;
  /** The heap that the search would have stopped before. Null if a theorem or a pattern gave the terms. */
  readonly limit: number | null;
}

const MOST_TERMS = 2 ** 24;
const DEFAULT_NANOSECONDS = 3e10;
const LEAST_DEFAULT_HEAPS = 2 ** 17;
/** If these lack some of the terms, a period is sought, which may show that there are no more. */
const NEAR_HEAPS = 2 ** 12;
const FIRST_TRIAL_HEAPS = 2 ** 11;

/** Takes the next heaps, and adds any terms that they give to the list. It may add too many. */
type Picker = (item: ScanItem, terms: number[], count: number) => void;

function firstHeaps(): Picker {
  const early = new Map<number, number>();
  return ({ from, values = [] }, terms, count) => {
    for (let index = 0; index < values.length; index++) {
      const value = values[index];
      if (value < terms.length || value >= count || early.has(value)) continue;
      early.set(value, from + index);
      for (let heap = early.get(terms.length); heap !== undefined; heap = early.get(terms.length)) {
        early.delete(terms.length);
        terms.push(heap);
      }
    }
  };
}

function heapsOfValue(value: number): Picker {
  return ({ from, values }, terms, count) => {
    if (!values) return;
    for (
      let at = values.indexOf(value);
      at >= 0 && terms.length < count;
      at = values.indexOf(value, at + 1)
    )
      terms.push(from + at);
  };
}

const listed: Picker = ({ values, losing }, terms, count) => {
  for (const term of (values ?? losing)?.subarray(0, count - terms.length) ?? []) terms.push(term);
};

const winning: Picker = ({ from, to = from, losing = [] }, terms, count) => {
  for (let heap = from, next = 0; heap < to && terms.length < count; heap++) {
    if (losing[next] === heap) next++;
    else terms.push(heap);
  }
};

interface Sequence {
  readonly name: "values" | "losing" | "winning" | "first-heaps" | "value";
  readonly kind: Reading;
  readonly pick: Picker;
  /** That of its heaps, if they all have one. */
  readonly value?: number;
}

const plainKind = (given: unknown): string => plainText(String(given)).trim().toLowerCase();

function sequenceOf(given: unknown): Sequence {
  const name = plainKind(given);
  if (name === "values") return { name, kind: "values", pick: listed };
  if (name === "losing") return { name, kind: "outcomes", pick: listed, value: 0 };
  if (name === "winning") return { name, kind: "outcomes", pick: winning };
  if (/^first[-_ ]?heaps$/.test(name))
    return { name: "first-heaps", kind: "values", pick: firstHeaps() };
  const [, text] = /^value\s*=(.*)$/.exec(name) ?? [];
  if (text === undefined)
    throw new InputError(
      `A kind of term is values, losing, winning, value=V or first-heaps; got ${quote(given)}.`,
    );
  const value = parseCount(text, "A value", 0, 2 ** 32 - 1);
  return { name: "value", kind: "values", pick: heapsOfValue(value), value };
}

/** The heap from which a game with this cycle has no more terms. */
function endOfTerms(
  { name, value }: Sequence,
  { preperiod, period, saltus, values }: Cycle,
): number {
  const repeated = values.subarray(preperiod);
  if (value !== undefined && saltus > 0)
    return preperiod + period * Math.ceil((value + 1) / saltus);
  if (value !== undefined) return repeated.includes(value) ? Infinity : preperiod;
  const goesOn = saltus > 0 || (name === "winning" && repeated.some((each) => each > 0));
  return goesOn ? Infinity : preperiod + period;
}

/** Undefined for a game whose cost only a trial can tell. */
function defaultLimit(game: Resolved, from: number, count: number): number | undefined {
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

/** The first losing heaps from `from` on, by a theorem that gives all those below any count. */
function byTheorem(below: (count: bigint) => bigint[], from: number, count: number): bigint[] {
  for (let bound = BigInt(from) + 16n; ; bound *= bound < 2 ** 32 ? 4n : 2n ** 32n) {
    const losing = below(bound).filter((heap) => heap >= from);
    if (losing.length >= count) return losing.slice(0, count);
  }
}

async function findTerms(
  game: Resolved,
  { name, pick }: Sequence,
  [from, to]: [number, number],
  count: number,
  options: TermsOptions,
): Promise<number[]> {
  const job = await plannedJob({ ...game, from, to }, options);
  const request = { job: { isOpenEnded: name !== "values", ...job }, copy: true, tally: false };
  const terms: number[] = [];
  for await (const item of count > 0 ? scan(request, options) : []) {
    pick(item, terms, count);
    if (terms.length >= count) break;
  }
  return terms;
}

/** It has fewer than `count` only if the sequence ends. */
function* termsOfPattern(
  pattern: Pattern,
  { name, value }: Sequence,
  from: number,
  count: number,
): Work<Terms["terms"]> {
  const table = new PatternTable(pattern);
  const heapsOf = (wanted: number | undefined): Iterator<bigint, undefined> =>
    table.heapsWhere(BigInt(from), Infinity, (each) =>
      wanted === undefined ? each > 0 : each === wanted,
    );
  const heaps = heapsOf(value);
  const terms: Terms["terms"] = [];
  while (terms.length < count) {
    const heap = (name === "first-heaps" ? heapsOf(terms.length) : heaps).next().value;
    if (heap === undefined) break;
    terms.push(narrowed(heap));
    if (name === "first-heaps" || terms.length % 1024 === 0) yield;
  }
  return terms;
}

/** Looks four times as far each time, for as long as the times so far say that the next look fits the half minute. */
async function byTrials(
  find: (to: number) => Promise<number[]>,
  [from, most]: [number, number],
  count: number,
): Promise<[number[], number]> {
  let before = Infinity;
  for (let heaps = FIRST_TRIAL_HEAPS; ; heaps *= 4) {
    const to = Math.max(Math.min(from + heaps, most), from + 1);
    const started = performance.now();
    const found = await find(to);
    const elapsed = 1e6 * (performance.now() - started);
    const growth = Math.min(Math.max(elapsed / before, 4), 64);
    if (found.length === count || to >= most || elapsed * growth > DEFAULT_NANOSECONDS)
      return [found, to];
    before = elapsed;
  }
}

/**
 * The first `count` terms of one of a game's sequences. It computes only as far as it must.
 * @throws {@link InputError} on a bad game, kind or count.
 * @example
 * (await terms("squares", "losing", 7)).terms; // [0, 2, 5, 7, 10, 12, 15]
 */
export function terms(
  game: GameInput,
  kind: TermKind,
  count: CountInput,
  options: TermsOptions = {},
): Promise<Terms> {
  return runCall<Terms>(options, ["from", "offset", "limit"], () => {
    const wanted = parseCount(count, "The number of terms", 0, MOST_TERMS);
    // A function or an endless iterable is read before anything is computed.
    const isRead = isReadAsFarAsNeeded(game);
    const parsed = isRead ? undefined : rulesOf(game, Infinity);
    const axes = (parsed && gridOf(parsed)?.axes) ?? 1;
    if (parsed && axes > 1) {
      const first = parseFrom(options.from, MOST_TERMS);
      const index = parseInteger(options.offset ?? first, "The first index", 2 ** 53 - wanted);
      const work = boardTerms(parsed, plainKind(kind), [first, first + wanted], options);
      return async () => ({
        terms: await work(),
        complete: true,
        offset: index,
        limit: first + wanted,
      });
    }
    const sequence = sequenceOf(kind);
    const { name } = sequence;
    const given = options.limit === undefined ? undefined : parseCount(options.limit, "The limit");
    const from = parseFrom(options.from, given ?? 2 ** 53 - wanted);
    const usual = name === "values" ? from : Number(name !== "first-heaps");
    const offset = parseInteger(options.offset ?? usual, "The first index", 2 ** 53 - wanted);
    const known =
      name === "values"
        ? Math.min(from + wanted, given ?? Infinity)
        : (given ?? (isRead ? from + SHORT_LIMIT : undefined));
    const rules = parsed ?? rulesOf(game, known);
    const resolved = resolve(rules, sequence.kind, options.kernel);
    const below = name === "losing" && known === undefined && losingByTheorem(resolved);
    if (below)
      return async () => ({
        terms: byTheorem(below, from, wanted).map(narrowed),
        complete: true,
        offset,
        limit: null,
      });
    const guessed = known ?? defaultLimit(resolved, from, wanted);
    const find = (to: number): Promise<number[]> =>
      findTerms(resolved, sequenceOf(kind), [from, to], wanted, options);
    const most = (): number => longestTable(resolved, from + LONG_LIMIT);
    const mayEnd = name !== "values" && !isRead && traitsOf(rules).hasValues;
    /** The terms, if they lie near or the period shows where they end. */
    async function shortWay(limit: number): Promise<Pick<Terms, "terms" | "limit"> | undefined> {
      if (limit <= from + NEAR_HEAPS) return undefined;
      const near = await find(from + NEAR_HEAPS);
      if (near.length === wanted) return { terms: near, limit };
      const { cycle } = await repeatAt(
        resolve(rules, "values", options.kernel),
        Math.min(limit, 4 * MOST_CYCLE_HEAPS),
        options,
      );
      const end = cycle ? Math.max(endOfTerms(sequence, cycle), from) : Infinity;
      return end <= limit ? { terms: await find(end), limit: end } : undefined;
    }
    return async () => {
      const pattern =
        name === "values" || isRead
          ? undefined
          : await patternInstead(resolved, given ?? 2 ** 53, {
              ...options,
              limit: undefined,
            });
      if (pattern) {
        const all = await runWork(termsOfPattern(pattern, sequence, from, wanted), options);
        const found = all.slice(
          0,
          given === undefined ? wanted : all.findIndex((term) => term >= given) >>> 0,
        );
        return {
          terms: found,
          complete: found.length === all.length,
          offset,
          limit: given ?? null,
        };
      }
      const short = mayEnd && guessed !== undefined ? await shortWay(guessed) : undefined;
      if (short) return { ...short, complete: true, offset };
      const [found, limit] =
        guessed === undefined
          ? await byTrials(find, [from, most()], wanted)
          : [await find(guessed), guessed];
      return { terms: found, complete: found.length === wanted, offset, limit };
    };
  });
}
