// Some finished heaps of a table, and the ways to cut and read them.

import type { Cells } from "./cells.js";
import type { Reading } from "./job.js";
import type { Table } from "./table.js";
import { createValues, type ValuesView } from "./values.js";

/** Some finished heaps, maybe none. They lie in WebAssembly memory only until the next span. */
export interface Span {
  readonly cells: Cells;
  readonly table: Table;
  /** The span's first heap. */
  readonly heap: number;
  /** The heaps of `cells` that have the same values. */
  readonly from: number;
  readonly to: number;
  /** How many heaps in a row each cell stands for. */
  readonly stretch: number;
  /** How many times all of those stand, end to end. */
  readonly repeats: number;
  /** How many of the job's heaps are done with, counting from heap 0. */
  readonly done: number;
  readonly notes: readonly string[];
}

/** The heaps from `first` to `end` of an unstretched span: a part of its cells, all of them, and a part. */
export function* between(span: Span, first: number, end: number): Generator<Span> {
  const tile = span.to - span.from;
  for (let heap = first, { notes } = span; heap < end; notes = []) {
    const from = span.from + ((heap - span.heap) % tile);
    const length = Math.min(span.to - from, end - heap);
    const repeats = length === tile ? (end - heap - ((end - heap) % tile)) / tile : 1;
    const done = heap + length * repeats;
    yield { ...span, heap, from, to: from + length, repeats, done, notes };
    heap = done;
  }
}

/** A span as pieces that each stand once, and are short enough to copy and format without a pause. */
export function* pieces(span: Span): Generator<Span> {
  let { heap, notes } = span;
  if (span.from === span.to) yield span;
  const { pieceHeaps } = span.cells;
  const step = Math.max(Math.floor(pieceHeaps / span.stretch), 1);
  for (let repeat = 0; repeat < span.repeats; repeat++) {
    for (let from = span.from; from < span.to; from += step) {
      const to = Math.min(from + step, span.to);
      for (let left = span.stretch; left > 0; left -= pieceHeaps) {
        const stretch = Math.min(left, pieceHeaps);
        const done = heap + (to - from) * stretch;
        yield { ...span, heap, from, to, stretch, repeats: 1, done, notes };
        heap = done;
        notes = [];
      }
    }
  }
}

/** The values of a piece, which may lie in WebAssembly memory. */
export function valuesOf({ cells, from, to, stretch }: Span): ValuesView {
  const values = cells.values(from, to);
  if (stretch === 1) return values;
  const expanded = createValues(values.BYTES_PER_ELEMENT, values.length * stretch);
  for (let index = 0, at = 0; index < values.length; index++)
    for (const value = values[index], end = at + stretch; at < end; at++) expanded[at] = value;
  return expanded;
}

/** The losing heaps of a piece. */
export function losingOf({ cells, heap, from, to, stretch }: Span): Float64Array<ArrayBuffer> {
  if (stretch === 1) return cells.losing(from, to, heap - from);
  const places = cells.losing(from, to, -from);
  const heaps = new Float64Array(places.length * stretch);
  for (let index = 0, at = 0; index < places.length; index++)
    for (let step = 0; step < stretch; step++) heaps[at++] = heap + places[index] * stretch + step;
  return heaps;
}

/** The values of a piece, or for outcomes 0 where a heap loses and 1 elsewhere. */
export function readingsOf(piece: Span, reading: Reading): ValuesView {
  if (reading === "values") return valuesOf(piece);
  const outcomes = new Uint8Array((piece.to - piece.from) * piece.stretch).fill(1);
  for (const heap of losingOf(piece)) outcomes[heap - piece.heap] = 0;
  return outcomes;
}
