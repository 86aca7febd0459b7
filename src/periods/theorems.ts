// For how many heaps a repeat must hold, to hold for ever. The checkers have bounds of their own.

import { commonDivisor } from "../base/arithmetic.js";
import type { Repeat } from "../engine/finalRepeat.js";

/** From heap `from` on, every move leaves one heap and takes at most `window`, and heaps `modulus` apart allow the same amounts. */
export interface Recurrence {
  readonly from: number;
  readonly window: number;
  readonly modulus: number;
}

/** The window at the preperiod must come again at the same remainder. From there everything repeats. */
export function heapsForWindow({ from, window, modulus }: Recurrence, repeat: Repeat): number {
  const { preperiod, period } = repeat;
  const turn = (period / commonDivisor(period, modulus)) * modulus;
  return Math.max(preperiod, from) + turn + Math.max(window, period);
}

/** Guy and Smith's theorem, for moves that take up to `mostTaken` and leave up to `mostParts` heaps. */
export function heapsForSplits(mostParts: number, mostTaken: number, repeat: Repeat): number {
  return mostParts * (Math.max(repeat.preperiod, 1) + repeat.period) + mostTaken;
}
