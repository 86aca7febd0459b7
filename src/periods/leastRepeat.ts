// The least repeat of what is read from a sequence that is known to repeat, such as who wins.

import type { Repeat } from "../engine/finalRepeat.js";
import type { ValuesView } from "../engine/values.js";

/** `read` is asked only about the known repeat's first cycle. */
export function leastRepeat(read: (heap: number) => number, known: Repeat): Repeat {
  const end = known.preperiod + known.period;
  const at = (heap: number): number => read(heap < end ? heap : heap - known.period);
  function holds(period: number): boolean {
    for (let heap = known.preperiod; heap < end; heap++)
      if (at(heap) !== at(heap + period)) return false;
    return true;
  }
  let period = 1;
  while (known.period % period !== 0 || !holds(period)) period++;
  let { preperiod } = known;
  while (preperiod > 0 && at(preperiod - 1) === at(preperiod - 1 + period)) preperiod--;
  return { preperiod, period };
}

export function repeatOfOutcomes(values: ValuesView, known: Repeat): Repeat {
  return leastRepeat((heap) => Math.min(values[heap], 1), known);
}
