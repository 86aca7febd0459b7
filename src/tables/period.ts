// One game's period, with the states that it can be resumed from on the way.

import type { Engine } from "../engine/driver.js";
import type { Step, Task } from "../engine/task.js";
import { isShortJob, periodMethod } from "../game/jobs.js";
import type { PeriodRequest, PeriodResult, PeriodState } from "../periods/finding.js";

export interface PeriodItem {
  readonly state?: PeriodState;
  /** Only in the last item. */
  readonly result?: PeriodResult;
}

const MOST_SHORT_HEAPS = 2 ** 12;
const STATE_MS = 500;
/** Storing a state takes about a twentieth of this for each heap in it. */
const STATE_MS_PER_HEAP = 0.004;
/** A longer state would not fit in one string. */
const MOST_STATE_HEAPS = 2 ** 25;

/** What its progress counts up to. */
const heapsAtMost = (request: PeriodRequest): number =>
  periodMethod(request).window ? 2 * request.limit : request.limit;

export async function* period(
  request: PeriodRequest & { readonly states?: boolean },
  engine: Engine,
): AsyncGenerator<Step<PeriodItem>> {
  const findings = periodMethod(request).find(request, engine);
  let due = request.states ? performance.now() + STATE_MS : Infinity;
  try {
    for (let next = await findings.next(); ; next = await findings.next()) {
      if (next.done) return yield { done: 0, item: { result: next.value } };
      const { done, notes } = next.value;
      const state = performance.now() > due ? next.value.state?.() : undefined;
      const heaps = state?.ahead?.before.length ?? 0;
      yield { done, notes, item: state && heaps <= MOST_STATE_HEAPS ? { state } : undefined };
      if (state) due = performance.now() + STATE_MS + STATE_MS_PER_HEAP * heaps;
    }
  } finally {
    await findings.return({});
  }
}

export const periodTask: Task<Parameters<typeof period>[0], PeriodItem> = {
  name: "period",
  steps: period,
  total: heapsAtMost,
  isShort: (request) =>
    request.limit <= MOST_SHORT_HEAPS && isShortJob({ ...request, from: 0, to: request.limit }),
};
