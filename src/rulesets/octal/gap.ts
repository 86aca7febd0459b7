// Lets a splitting game's table go on without end, by forgetting its middle.
//
//   | the first `window` heaps | (a gap of `dropped` heaps) | the latest `window` or more
//
// Let no heap from `reach` on be rare. Then every common option of a heap comes from a split with
// a part below `reach`, whose other part is among the latest heaps. The rare options that matter
// are sought among those splits too, and the kernel stops if one is not there. So the gap is never
// read, and the kernel can take the two pieces for one table. The gap is even, to keep each parity.

import { type InputError, RunError, tooBig } from "../../base/errors.js";
import { isRare, sparseSpaceOf } from "./mask.js";

/** The longest table that is kept whole. */
export const MOST_WHOLE_HEAPS = 2 ** 28;
export const REACH = 2 ** 21;

/** More than the longest take. */
const SLACK = 256;

/** Each heap from this many on depends only on this many before it, and the first ones. */
export const windowOf = (reach: number): number => reach + SLACK;

export function notSparse(): InputError {
  return tooBig(
    "Past 2^28 heaps, a table of this game is too big for memory. That takes a period, or a game with no rare heap from 2^21 on, and neither was found.",
    "count",
  );
}

export class Gap {
  readonly reach: number;
  readonly window: number;
  /** The table is cut whenever it is this long. */
  readonly longest: number;
  dropped = 0;
  /** That of the first heaps. Once it is chosen, its mask never changes. */
  space: ReturnType<typeof sparseSpaceOf> | undefined;
  /** That mask, with each bit that no value has yet. A value that brings a new bit is then mostly common. */
  mask = 0;
  readonly #splits: readonly number[];

  constructor(reach: number, splits: readonly number[]) {
    this.reach = reach;
    this.window = windowOf(reach);
    this.longest = 4 * this.window;
    this.#splits = splits;
  }

  chooseMask(first: Uint16Array, width: number): void {
    const space = sparseSpaceOf(first, width, this.#splits);
    if (space.lastRareHeap >= this.reach || 16 * space.rareHeaps > this.reach) throw notSparse();
    this.space = space;
    const usedBits = 32 - Math.clz32(first.reduce((bits, value) => bits | value));
    this.mask = space.keyMask | (2 ** 17 - 2 ** (usedBits + 1));
  }

  /** For heaps that the kernel did not compute. */
  checkCommon(values: ArrayLike<number>, first: number): void {
    for (let index = 0; this.space && index < values.length; index++) {
      const key = 2 * values[index] + ((first + index - this.#splits[0]) % 2);
      if (isRare(key, this.mask)) throw this.stuckAt(first + index);
    }
  }

  /** Makes `heap` the next one, and returns where in the table it lies. */
  closeBefore(heap: number): number {
    const place = Math.min(heap, 2 * this.window + (heap % 2));
    this.dropped = heap - place;
    return place;
  }

  stuckAt(heap: number): RunError {
    return new RunError(
      `Heap ${heap} needs splits in which both parts are ${this.reach} or more, and past 2^28 heaps those are not kept. The heaps before it are right.`,
    );
  }
}
