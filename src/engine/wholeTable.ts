// A table that keeps every heap in its cells, where its kernel reads and writes them.

import type { Work } from "../base/work.js";
import { Cells } from "./cells.js";
import { driveTable, type Engine } from "./driver.js";
import { Arena, type KernelInstance } from "./instance.js";
import type { Job } from "./job.js";
import type { Span } from "./span.js";
import type { Table } from "./table.js";
import type { ValuesView } from "./values.js";

/** Computes for a few milliseconds. Returns the next heap, and whether its value lacks room. */
export type Extender = () => { readonly done: number; readonly isFull: boolean };

/** Lays a kernel out after the cells, to go on from heap `done`. It is done again whenever the cells widen. */
export type LayOut = (cells: Cells, arena: Arena, done: number) => Extender;

export class InMemoryTable implements Table {
  readonly cells: Cells;
  done = 0;
  readonly period = 0;
  readonly notes: string[] = [];

  readonly #layOut: LayOut;
  #extender: Extender | undefined;
  /** Cells widen only once the heaps before are handed on. */
  #isFull = false;

  constructor(instance: KernelInstance, count: number, layOut: LayOut) {
    this.cells = new Cells(instance, 8);
    this.cells.grow(count);
    this.#layOut = layOut;
  }

  async extend(): Promise<void> {
    const { cells } = this;
    if (this.#isFull) cells.raiseLimit(this.done);
    if (this.#isFull || !this.#extender)
      this.#extender = this.#layOut(cells, new Arena(cells.instance, cells.end), this.done);
    const { done, isFull } = this.#extender();
    this.done = Math.max(done, this.done);
    this.#isFull = isFull;
  }

  adopt(values: ValuesView): void {
    this.cells.put(this.done, values);
    this.done += values.length;
    this.#extender = undefined;
  }
}

const SLICE_MS = 8;

/** For a kernel that gives one value at a time, from heap `first` to `count`. */
export function heapByHeap(
  cells: Cells,
  first: number,
  count: number,
  valueAt: (heap: number) => number,
): Extender {
  const values = cells.values(0, count);
  let done = first;
  let step = 1;
  return () => {
    const started = performance.now();
    const end = Math.min(done + step, count);
    for (; done < end; done++) {
      const value = valueAt(done);
      if (value >= cells.valueLimit) return { done, isFull: true };
      values[done] = value;
    }
    step = performance.now() - started < SLICE_MS / 2 ? Math.min(2 * step, 1024) : 1;
    return { done, isFull: false };
  };
}

/** The same, for work that pauses within a heap. */
export function heapByHeapWithPauses(
  cells: Cells,
  first: number,
  count: number,
  workOn: (heap: number) => Work<number>,
): Extender {
  const values = cells.values(0, count);
  let done = first;
  let work: Work<number> | undefined;
  return () => {
    const deadline = performance.now() + SLICE_MS;
    while (done < count && performance.now() < deadline) {
      work ??= workOn(done);
      const next = work.next();
      if (!next.done) continue;
      work = undefined;
      if (next.value >= cells.valueLimit) return { done, isFull: true };
      values[done++] = next.value;
    }
    return { done, isFull: false };
  };
}

export function wholeSpans(
  job: Job,
  engine: Engine,
  layOut: LayOut,
  keptHeaps = job.to,
): AsyncGenerator<Span> {
  return driveTable(
    job,
    engine,
    keptHeaps,
    (instance) => new InMemoryTable(instance, job.to, layOut),
  );
}

/** Outcomes, as the values 0 and 1. `loses` is asked about each heap in order, and may look at those before. */
export function outcomeSpans(
  job: Job,
  engine: Engine,
  loses: (heap: number, earlier: ValuesView) => boolean,
): AsyncGenerator<Span> {
  return wholeSpans(job, engine, (cells) => {
    const earlier = cells.values(0, job.to);
    return heapByHeap(cells, 0, job.to, (heap) => Number(!loses(heap, earlier)));
  });
}
