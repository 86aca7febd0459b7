// Sets of sums of atoms, each stored once, so that two sets are equal only if their numbers are.
//
// A set is a list. Its entry c is the set of sums of earlier atoms that belong to it once c copies
// of its own atom are added. From some entry on, the list repeats. NONE and ALL need no list.
//
// Memory: a set's number is where it starts in `cells`.
//
//   | level: its atom's number and 1 | entries before the cycle | entries in all | the entries
//
// A list is built on `stack`, and stored in least form.

import { grown } from "../base/lists.js";
import { LimitReached } from "./limits.js";

export const NONE = 0;
export const ALL = 1;
/** A longer list is taken as a sign that it never repeats. */
export const LONGEST_LIST = 512;

const HEAD = 3;

export function endless(): LimitReached {
  return new LimitReached(
    `the outcomes do not repeat within ${LONGEST_LIST} copies of a heap, so the quotient may be infinite`,
  );
}

export class Lists {
  #cells: Int32Array = new Int32Array(1 << 12);
  #used = 2;
  /** Two numbers a slot: a list's hash, and the list. */
  #slots: Int32Array = new Int32Array(2 << 10);
  #count = 0;
  readonly stack: Int32Array;
  top = 0;

  constructor(levels: number) {
    this.stack = new Int32Array((levels + 2) * (LONGEST_LIST + 1));
  }

  get bytes(): number {
    return this.#cells.byteLength + this.#slots.byteLength;
  }

  level(set: number): number {
    return this.#cells[set];
  }

  /** These three read a set as a list of any level from its own up. */
  preperiod(set: number, level: number): number {
    return this.#cells[set] === level ? this.#cells[set + 1] : 0;
  }

  period(set: number, level: number): number {
    return this.#cells[set] === level ? this.#cells[set + 2] - this.#cells[set + 1] : 1;
  }

  entry(set: number, level: number, copies: number): number {
    const cells = this.#cells;
    if (cells[set] !== level) return set;
    const length = cells[set + 2];
    if (copies < length) return cells[set + HEAD + copies];
    const preperiod = cells[set + 1];
    return cells[set + HEAD + preperiod + ((copies - preperiod) % (length - preperiod))];
  }

  hasEmptySum(set: number): boolean {
    let rest = set;
    while (rest > ALL) rest = this.#cells[rest + HEAD];
    return rest === ALL;
  }

  #leastPeriod(from: number, period: number): number {
    const { stack } = this;
    for (let shorter = 1; 2 * shorter <= period; shorter++) {
      if (period % shorter !== 0) continue;
      let at = shorter;
      while (at < period && stack[from + at] === stack[from + at - shorter]) at++;
      if (at === period) return shorter;
    }
    return period;
  }

  /** Takes the stack's entries from `base` on off it, and returns their set. */
  close(level: number, base: number, before: number): number {
    const { stack } = this;
    const period = this.#leastPeriod(base + before, this.top - base - before);
    this.top = base;
    let preperiod = before;
    while (preperiod > 0 && stack[base + preperiod - 1] === stack[base + preperiod - 1 + period])
      preperiod--;
    return preperiod + period === 1
      ? stack[base]
      : this.#store(level, preperiod, preperiod + period);
  }

  /** Of the entries just above the stack's top. */
  #store(level: number, preperiod: number, length: number): number {
    const { stack, top } = this;
    let hash = Math.imul(level + (preperiod << 16), 0x2c1b3c6d);
    for (let index = 0; index < length; index++)
      hash = Math.imul((hash ^ (hash >>> 15)) + stack[top + index], 0x9e3779b1);
    const slots = this.#slots;
    let at = (hash >>> 5) & (slots.length - 2);
    for (; slots[at + 1] !== 0; at = (at + 2) & (slots.length - 1))
      if (slots[at] === hash && this.#isSame(slots[at + 1], level, preperiod, length))
        return slots[at + 1];
    const set = this.#append(level, preperiod, length);
    slots[at] = hash;
    slots[at + 1] = set;
    if (4 * ++this.#count > slots.length) this.#spread();
    return set;
  }

  #isSame(set: number, level: number, preperiod: number, length: number): boolean {
    const cells = this.#cells;
    if (cells[set] !== level || cells[set + 1] !== preperiod || cells[set + 2] !== length)
      return false;
    for (let index = 0; index < length; index++)
      if (cells[set + HEAD + index] !== this.stack[this.top + index]) return false;
    return true;
  }

  #append(level: number, preperiod: number, length: number): number {
    const set = this.#used;
    this.#used += HEAD + length;
    if (this.#used > this.#cells.length) this.#cells = grown(this.#cells);
    const cells = this.#cells;
    cells[set] = level;
    cells[set + 1] = preperiod;
    cells[set + 2] = length;
    for (let index = 0; index < length; index++)
      cells[set + HEAD + index] = this.stack[this.top + index];
    return set;
  }

  #spread(): void {
    const old = this.#slots;
    const slots = new Int32Array(2 * old.length);
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      let at = (old[from] >>> 5) & (slots.length - 2);
      while (slots[at + 1] !== 0) at = (at + 2) & (slots.length - 1);
      slots[at] = old[from];
      slots[at + 1] = old[from + 1];
    }
    this.#slots = slots;
  }
}
