// The period of a finite set: each heap depends only on the max(S) before it.

import type { Reading } from "../../engine/job.js";
import type { Engine } from "../../engine/spans.js";
import { widthOf } from "../../engine/values.js";
import type { Finding, PeriodMethod, PeriodRequest, Proof } from "../../periods/finding.js";
import { LONG_LIMIT } from "../../periods/finding.js";
import { findLeastPeriod } from "../../periods/leastPeriod.js";
import { observing } from "../../periods/observe.js";
import type { Sequence } from "../../periods/symbols.js";
import { fitsMemory } from "../../periods/symbols.js";
import type { Subtraction } from "./rules.js";
import type { Stretch } from "./stretch.js";
import { stretchOf } from "./stretch.js";
import { subtractionSpans } from "./tables.js";

const ENDLESS = 2 ** 53;
/** With a greater common divisor, the default limit counts the heaps of the smaller game. */
const GREAT_FACTOR = 2 ** 16;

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
    return observing(rules, subtractionSpans, "The set is infinite, so no repeat proves a period.");
  const factor = stretchOf(rules, kernel)?.factor ?? 1;
  const whole = sequenceOf(rules, reading, kernel);
  const fits = fitsMemory(sequenceOf(stretchOf(rules, kernel)?.rules ?? rules, reading, kernel));
  return {
    defaultLimit: Math.min(LONG_LIMIT * (factor > GREAT_FACTOR ? factor : 1), ENDLESS - 1),
    window: { heaps: whole.window, fits },
    async *find(request, engine) {
      const { limit, resumed } = request;
      // A saved state says whether it was reached with the common divisor taken out.
      const stretch = resumed ? resumed.divisor && stretchOf(rules) : stretchOf(rules, kernel);
      const proof = stretch
        ? yield* findStretched(stretch, sequenceOf(stretch.rules, reading, kernel), request, engine)
        : yield* findLeastPeriod(whole, limit, engine, resumed);
      return { proof };
    },
  };
}
