// For how many heaps a repeat must hold, to hold for ever. The checkers have bounds of their own.

import { commonMultiple } from "../base/arithmetic.js";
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
  return Math.max(preperiod, from) + commonMultiple(period, modulus) + Math.max(window, period);
}

/**
 * Guy and Smith's theorem, for moves that take up to t and leave up to j heaps. From heap j(e + p) + t
 * on, the greatest part of any move is e + p or more, and can lose a period; and from a period before,
 * one is e or more, and can gain one. So a period that holds below that heap holds for ever.
 */
export function heapsForSplits(mostParts: number, mostTaken: number, repeat: Repeat): number {
  return mostParts * (Math.max(repeat.preperiod, 1) + repeat.period) + mostTaken;
}
