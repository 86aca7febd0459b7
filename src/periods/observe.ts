// Looks for a repeat in a game that no theorem covers.

import type { Engine } from "../engine/driver.js";
import { bestFinalRepeat, type Repeat } from "../engine/finalRepeat.js";
import { Arena, type KernelInstance, SMALL_HEAPS, withInstance } from "../engine/instance.js";
import type { Job } from "../engine/job.js";
import { pieces, readingsOf, type Span } from "../engine/span.js";
import { copyValues } from "../engine/values.js";
import type { Finding, PeriodMethod, PeriodRequest, PeriodResult } from "./finding.js";
import { type LimitKind, limitFor } from "./limits.js";

export const MOST_OBSERVED_HEAPS = 2 ** 27;

/** A repeat counts as observed if its preperiod and one period take at most half of the table. */
async function* observe(
  { reading, limit, wantsValues }: PeriodRequest,
  spans: AsyncIterable<Span>,
  instance: KernelInstance,
): AsyncGenerator<Finding, PeriodResult> {
  if (limit === 0) return {};
  const arena = new Arena(instance);
  const table = arena.words(limit);
  for await (const span of spans) {
    for (const piece of pieces(span)) {
      table.set(readingsOf(piece, reading), piece.heap);
      yield { done: piece.done, notes: piece.notes };
    }
  }
  const values = wantsValues ? copyValues(table) : undefined;
  const fits = ({ preperiod, period }: Repeat): boolean => 2 * (preperiod + period) <= limit;
  const plain = bestFinalRepeat(instance, table, arena.take(0));
  if (fits(plain)) return { observed: { ...plain, saltus: 0 }, values };
  if (reading === "outcomes" || limit < 2) return {};
  // Values with a saltus have differences that repeat.
  const differences = table.subarray(0, limit - 1);
  for (let heap = 0; heap < differences.length; heap++)
    differences[heap] = table[heap + 1] - table[heap];
  const { preperiod, period } = bestFinalRepeat(instance, differences, arena.take(0));
  const saltus = differences
    .subarray(preperiod, preperiod + period)
    .reduce((sum, step) => (sum + step) | 0, 0);
  return saltus > 0 && fits({ preperiod, period })
    ? { observed: { preperiod, period, saltus } }
    : {};
}

export function observing<R extends Job["rules"]>(
  rules: R,
  spans: (job: Job<R>, engine: Engine) => AsyncIterable<Span>,
  kind: LimitKind = "usual",
  obstacle = "No theorem proves a period of this game.",
): PeriodMethod {
  return {
    obstacle,
    defaultLimit: limitFor(kind),
    find(request, engine) {
      const { reading, limit, kernel } = request;
      const table = spans({ rules, reading, from: 0, to: limit, kernel }, engine);
      return withInstance(
        engine.module,
        (instance) => observe(request, table, instance),
        limit <= SMALL_HEAPS,
      );
    },
  };
}
