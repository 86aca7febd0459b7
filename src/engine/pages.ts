// Old heaps that live outside WebAssembly memory: in pages, or in the file that they were written to.

import { RunError } from "../base/errors.js";
import { freeMemory, yieldToEventLoop } from "../base/platform.js";
import type { Cells } from "./cells.js";
import { type Chunk, createValues, placeValues, type Values } from "./values.js";

/** Reads back the values of heaps that the driver has handed on. */
export type ReadBack = (from: number, to: number) => AsyncIterable<Chunk>;

/** Whether a later heap may move to one of those from `from` to `to`. */
export type IsNeeded = (from: number, to: number) => boolean;

export interface HeapStore {
  /** Keeps what is needed of the heaps from `from` to `to`, and drops older ones that no longer are. */
  save(cells: Cells, from: number, to: number, isNeeded: IsNeeded): void;
  /** Copies the heaps from `from` to `to` to the cells from `at` on. */
  load(cells: Cells, at: number, from: number, to: number): Promise<void>;
}

export function fileStore(readBack: ReadBack): HeapStore {
  return {
    save() {},
    async load(cells, at, first, end) {
      for await (const { from, values } of readBack(first, end))
        cells.stored(at + from - first, at + from - first + values.length).set(values);
    },
  };
}

/** Memory is taken to be full once so little is left. */
const SPARE_BYTES = 2 ** 28;

export class Pages implements HeapStore {
  /** By their first heaps. Each is as wide as the cells were when it was last written. */
  readonly #pages = new Map<number, Values>();
  readonly #first: number;
  readonly #heaps: number;

  /** The first page starts at heap `first`, and each has so many `heaps`. */
  constructor(first: number, heaps: number) {
    this.#first = first;
    this.#heaps = heaps;
  }

  /** For each page that the heaps lie in: its first heap, and the first and the end of those in it. */
  *#parts(from: number, to: number): Generator<[number, number, number]> {
    const heaps = this.#heaps;
    for (let page = from - ((from - this.#first) % heaps); page < to; page += heaps)
      yield [page, Math.max(page, from), Math.min(page + heaps, to)];
  }

  #newPage(cells: Cells, heap: number): Values {
    const cause = `Memory ran out at heap ${heap}. A table that the command writes to a bin file keeps its old heaps on disk.`;
    if (freeMemory() < SPARE_BYTES) throw new RunError(cause);
    return createValues(Math.ceil(cells.bits / 8), this.#heaps / cells.heapsPerEntry, cause);
  }

  save(cells: Cells, from: number, to: number, isNeeded: IsNeeded): void {
    const pages = this.#pages;
    const heaps = this.#heaps;
    const dropped: Values[] = [];
    for (const [page, values] of pages)
      if (!isNeeded(page, page + heaps) && pages.delete(page)) dropped.push(values);
    for (const [page, first, end] of this.#parts(from, to)) {
      if (!isNeeded(page, page + heaps)) continue;
      const values = pages.get(page) ?? dropped.pop() ?? this.#newPage(cells, first);
      const offset = (first - page) / cells.heapsPerEntry;
      pages.set(page, placeValues(values, cells.stored(first, end), offset));
    }
  }

  async load(cells: Cells, at: number, from: number, to: number): Promise<void> {
    const per = cells.heapsPerEntry;
    for (const [page, first, end] of this.#parts(from, to)) {
      const values = this.#pages.get(page) as Values;
      cells
        .stored(at + first - from, at + end - from)
        .set(values.subarray((first - page) / per, (end - page) / per));
      await yieldToEventLoop();
    }
  }
}
