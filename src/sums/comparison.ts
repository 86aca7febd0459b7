// Compares the rows that the verifier has walked with the nim-sums of the tables.

import type { KernelInstance } from "../engine/instance.js";
import type { Stage } from "./stages.js";

export interface Mismatch {
  /** Each component's heap, heaps, heap and cap, or name. */
  readonly position: string[];
  /** The mex of its options. Where every table is below 16, 16 stands for 16 or more. */
  readonly walked: number;
  readonly nimSum: number;
}

export const MOST_EXAMPLES = 10;

/** Whether so many words from `at` are the same as the expected ones. */
function agree(words: Int32Array, at: number, expected: Int32Array, count: number): boolean {
  let differs = 0;
  for (let index = 0; index < count; index++) differs |= words[at + index] ^ expected[index];
  return differs === 0;
}

export class Comparison {
  mismatches = 0;
  readonly examples: Mismatch[] = [];

  readonly #stages: readonly Stage[];
  readonly #first: Stage;
  readonly #oneHot: boolean;
  readonly #cells: Uint16Array;
  readonly #words: Int32Array;
  /** A row as it should be, for each of the first nim-sums of the other components. */
  readonly #expected: Int32Array[] = [];

  constructor(stages: readonly Stage[], first: Stage, oneHot: boolean, { memory }: KernelInstance) {
    this.#stages = stages;
    this.#first = first;
    this.#oneHot = oneHot;
    this.#cells = new Uint16Array(memory.buffer);
    this.#words = new Int32Array(memory.buffer);
  }

  #cellOf(value: number): number {
    return this.#oneHot ? 1 << value : value;
  }

  #name(row: number, inner: number): string[] {
    let rest = row;
    const place = this.#stages.indexOf(this.#first);
    return this.#stages.map(({ values, names }, index) => {
      const position = index === place ? inner : rest % values.length;
      if (index !== place) rest = Math.floor(rest / values.length);
      return names[position];
    });
  }

  check(row: number, place: number, others: number): void {
    const { values } = this.#first;
    let from = 0;
    if (this.#oneHot) {
      this.#expected[others] ??= new Int32Array(
        Uint16Array.from(values.subarray(0, values.length & ~1), (value) =>
          this.#cellOf(value ^ others),
        ).buffer,
      );
      if (agree(this.#words, place / 4, this.#expected[others], values.length >> 1))
        from = values.length & ~1;
    }
    for (let inner = from; inner < values.length; inner++) {
      const cell = this.#cells[place / 2 + inner];
      const nimSum = values[inner] ^ others;
      if (cell === this.#cellOf(nimSum) || this.mismatches++ >= MOST_EXAMPLES) continue;
      const walked = this.#oneHot ? 31 - Math.clz32(cell || 2 ** 16) : cell;
      this.examples.push({ position: this.#name(row, inner), walked, nimSum });
    }
  }
}
