// The part of a table that is in WebAssembly memory.
//
//   | static data | turn | pad: 2,048 cells | cells, from heap `origin` | counts | the rest
//                                           ^ TABLE                              ^ end

import { FIRST_FREE_BYTE, type KernelInstance, reserve, roundUp } from "./instance.js";
import { type ValuesView, viewValues } from "./values.js";

const PAD_BYTES = 8192;
export const TABLE = FIRST_FREE_BYTE + PAD_BYTES;
/** Every kernel's block divides this, so a table may start at any multiple of it. */
export const ALIGNMENT = 32768;
/** `histogram` has room for the values below this. No subtraction game has more. */
export const MOST_TALLIED = 2 ** 21;

/** The OR of some values, which is below a power of two exactly when they all are. */
function allBits(values: ValuesView): number {
  const { length } = values;
  let bits = 0;
  for (let index = 0; index < length; index++) bits |= values[index];
  return bits >>> 0;
}

export class Cells {
  readonly instance: KernelInstance;
  /** 1 for outcomes; 8, 16 or 32 for values. */
  bits: number;
  /** Every value is below this, and the kernels have room for no more. */
  valueLimit = 256;
  /** The first heap that is held. */
  origin = 0;
  capacity = 0;
  /** So many heaps can be copied and formatted without a pause. Outcomes grow 64-fold as a list, so they are no more. */
  readonly pieceHeaps: number = 2 ** 20;

  constructor(instance: KernelInstance, bits: number) {
    this.instance = instance;
    this.bits = bits;
    this.bytes(TABLE - PAD_BYTES, TABLE).fill(bits === 1 ? 0 : 255);
  }

  get #counts(): number {
    return TABLE + (this.capacity * this.bits) / 8;
  }

  /** The first address that the table leaves free. It moves when the table grows or widens. */
  get end(): number {
    return this.#counts + 4 * Math.min(this.valueLimit, MOST_TALLIED);
  }

  bytes(from: number, to: number): Uint8Array {
    return new Uint8Array(this.instance.memory.buffer, from, to - from);
  }

  /** For outcomes, `heap` is a multiple of 8. */
  address(heap: number): number {
    return TABLE + ((heap - this.origin) * this.bits) / 8;
  }

  values(from: number, to: number): ValuesView {
    return viewValues(this.bits / 8, this.instance.memory.buffer, this.address(from), to - from);
  }

  /** Outcomes are stored eight to an entry. */
  get heapsPerEntry(): number {
    return this.bits === 1 ? 8 : 1;
  }

  /** The entries that hold some heaps, of either kind. */
  stored(from: number, to: number): ValuesView {
    return this.bits === 1
      ? this.bytes(this.address(from), this.address(to))
      : this.values(from, to);
  }

  /** Stores the values of the heaps from `heap` on, widening first if need be. For outcomes, odd ones lose. */
  put(heap: number, values: ValuesView): void {
    if (this.bits === 1) {
      const bytes = this.bytes(TABLE, this.end);
      for (let index = 0, bit = heap - this.origin; index < values.length; index++, bit++)
        bytes[bit >>> 3] =
          (bytes[bit >>> 3] & ~(1 << (bit & 7))) | ((values[index] & 1) << (bit & 7));
      return;
    }
    const bits = values.BYTES_PER_ELEMENT > 1 ? allBits(values) : 0;
    while (bits >= this.valueLimit) this.raiseLimit(heap);
    this.values(heap, heap + values.length).set(values);
  }

  /** How many of the heaps have each value, up to their greatest, or for outcomes value 0. Valid until the next call. */
  histogram(from: number, to: number): Uint32Array {
    if (this.bits === 1) return Uint32Array.of(this.countLosing(from, to));
    const { exports, memory } = this.instance;
    const values = exports.tallyValues(
      this.address(from),
      to - from,
      this.bits,
      this.#counts,
      this.valueLimit,
    );
    return new Uint32Array(memory.buffer, this.#counts, values);
  }

  /** How many of the heaps come before the first whose value is at least this. There must be one. */
  firstAtLeast(from: number, to: number, least: number): number {
    return this.instance.exports.countBelowLeast(this.address(from), to - from, this.bits, least);
  }

  countLosing(from: number, to: number): number {
    return this.instance.exports.countBits(TABLE, from - this.origin, to - this.origin) >>> 0;
  }

  /** The losing heaps from `from` to `to`, each plus `shift`. */
  losing(from: number, to: number, shift: number): Float64Array<ArrayBuffer> {
    if (this.bits > 1) {
      const values = this.values(from, to);
      const zeros: number[] = [];
      for (let at = values.indexOf(0); at >= 0; at = values.indexOf(0, at + 1))
        zeros.push(from + at + shift);
      return Float64Array.from(zeros);
    }
    const heaps = new Float64Array(this.countLosing(from, to));
    const words = new Int32Array(this.instance.memory.buffer, TABLE, this.capacity / 32);
    const first = from - this.origin;
    let mask = -1 << (first % 32);
    for (let index = first >>> 5, count = 0; count < heaps.length; index++, mask = -1) {
      const lastOfWord = this.origin + shift + 32 * index + 31;
      for (let word = words[index] & mask; word !== 0 && count < heaps.length; word &= word - 1) {
        heaps[count++] = lastOfWord - Math.clz32(word & -word);
      }
    }
    return heaps;
  }

  /** Makes room for `capacity` heaps in all. */
  grow(capacity: number): void {
    this.capacity = roundUp(capacity, ALIGNMENT);
    reserve(this.instance, this.end);
  }

  /** Doubles `valueLimit`, and widens the cells below heap `done` if they cannot hold it. */
  raiseLimit(done: number): void {
    const narrow = this.bits;
    this.valueLimit *= 2;
    if (this.valueLimit > 2 ** narrow) this.bits *= 2;
    reserve(this.instance, this.end);
    if (this.bits > narrow) this.instance.exports.widen(TABLE, done - this.origin, narrow);
  }

  /** Drops the heaps below `from`, and keeps those up to `to` at the front. */
  keep(from: number, to: number): void {
    this.bytes(0, this.end).copyWithin(TABLE, this.address(from), this.address(to));
    this.origin = from;
  }

  /** Fills as much as `heaps` cells with whole copies of the first `period`. Returns how many cells. */
  tile(period: number, heaps: number): number {
    const tiled = period * Math.max(1, Math.floor(Math.min(heaps, this.capacity) / period));
    const bytes = this.bytes(TABLE, this.address(this.origin + tiled));
    for (let filled = (period * this.bits) / 8; filled < bytes.length; filled *= 2) {
      bytes.copyWithin(filled, 0, filled);
    }
    return tiled;
  }
}
