// The sparse space of the heaps that a table's statistics are asked of.

import type { Span } from "../../engine/span.js";
import type { ExtraTally } from "../../game/solver.js";
import { bestMask, isRare } from "./mask.js";

export class SparseTally implements ExtraTally {
  readonly #splits: readonly number[];
  /** By key, which is a value and below it a parity: how many heaps have it, and the last of them. */
  #counts = new Float64Array(32);
  #lastHeaps = new Float64Array(32).fill(-1);

  constructor(splits: readonly number[]) {
    this.#splits = splits;
  }

  #widen(): void {
    const { length } = this.#counts;
    this.#counts = Float64Array.from({ length: 2 * length }, (_, key) => this.#counts[key] ?? 0);
    this.#lastHeaps = Float64Array.from(this.#counts, (_, key) => this.#lastHeaps[key] ?? -1);
  }

  /** Counts values that start at this heap, so many times over. */
  #count(values: ArrayLike<number>, first: number, times: number): void {
    const parity = (first + this.#splits[0]) % 2;
    for (let index = 0; index < values.length; index++) {
      const key = 2 * values[index] + ((parity + index) & 1);
      while (key >= this.#counts.length) this.#widen();
      this.#counts[key] += times;
      this.#lastHeaps[key] = first + index;
    }
  }

  add({ cells, heap, from, to, repeats }: Span): void {
    const values = cells.values(from, to);
    // Every other repeat starts at a heap of the same parity.
    if (repeats > 1)
      this.#count(values, heap + (repeats - 2) * values.length, Math.floor(repeats / 2));
    this.#count(values, heap + (repeats - 1) * values.length, Math.ceil(repeats / 2));
  }

  totals(): ReturnType<ExtraTally["totals"]> {
    const { mask, rare } = bestMask(this.#counts, this.#splits);
    const lastRareHeap = this.#lastHeaps.reduce(
      (last, heap, key) => (isRare(key, mask) ? Math.max(last, heap) : last),
      -1,
    );
    return { mask: mask >> 1, maskParity: mask % 2 === 1, rareHeaps: rare, lastRareHeap };
  }
}
