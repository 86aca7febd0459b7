// Computes a subtraction game's table from one change to the next.
//
// A change is a heap whose value is not that of the heap `width` before it. So a stretch that repeats
// every `width` heaps has none, and at width 1 a change is the start of a run. Each move is a tap,
// which a change reaches that many heaps after it was made. A new change can arise only where an
// earlier one reaches a tap, so a step goes straight there.
//
// Every length is `offset + slope * t`, and every slope is a multiple of the width.

import { remainder } from "../base/arithmetic.js";
import {
  type ClassGame,
  compare,
  firstHeap,
  type Linear,
  minus,
  type Threshold,
  valueBelow,
} from "./game.js";

/** Every value is below this one, which a heap below 0 has. */
export const ABSENT = 4095;
/** In place of a value, where there was no change. */
export const NONE = -1;

interface Tap {
  readonly move: Linear;
  /** 1 where a change enters the inside of a long range, and -1 where it leaves. */
  readonly cover: number;
}

/** A long range needs taps only at its ends, and a count of the values between them. */
export function tapCount({ ranges }: ClassGame, width: number): number {
  const countOf = ([offset, slope]: Linear): number =>
    slope > 0 ? 2 * width : Math.min(offset + 1, 2 * width);
  return ranges.reduce((sum, [first, last]) => sum + countOf(minus(last, first)), 0);
}

function tapsOf(game: ClassGame, width: number, threshold: Threshold): Tap[] {
  const taps: Tap[] = [];
  function add([offset, slope]: Linear, count: number, cover: number): void {
    threshold.keepPositive(offset, slope);
    for (let index = 0; index < count; index++)
      taps.push({ move: [offset + index, slope], cover: index === 0 ? cover : 0 });
  }
  for (const [first, last] of game.ranges) {
    const length = minus(last, first);
    if (threshold.compare(length, [2 * width - 1, 0]) <= 0) {
      add(first, length[0] + 1, 0);
      continue;
    }
    add(first, width, 1);
    add([last[0] - (width - 1), last[1]], width, -1);
  }
  taps.sort((a, b) => compare(a.move, b.move));
  for (let index = 1; index < taps.length; index++)
    threshold.compare(taps[index].move, taps[index - 1].move);
  return taps;
}

/** Every change so far. Those that the last tap has yet to meet are the window. */
export class Changes {
  readonly values: number[] = [];
  /** The value that each replaced. */
  readonly olds: number[] = [];
  /** The heaps since the change before. */
  readonly gapOffsets: number[] = [];
  readonly gapSlopes: number[] = [];

  push(value: number, old: number, gapOffset: number, gapSlope: number): void {
    this.values.push(value);
    this.olds.push(old);
    this.gapOffsets.push(gapOffset);
    this.gapSlopes.push(gapSlope);
  }
}

export class RunMachine {
  readonly width: number;
  readonly taps: number;
  readonly changes = new Changes();
  /** For each tap, the next change to reach it, and in how many heaps. With none on its way, the slope is Infinity. */
  readonly next: Int32Array;
  readonly waitOffsets: Float64Array;
  readonly waitSlopes: Float64Array;
  /** The heaps since the newest change. */
  ageOffset = 0;
  ageSlope = 0;
  /** Of the last step: its length, the change that it made, and the one that left the window. */
  byOffset = 0;
  bySlope = 0;
  made = NONE;
  dropped = NONE;
  /** Whether some value has reached `ABSENT`, after which none can be trusted. */
  hasOverflowed = false;

  readonly #moveOffsets: Float64Array;
  readonly #moveSlopes: Float64Array;
  readonly #covers: Int8Array;
  readonly #mostValue: number;
  /** For each remainder of a heap: the latest value that each tap has read, and then the table's own. */
  readonly #lanes: Uint16Array;
  #phase = 0;
  /** For each value, how many stretches of it lie inside long ranges. */
  readonly #covered: Int32Array;
  /** For each value, the last mex that met it. Machines share these, since a search makes many. */
  static readonly #stamps = new Float64Array(ABSENT + 2);
  static #stamp = 0;
  static readonly #noneCovered = new Int32Array(ABSENT + 2);

  /** It starts with the game's first `width` heaps computed. */
  constructor(game: ClassGame, width: number, threshold: Threshold) {
    const taps = tapsOf(game, width, threshold);
    const below = valueBelow(game, ABSENT);
    this.width = width;
    this.taps = taps.length;
    this.next = new Int32Array(taps.length);
    this.waitOffsets = new Float64Array(taps.length);
    this.waitSlopes = new Float64Array(taps.length).fill(Infinity);
    this.#moveOffsets = Float64Array.from(taps, ({ move }) => move[0]);
    this.#moveSlopes = Float64Array.from(taps, ({ move }) => move[1]);
    this.#covers = Int8Array.from(taps, ({ cover }) => cover);
    this.#mostValue = game.outcomes ? 1 : ABSENT;
    this.#lanes = new Uint16Array((taps.length + 1) * width).fill(below);
    const longRanges = taps.filter(({ cover }) => cover > 0).length;
    this.#covered = longRanges > 0 ? new Int32Array(ABSENT + 2) : RunMachine.#noneCovered;
    this.#covered[below] = width * longRanges;
    for (const [first] of game.ranges) threshold.compare(first, firstHeap(game));
    this.#plantSeeds(game.seeds, threshold);
    for (let heap = 0; heap < width; heap++) {
      this.#advance(1, 0);
      this.#put(this.#mex());
      this.#keepWaiting(threshold);
    }
  }

  #keepWaiting(threshold: Threshold): void {
    for (let tap = 0; tap < this.taps; tap++)
      if (this.waitSlopes[tap] < Infinity)
        threshold.keepPositive(this.waitOffsets[tap], this.waitSlopes[tap]);
  }

  /** Goes through the heaps below 0 at which a change is made or reaches a tap, and stops at heap -1. */
  #plantSeeds(seeds: readonly number[], threshold: Threshold): void {
    const losing = new Set(seeds);
    const depths = new Set([...seeds, ...seeds.map((depth) => depth - this.width), 1]);
    const [deepest, ...others] = [...depths].filter((depth) => depth > 0).sort((a, b) => b - a);
    let depth = deepest + 1;
    for (const target of seeds.length > 0 ? [deepest, ...others] : []) {
      while (depth > target) {
        const waits = this.waitOffsets.filter((_, tap) => this.waitSlopes[tap] === 0);
        const by = Math.min(depth - target, ...waits);
        depth -= by;
        this.#advance(by, 0);
        this.#keepWaiting(threshold);
      }
      this.#put(losing.has(depth) ? 0 : 1);
    }
  }

  /** No tap's wait may be shorter. */
  #advance(offset: number, slope: number): void {
    const { waitOffsets, waitSlopes, next, taps, changes } = this;
    this.#phase = this.width > 1 ? (this.#phase + remainder(offset, this.width)) % this.width : 0;
    this.ageOffset += offset;
    this.ageSlope += slope;
    this.dropped = NONE;
    for (let tap = 0; tap < taps; tap++) {
      waitOffsets[tap] -= offset;
      waitSlopes[tap] -= slope;
      if (waitSlopes[tap] !== 0 || waitOffsets[tap] !== 0) continue;
      const change = next[tap]++;
      this.#lanes[this.#phase * (taps + 1) + tap] = changes.values[change];
      if (this.#covers[tap] > 0) this.#covered[changes.values[change]]++;
      if (this.#covers[tap] < 0) this.#covered[changes.olds[change]]--;
      if (tap === taps - 1) this.dropped = change;
      const hasMore = change + 1 < changes.values.length;
      waitOffsets[tap] = hasMore ? changes.gapOffsets[change + 1] : 0;
      waitSlopes[tap] = hasMore ? changes.gapSlopes[change + 1] : Infinity;
    }
  }

  #mex(): number {
    const stamps = RunMachine.#stamps;
    const stamp = ++RunMachine.#stamp;
    const row = this.#phase * (this.taps + 1);
    for (let tap = 0; tap < this.taps; tap++) stamps[this.#lanes[row + tap]] = stamp;
    let mex = 0;
    while (mex < this.#mostValue && (stamps[mex] === stamp || this.#covered[mex] > 0)) mex++;
    if (mex === ABSENT) this.hasOverflowed = true;
    return mex;
  }

  #put(value: number): void {
    const lane = this.#phase * (this.taps + 1) + this.taps;
    this.made = NONE;
    if (this.#lanes[lane] === value) return;
    this.made = this.changes.values.length;
    this.changes.push(value, this.#lanes[lane], this.ageOffset, this.ageSlope);
    this.#lanes[lane] = value;
    this.ageOffset = 0;
    this.ageSlope = 0;
    for (let tap = 0; tap < this.taps; tap++) {
      if (this.waitSlopes[tap] < Infinity) continue;
      this.waitOffsets[tap] = this.#moveOffsets[tap];
      this.waitSlopes[tap] = this.#moveSlopes[tap];
    }
  }

  /** How many changes are in the window. With none, the last `width` values repeat for ever. */
  get windowSize(): number {
    return this.changes.values.length - this.next[this.taps - 1];
  }

  /** Goes to the next heap at which a change reaches a tap. The window must have one. */
  step(): void {
    const { waitOffsets, waitSlopes } = this;
    let offset = 0;
    let slope = Infinity;
    for (let tap = 0; tap < this.taps; tap++) {
      if (waitSlopes[tap] > slope || (waitSlopes[tap] === slope && waitOffsets[tap] >= offset))
        continue;
      offset = waitOffsets[tap];
      slope = waitSlopes[tap];
    }
    this.byOffset = offset;
    this.bySlope = slope;
    this.#advance(offset, slope);
    this.#put(this.#mex());
  }

  /** Adds `count` times `rates` to the lengths: to each wait, to the age, and to each gap after the oldest change. */
  shift(rates: readonly number[], [offset, slope]: Linear): void {
    const { changes, taps, windowSize } = this;
    const oldest = this.next[taps - 1];
    for (let tap = 0; tap < taps; tap++) {
      this.waitOffsets[tap] += rates[tap] * offset;
      this.waitSlopes[tap] += rates[tap] * slope;
      this.next[tap] += windowSize;
    }
    this.ageOffset += rates[taps] * offset;
    this.ageSlope += rates[taps] * slope;
    // The window is written afresh, so that the earlier ones can still be read.
    for (let index = 0; index < windowSize; index++) {
      const change = oldest + index;
      const rate = index > 0 ? rates[taps + index] : 0;
      changes.push(
        changes.values[change],
        changes.olds[change],
        changes.gapOffsets[change] + rate * offset,
        changes.gapSlopes[change] + rate * slope,
      );
    }
  }

  /** The last `width` values that a tap has read, the oldest first. Past the last tap, those of the table. */
  blockAt(tap: number): number[] {
    const block: number[] = [];
    for (let index = 1; index <= this.width; index++)
      block.push(this.#lanes[((this.#phase + index) % this.width) * (this.taps + 1) + tap]);
    return block;
  }
}
