// The period of an octal game, by Guy and Smith's theorem, which its producer looks out for. Past
// what memory holds, a table with a gap depends only on a window, so one that comes again is a proof.

import { RunError } from "../../base/errors.js";
import { driveTable, type Engine } from "../../engine/driver.js";
import { ProducedTable } from "../../engine/producer.js";
import { copyValues } from "../../engine/values.js";
import type { Finding, PeriodRequest, PeriodResult, PeriodState } from "../../periods/finding.js";
import { findLeastPeriod } from "../../periods/leastPeriod.js";
import { repeatOfOutcomes } from "../../periods/leastRepeat.js";
import type { Sequence } from "../../periods/symbols.js";
import { MOST_WHOLE_HEAPS, REACH, windowOf } from "./gap.js";
import { OctalProducer } from "./producer.js";
import type { Octal } from "./rules.js";
import { octalSpans } from "./spans.js";

/** A period that shows by then is proven sooner in a whole table. */
const WINDOWS_FROM = 2 ** 25;

export function sequenceOf(rules: Octal, reach: number): Sequence {
  const job = { rules, reading: "values", to: 2 ** 53, kernel: undefined, unfilled: true } as const;
  return {
    symbols: "values",
    window: windowOf(reach),
    symbolBytes: 2,
    spans: (start, engine) => octalSpans({ ...job, from: start?.heap ?? 0, start }, engine, reach),
  };
}

export async function* proveOctal(
  rules: Octal,
  request: PeriodRequest,
  engine: Engine,
): AsyncGenerator<Finding, PeriodResult> {
  const { limit, resumed } = request;
  const hasWindows = Boolean(resumed?.late ?? resumed?.period);
  const whole = hasWindows ? undefined : yield* proveWhole(rules, request, engine);
  if (whole) return whole;
  const from = hasWindows ? resumed : undefined;
  return { proof: yield* findLeastPeriod(sequenceOf(rules, REACH), limit, engine, from) };
}

/** It ends with nothing if windows should take over. */
async function* proveWhole(
  rules: Octal,
  { reading, limit, kernel, resumed, wantsValues }: PeriodRequest,
  engine: Engine,
): AsyncGenerator<Finding, PeriodResult | undefined> {
  const to = Math.min(limit, MOST_WHOLE_HEAPS);
  let mayTurn = to < limit && reading === "values";
  const earlier = resumed?.ahead?.before.subarray(0, to);
  let producer!: OctalProducer;
  const state = (): PeriodState => {
    const before = copyValues(producer.values());
    return { ahead: { heap: before.length, before } };
  };
  const job = { rules, reading, from: to, to, kernel };
  const table = driveTable(
    job,
    { ...engine, stored: earlier && [earlier] },
    to,
    (instance, scheduler) => {
      producer = new OctalProducer(rules, to, instance, scheduler, {
        proves: true,
        copies: !kernel,
      });
      return new ProducedTable(instance, producer);
    },
  );
  for await (const { done, notes } of table) {
    const { repeat } = producer;
    // A state is never less than the one that was resumed.
    yield { done, notes, state: done < (earlier?.length ?? 0) ? undefined : state };
    if (!repeat && mayTurn && done >= WINDOWS_FROM) {
      if (producer.lastRareHeap() < REACH) return undefined;
      mayTurn = false;
    }
    if (!repeat) continue;
    const values = producer.values();
    const proof = {
      ...(reading === "values" ? repeat : repeatOfOutcomes(values, repeat)),
      saltus: 0,
    };
    return wantsValues ? { proof, values: copyValues(values) } : { proof };
  }
  if (to < limit)
    throw new RunError("A period was not found up to 2^28 heaps, and no more fit in memory.");
  return {};
}
