// A finite set's period, by its tables or by its pattern. Where it is not plain which is quicker, they take turns.

import { InputError, RunError } from "../../base/errors.js";
import { yieldToEventLoop } from "../../base/platform.js";
import type { Engine } from "../../engine/driver.js";
import { withInstance } from "../../engine/instance.js";
import type { Job, Reading } from "../../engine/job.js";
import type { Span } from "../../engine/span.js";
import type { Failure } from "../../patterns/cycle.js";
import { type ClassGame, greatestMove } from "../../patterns/game.js";
import { findPattern, type Pattern, type Searching } from "../../patterns/pattern.js";
import { patternSpans } from "../../patterns/spans.js";
import type { Finding, PeriodRequest, PeriodResult } from "../../periods/finding.js";
import { LONG_LIMIT } from "../../periods/limits.js";
import { eachRun } from "../../text/moves.js";
import type { Subtraction, Variant } from "./rules.js";

/** The tables' side of a race. */
export interface Tables {
  /** The greatest move, with any common divisor taken out. */
  readonly window: number;
  readonly findings: AsyncGenerator<Finding, PeriodResult>;
}

/** From this window on, the pattern gets as much time as the tables. Below it, a small share. */
const WIDE_WINDOW = 2 ** 13;
const SMALL_SHARE = 1 / 32;
/** The pattern has the first turn, of about the least that the tables could take. */
const MS_PER_WINDOW_HEAP = 2e-5;
/** A table computes so many heaps in about the time of a run. */
const HEAPS_IN_A_RUN = 8;
/** Once its runs are shorter than that, their time counts so many times over. */
const LAGGING_WEIGHT = 8;
/** A step to the caller costs more than the pattern's shortest turns. */
const TURN_MS = 4;

export function linearGameOf(
  ranges: Iterable<readonly [number, number]>,
  { play, seeds }: Variant,
  reading: Reading,
): ClassGame {
  return {
    ranges: Array.from(ranges, ([first, last]) => [
      [first, 0],
      [last, 0],
    ]),
    play,
    seeds: Array.from(seeds ?? []),
    outcomes: reading === "outcomes",
  };
}

export function linearGameOfSet(rules: Subtraction, reading: Reading): ClassGame {
  if (typeof rules.moves === "string")
    throw new InputError("Only a finite set has a pattern.", { field: "kernel" });
  return linearGameOf(eachRun(rules.moves), rules, reading);
}

function resultOf(
  pattern: Pattern,
  game: ClassGame,
  { limit, isLimitGiven }: PeriodRequest,
): PeriodResult {
  const { preperiod, period } = pattern;
  const heaps = preperiod + period + BigInt(greatestMove(game)[0]);
  if (isLimitGiven && heaps > limit) return {};
  const proof = { preperiod: Number(preperiod), period: Number(period), saltus: 0 };
  return { pattern, proof: preperiod + period <= 2 ** 53 ? proof : undefined };
}

/** Runs the search for a pattern for about so long. */
function turnOf(
  search: ReturnType<typeof findPattern>,
  milliseconds: number,
): IteratorResult<Searching, Pattern | Failure> {
  const end = performance.now() + Math.min(milliseconds, TURN_MS);
  let next = search.next();
  while (!next.done && performance.now() < end) next = search.next();
  return next;
}

/** How many times the pattern's turn counts. While its runs are long, no table could keep up. */
function weightOf({ meanLength, mayLeap }: Searching, longRun: number): number {
  if (meanLength >= longRun) return 0;
  return mayLeap ? 1 : LAGGING_WEIGHT;
}

async function* takeTurns(
  search: ReturnType<typeof findPattern>,
  game: ClassGame,
  request: PeriodRequest,
  given: Tables | undefined,
): AsyncGenerator<Finding, PeriodResult> {
  const { limit, isLimitGiven, patternMs = Infinity } = request;
  const share = (given?.window ?? 0) < WIDE_WINDOW ? SMALL_SHARE : 1;
  const longRun = given ? (HEAPS_IN_A_RUN * greatestMove(game)[0]) / given.window : Infinity;
  let tables = given?.findings;
  let allowed = given ? given.window * MS_PER_WINDOW_HEAP : patternMs;
  let failed: Failure | undefined;
  while (tables || (!failed && allowed > 0)) {
    const started = performance.now();
    if (!failed && allowed > 0) {
      const next = turnOf(search, allowed);
      const weight = tables && !next.done ? weightOf(next.value, longRun) : 1;
      allowed -= weight * (performance.now() - started);
      if (!next.done) yield { done: given ? 0 : Math.floor(2 * limit * next.value.spent) };
      else if ("why" in next.value) {
        failed = next.value;
        // Tables would take long to say the same.
        if (failed.isPastLimit && limit > LONG_LIMIT) tables = undefined;
      } else {
        yield { done: 0, notes: [`The period is that of the game's pattern: ${next.value.how}.`] };
        return resultOf(next.value, game, request);
      }
      continue;
    }
    const next: IteratorResult<Finding, PeriodResult> = await (tables as Tables["findings"]).next();
    allowed += share * (performance.now() - started);
    if (!next.done) yield next.value;
    else if (next.value.proof || isLimitGiven) return next.value;
    else {
      tables = undefined;
      allowed = Infinity;
    }
  }
  const where = given || isLimitGiven ? ` up to ${limit}` : "";
  return { reason: `A period was not found${where}. ${failed?.why ?? ""}`.trimEnd() };
}

/** Without `tables`, only the pattern is sought. */
export async function* race(
  game: ClassGame,
  request: PeriodRequest,
  engine: Engine,
  tables?: Tables,
): AsyncGenerator<Finding, PeriodResult> {
  // The kernel sees a window again within a thirtieth more than the heaps that prove it.
  const limit = request.isLimitGiven ? 2 * request.limit : Infinity;
  const asked = { limit, wanted: request.wantsOfPattern };
  try {
    return yield* withInstance(
      engine.module,
      (instance) => takeTurns(findPattern(game, asked, instance), game, request, tables),
      true,
    );
  } finally {
    await tables?.findings.return({});
  }
}

/** For a job that nothing but its pattern may compute. */
async function foundPattern(game: ClassGame, job: Job, engine: Engine): Promise<Pattern> {
  const request = { ...job, limit: 0, isLimitGiven: false, wantsOfPattern: "heaps" } as const;
  const findings = race(game, request, engine);
  let next = await findings.next();
  for (; !next.done; next = await findings.next()) await yieldToEventLoop();
  if (next.value.pattern) return next.value.pattern;
  throw new RunError(`This table needs the game's pattern. ${next.value.reason}`);
}

export async function* spansByPattern(
  game: ClassGame,
  job: Job,
  engine: Engine,
): AsyncGenerator<Span> {
  yield* patternSpans(job, await foundPattern(game, job, engine), engine);
}
