// The period of who wins, from that of the values.

import type { Repeat } from "../engine/finalRepeat.js";
import type { ValuesView } from "../engine/values.js";

/** The least preperiod and period of the losing heaps, given that they have these ones. `values` has their first turn. */
export function repeatOfOutcomes(values: ValuesView, known: Repeat): Repeat {
  const end = known.preperiod + known.period;
  const loses = (heap: number): boolean => values[heap < end ? heap : heap - known.period] === 0;
  function holds(period: number): boolean {
    for (let heap = known.preperiod; heap < end; heap++)
      if (loses(heap) !== loses(heap + period)) return false;
    return true;
  }
  let period = 1;
  while (known.period % period !== 0 || !holds(period)) period++;
  let { preperiod } = known;
  while (preperiod > 0 && loses(preperiod - 1) === loses(preperiod - 1 + period)) preperiod--;
  return { preperiod, period };
}
