// Proves a period by computing longer and longer tables, until one's final repeat has held for as
// many heaps as a theorem asks.

import { RunError } from "../base/errors.js";
import type { Engine } from "../engine/driver.js";
import type { Repeat } from "../engine/finalRepeat.js";
import type { Job, Reading } from "../engine/job.js";
import type { Span } from "../engine/span.js";
import type { Finding, PeriodMethod, PeriodRequest, PeriodResult } from "./finding.js";
import { repeatOfOutcomes } from "./leastRepeat.js";
import { type LimitKind, SHORT_LIMIT } from "./limits.js";
import { MOST_OBSERVED_HEAPS, observing } from "./observe.js";
import { heapsForWindow, type Recurrence } from "./theorems.js";

export interface TableMaker<R> {
  spans(job: Job<R>, engine: Engine): AsyncIterable<Span>;
  longestTable(rules: R, reading: Reading, count: number): number;
}

/** The repeat is that of the table's own numbers, whose zeros lose. */
export async function* proveByTable<R extends Job["rules"]>(
  rules: R,
  { spans, longestTable }: TableMaker<R>,
  heapsToProve: (repeat: Repeat) => number,
  request: PeriodRequest,
  engine: Engine,
): AsyncGenerator<Finding, PeriodResult> {
  const { reading, limit } = request;
  const { find } = observing(rules, spans);
  const most = longestTable(rules, reading, Math.min(limit, MOST_OBSERVED_HEAPS));
  let result: PeriodResult = {};
  let count = 0;
  while (count < most) {
    count = Math.min(Math.max(4 * count, 256), most);
    const ofValues = { ...request, reading: "values", limit: count, wantsValues: true } as const;
    result = yield* find(ofValues, engine);
    const { observed, values } = result;
    if (!observed || !values || observed.saltus > 0 || heapsToProve(observed) > count) continue;
    const repeat = reading === "values" ? observed : repeatOfOutcomes(values, observed);
    return { proof: { ...repeat, saltus: 0 } };
  }
  if (most < limit)
    throw new RunError(`A period was not found up to ${most} heaps, where this game's table ends.`);
  return reading === "values" ? { observed: result.observed } : yield* find(request, engine);
}

/** By a window that comes again, if the game has a recurrence. Otherwise a repeat is only observed. */
export function provingOrObserving<R extends Job["rules"]>(
  rules: R,
  tables: TableMaker<R>,
  recurrence: Recurrence | undefined,
  observed: LimitKind,
): PeriodMethod {
  if (!recurrence) return observing(rules, tables.spans, observed);
  const heapsToProve = (repeat: Repeat): number => heapsForWindow(recurrence, repeat);
  return {
    defaultLimit: SHORT_LIMIT,
    find: (request, engine) => proveByTable(rules, tables, heapsToProve, request, engine),
  };
}
