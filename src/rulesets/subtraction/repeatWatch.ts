// Watches a finite set's table for a repeat of max(S) consecutive heaps. Each heap depends only on
// the max(S) before it, so such a repeat proves that the table goes on repeating for ever.
//
// One window is saved, and looked for while the table grows by a quarter; it is saved again
// whenever the table has doubled (after Brent). The search is by whole bytes and may give up, so
// it can find a multiple of the least period, or none. It never finds a false one.

import type { Cells } from "../../engine/cells.js";
import { reserve } from "../../engine/instance.js";

/** A saved window any longer would crowd the kernels out of memory. */
const MOST_WINDOW_BYTES = 2 ** 28;

export class RepeatWatch {
  readonly #cells: Cells;
  readonly #window: number;
  /** Where the saved window lies, or 0. It is lost if the table moves over it. */
  #address = 0;
  /** The heap at which the saved window ends. */
  #savedAt = 0;

  constructor(cells: Cells, window: number) {
    this.#cells = cells;
    this.#window = Math.max(window, 1);
  }

  get #length(): number {
    return Math.ceil((this.#window * this.#cells.bits) / 8);
  }

  /** The memory that it takes, straight after the table's. */
  get bytes(): number {
    return this.#length > MOST_WINDOW_BYTES ? 0 : this.#length + 32;
  }

  /** Looks at the windows that end after heap `from`, up to `to`. Returns a period, or 0. */
  observe(from: number, to: number): number {
    const cells = this.#cells;
    const { exports } = cells.instance;
    const length = this.#length;
    if (this.bytes === 0 || (to * cells.bits) / 8 < length) return 0;
    const isSaved = this.#address === cells.end;
    if (isSaved && from - this.#savedAt <= this.#savedAt / 4) {
      const first = cells.address(from) - length + 1;
      const last = cells.address(to) - length + 1;
      const budget = 4 * (last - first) + 16 * length + 16384;
      const found =
        exports.findWindow(cells.end, length, first, last, Math.ceil(cells.bits / 8), budget) >>> 0;
      if (found !== 0) return to - ((last - 1 - found) * 8) / cells.bits - this.#savedAt;
    }
    if (!isSaved || to >= 2 * this.#savedAt) {
      reserve(cells.instance, cells.end + this.bytes);
      exports.saveWindow(cells.end, cells.address(to) - length, length);
      this.#address = cells.end;
      this.#savedAt = to;
    }
    return 0;
  }
}
