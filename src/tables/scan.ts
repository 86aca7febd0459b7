// One pass over a table in bounded memory, which copies out its heaps, counts them, or both.

import type { Engine } from "../engine/driver.js";
import type { Job } from "../engine/job.js";
import { losingOf, pieces, type Span, valuesOf } from "../engine/span.js";
import type { Step, Task } from "../engine/task.js";
import { copyValues, type Values } from "../engine/values.js";
import { isShortJob, spans } from "../game/jobs.js";
import type { Pattern } from "../patterns/pattern.js";
import { solverOf } from "../rulesets/index.js";
import { type FirstHeap, Tally, type Totals, totalsOfPattern } from "./tally.js";

export interface ScanRequest {
  readonly job: Job;
  readonly copy: boolean;
  /** A whole tally goes on where one of values that grow with the heap would end. */
  readonly tally: boolean | "whole";
  readonly mod?: number;
  /** With a tally, gives each value's first heap as it is found. */
  readonly records?: boolean;
}

export interface ScanItem {
  /** The heaps that `values` or `losing` are of. */
  readonly from: number;
  readonly to?: number;
  readonly values?: Values;
  readonly losing?: Float64Array<ArrayBuffer>;
  readonly records?: readonly FirstHeap[];
  /** Only in the last item. */
  readonly totals?: Totals;
}

function copyOut(piece: Span, { reading }: Job): Pick<ScanItem, "values" | "losing"> {
  return reading === "outcomes"
    ? { losing: losingOf(piece) }
    : { values: copyValues(valuesOf(piece)) };
}

export async function* scan(request: ScanRequest, engine: Engine): AsyncGenerator<Step<ScanItem>> {
  const { job, copy, mod } = request;
  if (job.pattern && !copy && mod === undefined) {
    const totals = totalsOfPattern(job.pattern as Pattern, job.from, job.to);
    const records = totals.firstHeaps.flatMap((heap, value) =>
      request.records && heap >= 0 ? { value, heap } : [],
    );
    return yield {
      done: job.to,
      item: { from: job.to, records: records.sort((a, b) => a.heap - b.heap), totals },
    };
  }
  const isCut = request.tally !== "whole" && solverOf(job.rules).estimates.valuesGrow;
  const tally = request.tally ? new Tally(mod, isCut) : undefined;
  const hasExtra = request.tally === true && job.reading === "values";
  const extra = hasExtra ? solverOf(job.rules).tables.extraTally?.(job.rules) : undefined;
  for await (const whole of spans(job, engine)) {
    extra?.add(whole);
    for (const span of copy ? pieces(whole) : [whole]) {
      const records: FirstHeap[] = [];
      tally?.add(span, request.records ? records : undefined);
      const copied = copy && span.from < span.to;
      const item =
        copied || records.length > 0
          ? { from: span.heap, to: span.done, records, ...(copied && copyOut(span, job)) }
          : undefined;
      yield { done: span.done, notes: span.notes, item };
    }
  }
  if (tally)
    yield {
      done: job.to,
      item: {
        from: job.to,
        totals: Object.assign(tally.totals(job.to - job.from), extra?.totals()),
      },
    };
}

export const scanTask: Task<ScanRequest, ScanItem> = {
  name: "scan",
  steps: scan,
  total: ({ job }) => job.to,
  isShort: ({ job }) => isShortJob(job),
};
