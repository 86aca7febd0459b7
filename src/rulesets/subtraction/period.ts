// The period of a finite set: each heap depends only on the max(S) before it.

import type { Engine } from "../../engine/driver.js";
import type { Reading } from "../../engine/job.js";
import { widthOf } from "../../engine/values.js";
import { LEAST_PATTERN_WINDOW } from "../../generated/layout.js";
import type { ClassGame } from "../../patterns/game.js";
import { mayHavePattern } from "../../patterns/pattern.js";
import {
  BY_PATTERN,
  type Finding,
  type PeriodMethod,
  type PeriodRequest,
  type PeriodResult,
  type Proof,
} from "../../periods/finding.js";
import { findLeastPeriod } from "../../periods/leastPeriod.js";
import { LONG_LIMIT } from "../../periods/limits.js";
import { observing } from "../../periods/observe.js";
import { fitsMemory, type Sequence } from "../../periods/symbols.js";
import { eachRun } from "../../text/moves.js";
import { linearGameOfSet, race } from "./race.js";
import type { Subtraction } from "./rules.js";
import { type Stretch, stretchOf } from "./stretch.js";
import { subtractionSpans } from "./tables.js";

const ENDLESS = 2 ** 53;
/** With a greater common divisor, the default limit counts the heaps of the smaller game. */
const GREAT_FACTOR = 2 ** 16;

/** The tables keep some eight copies of a window. So where there is a pattern to seek, a wider one needs a limit to be given. */
const MOST_USUAL_WINDOW = 2 ** 26;
const MOST_RANGES = 62;

function gameWithPattern(rules: Subtraction, reading: Reading): ClassGame | undefined {
  let ranges = 0;
  for (const _ of eachRun(rules.moves as Float64Array))
    if (++ranges > MOST_RANGES) return undefined;
  const game = linearGameOfSet(rules, reading);
  return mayHavePattern(game) ? game : undefined;
}

function sequenceOf(rules: Subtraction, reading: Reading, kernel: string | undefined): Sequence {
  const { moves } = rules;
  return {
    symbols: reading,
    window: Number(moves.at(-1)),
    symbolBytes: reading === "values" ? widthOf(moves.length) : 1,
    spans: (start, engine) =>
      subtractionSpans(
        { rules, reading, from: start?.heap ?? 0, to: ENDLESS, kernel, start, unfilled: true },
        engine,
      ),
  };
}

async function* findStretched(
  stretch: Stretch,
  small: Sequence,
  { limit, resumed }: PeriodRequest,
  engine: Engine,
): AsyncGenerator<Finding, Proof | undefined> {
  const { factor } = stretch;
  const room = limit - small.window * factor;
  if (room <= 0) return undefined;
  const findings = findLeastPeriod(small, stretch.shrink(limit), engine, resumed);
  try {
    let next = await findings.next();
    for (; !next.done; next = await findings.next()) {
      const { done, notes, state } = next.value;
      yield {
        done: done * factor,
        notes,
        state: state && (() => ({ divisor: factor, ...state() })),
      };
    }
    if (!next.value) return undefined;
    const preperiod = stretch.expand(next.value.preperiod);
    const period = next.value.period * factor;
    return preperiod + period <= room ? { preperiod, period, saltus: 0 } : undefined;
  } finally {
    await findings.return(undefined);
  }
}

export function subtractionPeriod(
  rules: Subtraction,
  reading: Reading,
  kernel: string | undefined,
): PeriodMethod {
  if (typeof rules.moves === "string" || rules.goesOn)
    return observing(
      rules,
      subtractionSpans,
      "usual",
      "The set is infinite, so no repeat proves a period.",
    );
  const factor = stretchOf(rules, kernel)?.factor ?? 1;
  const whole = sequenceOf(rules, reading, kernel);
  const small = sequenceOf(stretchOf(rules, kernel)?.rules ?? rules, reading, kernel);
  const fits = fitsMemory(small);
  const game =
    kernel === undefined && small.window >= LEAST_PATTERN_WINDOW
      ? gameWithPattern(rules, reading)
      : undefined;
  async function* byTables(
    request: PeriodRequest,
    engine: Engine,
  ): AsyncGenerator<Finding, PeriodResult> {
    const { limit, resumed } = request;
    // A saved state says whether it was reached with the common divisor taken out.
    const stretch = resumed ? resumed.divisor && stretchOf(rules) : stretchOf(rules, kernel);
    const proof = stretch
      ? yield* findStretched(stretch, sequenceOf(stretch.rules, reading, kernel), request, engine)
      : yield* findLeastPeriod(whole, limit, engine, resumed);
    return { proof };
  }
  return {
    defaultLimit: Math.min(LONG_LIMIT * (factor > GREAT_FACTOR ? factor : 1), ENDLESS - 1),
    window: { heaps: whole.window, fits },
    seeksPattern: game !== undefined || kernel === BY_PATTERN,
    find(request, engine) {
      if (kernel === BY_PATTERN) return race(linearGameOfSet(rules, reading), request, engine);
      if (!game) return byTables(request, engine);
      const hasRoom = fits && (request.isLimitGiven || small.window <= MOST_USUAL_WINDOW);
      const hasTables = hasRoom && whole.window < request.limit && request.patternMs === undefined;
      const tables = { window: small.window, findings: byTables(request, engine) };
      return race(game, request, engine, hasTables ? tables : undefined);
    },
  };
}
