// The statistics of a table, kept as its spans go by.

import { MOST_TALLIED } from "../engine/cells.js";
import type { Span } from "../engine/span.js";
import type { ValuesView } from "../engine/values.js";
import type { SparseSpace } from "../game/solver.js";
import type { Pattern } from "../patterns/pattern.js";
import { PatternTable } from "../patterns/table.js";
import { addResidues } from "./residues.js";

/** The first heap that has a value. */
export interface FirstHeap {
  readonly value: number;
  readonly heap: number;
}

/** A game that splits heaps also has the fields of its sparse space. */
export interface Totals extends Partial<SparseSpace> {
  readonly count: number;
  /** The greatest value; 0 for an empty table. */
  readonly max: number;
  readonly sum: bigint;
  /** How many heaps lose. */
  readonly zeros: number;
  /** How many heaps have each value, from 0 to `max`; where values grow with the heap, to 65,535 at most. */
  readonly histogram: number[];
  /** Only if the histogram ends before `max`: how many heaps have a value past its end. */
  readonly unlisted?: number;
  /** The first heap of each of those values, or -1 if it has none. */
  readonly firstHeaps: number[];
  /** With `mod`: how many losing heaps leave each remainder. */
  readonly residues?: number[];
}

/** Values that grow with the heap are listed only this far. */
const MOST_LISTED_OF_ENDLESS = 2 ** 16;

function lengthened(list: number[], length: number, filler: number): number[] {
  const before = list.length;
  list.length = Math.max(before, length);
  return list.fill(filler, before);
}

export class Tally {
  readonly #histogram: number[] = [];
  readonly #firstHeaps: number[] = [];
  readonly #residues: Float64Array | undefined;
  readonly #listed: number;
  /** Of the values that are not listed. */
  #beyond = { max: 0, sum: 0n };

  constructor(mod: number | undefined, endless: boolean) {
    this.#residues = mod === undefined ? undefined : new Float64Array(mod);
    this.#listed = endless ? MOST_LISTED_OF_ENDLESS : MOST_TALLIED;
  }

  /** Counts the listed values, and adds the others to the sum. */
  #countWide(values: ValuesView): number[] {
    const counts: number[] = [];
    let { max } = this.#beyond;
    let sum = 0;
    for (let index = 0; index < values.length; index++) {
      const value = values[index];
      if (value >= this.#listed) {
        max = Math.max(max, value);
        sum += value;
        continue;
      }
      while (counts.length <= value) counts.push(0);
      counts[value]++;
    }
    this.#beyond = { max, sum: this.#beyond.sum + BigInt(sum) };
    return counts;
  }

  /** Counts the next span, and adds the values that are new in it to `records`. */
  add(span: Span, records?: FirstHeap[]): void {
    const { cells, heap, from, to, stretch, repeats } = span;
    const counts =
      cells.valueLimit > this.#listed
        ? this.#countWide(cells.values(from, to))
        : cells.histogram(from, to);
    const histogram = lengthened(this.#histogram, counts.length, 0);
    for (let value = 0; value < counts.length; value++)
      histogram[value] += counts[value] * stretch * repeats;
    if (this.#residues) addResidues(this.#residues, span);
    if (cells.bits === 1) return;
    const firstHeaps = lengthened(this.#firstHeaps, counts.length, -1);
    const fresh: number[] = [];
    for (let value = 0; value < counts.length; value++)
      if (counts[value] > 0 && firstHeaps[value] < 0) fresh.push(value);
    if (fresh.length === 0) return;
    const values = cells.values(from, to);
    let left = fresh.length;
    for (let index = cells.firstAtLeast(from, to, fresh[0]); left > 0; index++) {
      const value = values[index];
      if (value < fresh[0]) index += cells.firstAtLeast(from + index, to, fresh[0]) - 1;
      if (firstHeaps[value] !== -1) continue;
      firstHeaps[value] = heap + index * stretch;
      records?.push({ value, heap: firstHeaps[value] });
      left--;
    }
  }

  totals(count: number): Totals {
    const histogram = this.#histogram;
    const unlisted = count - histogram.reduce((all, heaps) => all + heaps, 0);
    return {
      count,
      max: Math.max(histogram.length - 1, this.#beyond.max),
      sum: histogram.reduce(
        (sum, heaps, value) => sum + BigInt(heaps) * BigInt(value),
        this.#beyond.sum,
      ),
      zeros: histogram[0] ?? 0,
      ...(this.#beyond.max > 0 && { unlisted }),
      histogram,
      firstHeaps: this.#firstHeaps,
      ...(this.#residues && { residues: Array.from(this.#residues) }),
    };
  }
}

/** The statistics of the heaps from `from` to `to`, at the cost of the pattern and not of the heaps. */
export function totalsOfPattern(pattern: Pattern, from: number, to: number): Totals {
  const table = new PatternTable(pattern);
  const tally = table.tally(BigInt(from), BigInt(to));
  const firstHeaps = tally.map((count, value) => {
    const [first = -1] =
      count > 0n ? table.heapsWhere(BigInt(from), to, (each) => each === value) : [];
    return Number(first);
  });
  return {
    count: to - from,
    max: Math.max(tally.length - 1, 0),
    sum: tally.reduce((sum, heaps, value) => sum + heaps * BigInt(value), 0n),
    zeros: Number(tally[0] ?? 0),
    histogram: tally.map(Number),
    firstHeaps,
  };
}
