// How many choices of heaps that add up to a total have nim-sum 0, by a table over totals and nim-sums.

import { tooBig } from "../base/errors.js";
import type { Work } from "../base/work.js";
import { type Counts, reducedCounts } from "./counting.js";

export interface TotalChoice {
  readonly total: number;
  /** The least heap, and the one to stop before, which is at most the total plus 1. */
  readonly from: number;
  readonly to: number;
  /** Undefined for any number, of which none is empty. */
  readonly heaps: number | undefined;
  readonly unordered: boolean;
  readonly distinct: boolean;
  readonly modulus: bigint | undefined;
}

const MOST_CELLS = 2 ** 24;
/** About a minute. */
const MOST_STEPS = 2 ** 31;

/** Cell (size, total, nim-sum) counts the choices of that many heaps. Where no size matters, all have size 0. */
class ChoiceTable {
  readonly cells: bigint[];

  readonly #choice: TotalChoice;
  readonly #sums: number;
  readonly #grows: number;

  constructor(choice: TotalChoice, sizes: number, sums: number) {
    this.#choice = choice;
    this.#sums = sums;
    this.#grows = Number(sizes > 1);
    this.cells = new Array<bigint>(sizes * (choice.total + 1) * sums).fill(0n);
    this.cells[0] = 1n;
  }

  rowOf(size: number, total: number): number {
    return (size * (this.#choice.total + 1) + total) * this.#sums;
  }

  /** Counts the choices that end in this heap. */
  add(size: number, total: number, heap: number, value: number): void {
    const { cells } = this;
    const { modulus } = this.#choice;
    const source = this.rowOf(size - this.#grows, total - heap);
    const target = this.rowOf(size, total);
    for (let sum = 0; sum < this.#sums; sum++) {
      if (cells[source + sum] === 0n) continue;
      const count = cells[target + (sum ^ value)] + cells[source + sum];
      cells[target + (sum ^ value)] = modulus && count >= modulus ? count - modulus : count;
    }
  }
}

/** The most heaps that need telling apart: distinct heaps can stand in as many orders as their number allows. */
function mostSize({ heaps, total, distinct, unordered }: TotalChoice): number {
  return heaps ?? (distinct && !unordered ? Math.ceil(Math.sqrt(2 * total)) : 0);
}

/** `sums` is a power of two above every value. */
export function checkTotal(choice: TotalChoice, sums = 1): void {
  const cells = (mostSize(choice) + 1) * (choice.total + 1) * sums;
  if (cells > MOST_CELLS || (cells * (choice.to - choice.from)) / 2 > MOST_STEPS)
    throw tooBig(
      "A count with a total keeps up to 2^24 figures, one for each number of heaps, total and nim-sum, and takes up to 2^31 steps. Choose a smaller total.",
      "total",
    );
}

/** `values` are those of the heaps from 0. */
export function* countWithTotal(values: ArrayLike<number>, choice: TotalChoice): Work<Counts> {
  const { total, from, to, heaps, unordered, distinct, modulus } = choice;
  let sums = 1;
  for (let heap = from; heap < to; heap++) while (values[heap] >= sums) sums *= 2;
  checkTotal(choice, sums);
  const most = mostSize(choice);
  const table = new ChoiceTable(choice, most + 1, sums);
  const sizes = most === 0 ? [0] : Array.from({ length: most }, (_, index) => index + 1);
  if (heaps === 0) sizes.pop();
  if (unordered || distinct) {
    // Heaps are added in order of size. Going down, a cell that already has this heap is never read.
    for (let heap = from; heap < to; heap++) {
      for (const size of distinct ? sizes.toReversed() : sizes) {
        for (let step = heap; step <= total; step++) {
          table.add(size, distinct ? total + heap - step : step, heap, values[heap]);
          if (step % 64 === 0) yield { done: heap, total: to };
        }
      }
    }
  } else {
    for (const size of sizes) {
      for (let reached = 0; reached <= total; reached++) {
        for (let heap = from; heap < Math.min(to, reached + 1); heap++)
          table.add(size, reached, heap, values[heap]);
        yield { done: table.rowOf(size, reached), total: table.cells.length };
      }
    }
  }
  let losing = 0n;
  let all = 0n;
  let orders = 1n;
  for (let size = 0; size <= most; size++) {
    if (distinct && !unordered) orders *= BigInt(size || 1);
    if (size !== (heaps ?? size)) continue;
    const row = table.cells.slice(table.rowOf(size, total), table.rowOf(size, total) + sums);
    losing += orders * row[0];
    all += orders * row.reduce((sum, count) => sum + count);
  }
  return reducedCounts(losing, all, modulus);
}
