// Proves that a splitting game's table goes on repeating, in about half of Guy and Smith's heaps.
//
// Let no rare heap lie past heap r, and let the last r + t heaps, for last take t, stand also p
// earlier, past r. Take the next heap n, and suppose that heap n - p found each lower value by a
// single heap or a split with a part up to r. The other parts of those splits lie in the window, so
// heap n has the same lower values. The value of n - p is common, so only a split with a rare part
// could give it to n, and that split would give it to n - p as well. So n has that value, by parts
// up to r, and the same holds of n + 1.

import { type KernelInstance, reserve } from "../../engine/instance.js";

/** It looks whenever the table has grown by this much. */
const GROWTH = 1.05;

export class CycleWatch {
  readonly #instance: KernelInstance;
  readonly #lastTake: number;
  /** The `farthestPart` of assembly/octal/state.ts, for all the heaps from each `since` on. It falls. */
  #stretches: { readonly since: number; readonly farthestPart: number }[] = [];
  #lookAt = 0;

  constructor(instance: KernelInstance, lastTake: number) {
    this.#instance = instance;
    this.#lastTake = lastTake;
  }

  /** For when the mask changes, or heaps come from elsewhere. */
  forget(): void {
    this.#stretches = [];
  }

  /** Hears of the latest heaps, from `from` on. */
  note(from: number, farthestPart: number): void {
    const since =
      this.#stretches.find((stretch) => stretch.farthestPart <= farthestPart)?.since ?? from;
    this.#stretches = [
      ...this.#stretches.filter((each) => each.since < since),
      { since, farthestPart },
    ];
  }

  isDue(known: number): boolean {
    return known >= this.#lookAt;
  }

  /** A period, maybe not the least, by which each later heap follows; or 0. The memory from `free` on is overwritten. */
  look(values: Uint16Array, free: number): number {
    const { exports } = this.#instance;
    this.#lookAt = GROWTH * values.length;
    for (const { since, farthestPart } of this.#stretches) {
      const window = farthestPart + this.#lastTake;
      const first = Math.max(since - window, farthestPart + 1);
      const last = values.length - window;
      if (first >= last) continue;
      const [from, to] = [first, last].map((heap) => values.byteOffset + 2 * heap);
      reserve(this.#instance, free + 2 * window + 32);
      exports.saveWindow(free, to, 2 * window);
      const found = exports.findWindow(free, 2 * window, from, to, 2, values.byteLength) >>> 0;
      if (found !== 0) return (to - found) / 2;
    }
    return 0;
  }
}
