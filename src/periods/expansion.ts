// The amounts that can join a finite set of moves and change nothing (Ho, 2015, calls them its expansion).
//
// An amount changes no value exactly if no two heaps that far apart have the same value, and no
// outcome if no two both lose. From the preperiod on, an amount does as the one a period greater does.

import { RunError } from "../base/errors.js";
import type { Work } from "../base/work.js";
import type { Cycle } from "../engine/job.js";
import { createValues } from "../engine/values.js";

export interface Expansion {
  /** The amounts below the preperiod plus two periods, the set's own among them. */
  readonly expansion: number[];
  /** An amount of `from` or more can join exactly if it leaves one of these remainders on division by the period. */
  readonly expansionRule: { readonly from: number; readonly remainders: number[] };
}

const MOST_COMPARISONS = 2 ** 33;
const STEPS_PER_PAUSE = 2 ** 19;

export function* expansionOf(
  { preperiod, period, values }: Cycle,
  moves: Iterable<number>,
  outcomes: boolean,
): Work<Expansion> {
  const from = Math.max(preperiod, 1);
  const cycleEnd = preperiod + period;
  const longer = createValues(values.BYTES_PER_ELEMENT, 2 * cycleEnd + 1);
  const room = new Uint32Array(cycleEnd);
  let count = 0;
  for (let heap = 0; heap < longer.length; heap++) {
    longer[heap] = heap < cycleEnd ? values[heap] : longer[heap - period];
    if (heap < cycleEnd && (!outcomes || values[heap] === 0)) room[count++] = heap;
    if (heap % STEPS_PER_PAUSE === STEPS_PER_PAUSE - 1) yield;
  }
  const looked = room.subarray(0, count);
  const own = new Set(moves);
  const joining: number[] = [];
  let comparisons = 0;
  let due = STEPS_PER_PAUSE;
  for (let amount = 1; amount < from + period; amount++) {
    let index = 0;
    if (!own.has(amount))
      while (index < looked.length && longer[looked[index]] !== longer[looked[index] + amount])
        index++;
    if (own.has(amount) || index === looked.length) joining.push(amount);
    comparisons += index + 1;
    if (comparisons > MOST_COMPARISONS)
      throw new RunError(
        `The preperiod is ${preperiod} and the period ${period}, but the expansion takes over 2^33 comparisons.`,
      );
    if (comparisons < due) continue;
    due = comparisons + STEPS_PER_PAUSE;
    yield;
  }
  const repeating = joining.filter((amount) => amount >= from);
  return {
    expansion: [...joining, ...repeating.map((amount) => amount + period)].filter(
      (amount) => amount < cycleEnd + period,
    ),
    expansionRule: {
      from,
      remainders: repeating.map((amount) => amount % period).sort((a, b) => a - b),
    },
  };
}
