// The record of a machine's steps and leaps, from which the state after any of them can be read.
//
// A state's shape is its values, how its changes lie among the taps, and its lengths' remainders on
// division by the width. Hashes only pick the entries that are worth comparing in full.

import { remainder } from "../base/arithmetic.js";
import { grown } from "../base/lists.js";
import type { Linear, Threshold } from "./game.js";
import { NONE, type RunMachine } from "./machine.js";

/** `count` more rounds like the `span` entries before it. */
export interface Leap {
  readonly span: number;
  readonly count: Linear;
  /** 1, and 1 more for each leap within. */
  readonly depth: number;
  /** What a round adds to each length of the state, and to each guard of the round. */
  readonly rates: readonly number[];
  readonly guardRates: readonly number[];
  /** The offset and slope of each number that must be positive for it. */
  readonly guards: readonly number[];
}

const BASE = 0x2f0b4c47;
const SLOPE_FACTOR = 0x3c6ef372;

export function mix(hash: number, number: number): number {
  const product = Math.imul(hash ^ number, 0x9e3779b1);
  return product ^ (product >>> 15);
}

/** The hash of any stretch of a growing list. It is linear in the items. */
export class RangeHashes {
  #sums = new Int32Array(256);
  length = 0;
  static #powers = Int32Array.of(1);

  push(item: number): void {
    if (this.length + 1 === this.#sums.length) this.#sums = grown(this.#sums);
    this.#sums[this.length + 1] = Math.imul(this.#sums[this.length], BASE) + item;
    this.length++;
  }

  of(from: number, to: number): number {
    if (to - from >= RangeHashes.#powers.length) {
      const powers = new Int32Array(2 * (to - from));
      powers[0] = 1;
      for (let index = 1; index < powers.length; index++)
        powers[index] = Math.imul(powers[index - 1], BASE);
      RangeHashes.#powers = powers;
    }
    return (this.#sums[to] - Math.imul(this.#sums[from], RangeHashes.#powers[to - from])) | 0;
  }
}

/** The columns of an entry. After them come each tap's next change, the offset of its wait, and the slope. */
const BY_OFFSET = 0;
const BY_SLOPE = 1;
const AGE_OFFSET = 2;
const AGE_SLOPE = 3;
const MADE = 4;
const DROPPED = 5;
const END = 6;
const SHAPE_HASH = 7;
const LENGTH_HASH = 8;
const TAPS = 9;

export class Trace {
  readonly machine: RunMachine;
  readonly leaps = new Map<number, Leap>();
  /** Of the changes: their shapes, and their gaps. */
  readonly shapeHashes = new RangeHashes();
  readonly gapHashes = new RangeHashes();
  length = 0;

  readonly #threshold: Threshold;
  readonly #stride: number;
  #rows: Float64Array;

  /** Entry 0 is the state that the machine starts in. */
  constructor(machine: RunMachine, threshold: Threshold) {
    this.machine = machine;
    this.#threshold = threshold;
    this.#stride = TAPS + 3 * machine.taps;
    this.#rows = new Float64Array(64 * this.#stride);
    this.record();
  }

  /** About how many bytes it and the machine hold. */
  get bytes(): number {
    return 8 * this.#stride * this.length + 48 * this.gapHashes.length;
  }

  #hashChanges(): void {
    const { changes, width } = this.machine;
    for (let change = this.gapHashes.length; change < changes.values.length; change++) {
      const offset = changes.gapOffsets[change];
      this.shapeHashes.push(
        mix(changes.values[change] << 16, width > 1 ? remainder(offset, width) : 0),
      );
      this.gapHashes.push((offset | 0) + Math.imul(changes.gapSlopes[change], SLOPE_FACTOR));
    }
  }

  /** Adds an entry for the machine's last step, or for this leap. */
  record(leap?: Leap): void {
    const { machine } = this;
    const { taps, next, waitOffsets, waitSlopes, changes, width } = machine;
    const row = this.length * this.#stride;
    if (row === this.#rows.length) this.#rows = grown(this.#rows);
    const rows = this.#rows;
    const end = changes.values.length;
    const oldest = next[taps - 1];
    this.#hashChanges();
    let shape =
      end > oldest ? mix(this.shapeHashes.of(oldest + 1, end), changes.values[oldest]) : 0;
    for (let tap = 0; tap < taps; tap++) {
      const isWaiting = waitSlopes[tap] < Infinity;
      const offset = isWaiting ? waitOffsets[tap] : 1;
      const slope = isWaiting ? waitSlopes[tap] : 0;
      rows[row + TAPS + 3 * tap] = end - next[tap];
      rows[row + TAPS + 3 * tap + 1] = offset;
      rows[row + TAPS + 3 * tap + 2] = slope;
      shape = mix(shape, end - next[tap]);
      if (slope > 0) this.#threshold.keepPositive(offset, slope);
    }
    const gaps = end > oldest ? this.gapHashes.of(oldest + 1, end) : 0;
    const age = (machine.ageOffset | 0) + Math.imul(machine.ageSlope, SLOPE_FACTOR);
    rows[row + BY_OFFSET] = machine.byOffset;
    rows[row + BY_SLOPE] = machine.bySlope;
    rows[row + AGE_OFFSET] = machine.ageOffset;
    rows[row + AGE_SLOPE] = machine.ageSlope;
    rows[row + MADE] = leap ? NONE : machine.made;
    rows[row + DROPPED] = leap ? NONE : machine.dropped;
    rows[row + END] = end;
    rows[row + SHAPE_HASH] = width > 1 ? mix(shape, remainder(machine.ageOffset, width)) : shape;
    rows[row + LENGTH_HASH] = (Math.imul(gaps, BASE) + age) | 0;
    if (leap) this.leaps.set(this.length, leap);
    this.length++;
  }

  #cell(entry: number, column: number): number {
    return this.#rows[entry * this.#stride + column];
  }

  shapeHash(entry: number): number {
    return this.#cell(entry, SHAPE_HASH) | 0;
  }

  /** It is linear in the state's lengths. */
  lengthHash(entry: number): number {
    return this.#cell(entry, LENGTH_HASH) | 0;
  }

  /** The heaps of a step. */
  by(entry: number): Linear {
    return [this.#cell(entry, BY_OFFSET), this.#cell(entry, BY_SLOPE)];
  }

  /** The change that left the window at a step. */
  dropped(entry: number): number {
    return this.#cell(entry, DROPPED);
  }

  /** How many changes have yet to reach a tap. */
  #pending(entry: number, tap: number): number {
    return this.#cell(entry, TAPS + 3 * tap);
  }

  /** Adds the offset and slope of each number that must be positive for the entry to be as it was. */
  addGuards(entry: number, guards: number[]): void {
    const leap = this.leaps.get(entry);
    if (leap) for (const number of leap.guards) guards.push(number);
    else this.#addWaits(entry, guards);
  }

  #addWaits(entry: number, list: number[]): void {
    for (let tap = 0; tap < this.machine.taps; tap++)
      list.push(this.#cell(entry, TAPS + 3 * tap + 1), this.#cell(entry, TAPS + 3 * tap + 2));
  }

  /** The offset and slope of each length of a state, in the order that `RunMachine.shift` takes. */
  lengths(entry: number): number[] {
    const { changes, taps } = this.machine;
    const end = this.#cell(entry, END);
    const lengths: number[] = [];
    this.#addWaits(entry, lengths);
    lengths.push(this.#cell(entry, AGE_OFFSET), this.#cell(entry, AGE_SLOPE));
    for (let change = end - this.#pending(entry, taps - 1) + 1; change < end; change++)
      lengths.push(changes.gapOffsets[change], changes.gapSlopes[change]);
    return lengths;
  }

  /** Whether each tap has as many changes on their way in both states. */
  liesAlike(first: number, second: number): boolean {
    for (let tap = 0; tap < this.machine.taps; tap++)
      if (this.#pending(first, tap) !== this.#pending(second, tap)) return false;
    return true;
  }

  /** Whether the table's last `width` values were, after that entry, what they are now. */
  #hadSameBlock(entry: number): boolean {
    const { width, taps, changes } = this.machine;
    const now = this.machine.blockAt(taps);
    const then = [...now];
    let newest = width - 1;
    for (let later = this.length - 1; later > entry; later--) {
      if (this.leaps.has(later)) continue;
      const made = this.#cell(later, MADE);
      if (made !== NONE) then[newest] = changes.olds[made];
      newest = remainder(newest - remainder(this.#cell(later, BY_OFFSET), width), width);
    }
    return now.every((value, index) => value === then[(newest + 1 + index) % width]);
  }

  /** Whether an entry's state has the values of the newest one, in the same order among the taps. */
  hasNewestValues(entry: number): boolean {
    const { changes, windowSize, width } = this.machine;
    const newest = this.length - 1;
    if (!this.liesAlike(entry, newest)) return false;
    const earlier = this.#cell(newest, END) - this.#cell(entry, END);
    for (
      let change = changes.values.length - windowSize;
      change < changes.values.length;
      change++
    ) {
      const other = change - earlier;
      if (
        changes.values[change] !== changes.values[other] ||
        changes.olds[change] !== changes.olds[other]
      )
        return false;
    }
    return width === 1 || this.#hadSameBlock(entry);
  }
}
