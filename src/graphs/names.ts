// Numbers a graph's positions by name.
//
// A Map of a million names takes several cache misses for each look-up, which is most of the
// time to read a large graph. Here a slot holds a name's hash and first eight characters, so a
// short name takes one.
//
//   slot: | the position's number plus 1, or 0 | hash | characters 0 to 3 | characters 4 to 7 |

import { mix } from "../base/random.js";

const SLOT = 4;

export class Names {
  /** In the order of first mention. */
  readonly list: string[] = [];
  #slots = new Int32Array(SLOT * 64);

  #grow(): void {
    const old = this.#slots;
    const slots = new Int32Array(2 * old.length);
    for (let from = 0; from < old.length; from += SLOT) {
      if (old[from] === 0) continue;
      let to = (SLOT * old[from + 1]) & (slots.length - 1);
      while (slots[to] !== 0) to = (to + SLOT) & (slots.length - 1);
      for (let word = 0; word < SLOT; word++) slots[to + word] = old[from + word];
    }
    this.#slots = slots;
  }

  /** The name's number. An unknown name is added if `add` says so, and otherwise has -1. */
  numberOf(name: string, add: boolean): number {
    let hash = name.length;
    let isShort = name.length <= 8;
    let low = 0;
    let high = 0;
    for (let index = 0; index < name.length; index++) {
      const code = name.charCodeAt(index);
      hash = Math.imul(hash ^ code, 0x01000193);
      if (index < 4) low = (low << 8) | code;
      else high = (high << 8) | code;
      isShort &&= code > 0 && code < 256;
    }
    // The top bit says that the slot holds all of the name.
    hash = (mix(hash) >>> 1) | (isShort ? 1 << 31 : 0);
    const slots = this.#slots;
    let at = (SLOT * hash) & (slots.length - 1);
    for (; slots[at] !== 0; at = (at + SLOT) & (slots.length - 1)) {
      if (slots[at + 1] !== hash || slots[at + 2] !== low || slots[at + 3] !== high) continue;
      if (isShort || this.list[slots[at] - 1] === name) return slots[at] - 1;
    }
    if (!add) return -1;
    slots.set([this.list.push(name), hash, low, high], at);
    if (2 * SLOT * this.list.length > slots.length) this.#grow();
    return this.list.length - 1;
  }
}
