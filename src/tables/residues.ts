// Counts a span's losing heaps by their remainders, in a time that its repeats do not add to.

import type { Span } from "../engine/span.js";

/** The counts of all the heaps that lie 0, 1, ... `times` - 1 steps after the counted ones. */
function shiftedCopies(counts: Float64Array, step: number, times: number): Float64Array {
  const { length } = counts;
  const next = (residue: number): number => (residue + step) % length;
  const copies = new Float64Array(length);
  for (let first = 0, visited = 0; visited < length; first++) {
    const cycle = [first];
    for (let residue = next(first); residue !== first; residue = next(residue)) cycle.push(residue);
    visited += cycle.length;
    const rest = times % cycle.length;
    const before = (place: number): number => counts[cycle[(place + cycle.length) % cycle.length]];
    let sum = ((times - rest) / cycle.length) * cycle.reduce((all, at) => all + counts[at], 0);
    for (let back = 1; back <= rest; back++) sum += before(-back);
    for (let place = 0; place < cycle.length; place++) {
      sum += before(place) - before(place - rest);
      copies[cycle[place]] = sum;
    }
  }
  return copies;
}

/** So many cells' losing heaps are listed at once. */
const LISTED_CELLS = 2 ** 20;

/** Counts the first heap of each losing cell, the first time that it stands. */
function addCells(counts: Float64Array, { cells, heap, from, to, stretch }: Span): void {
  const { length } = counts;
  const step = stretch % length;
  const start = heap % length;
  if (cells.bits === 1) {
    for (let first = from; first < to; first += LISTED_CELLS)
      for (const place of cells.losing(first, Math.min(first + LISTED_CELLS, to), -from))
        counts[(start + place * step) % length]++;
    return;
  }
  const values = cells.values(from, to);
  for (let index = 0, residue = start; index < values.length; index++) {
    if (values[index] === 0) counts[residue]++;
    residue += step;
    if (residue >= length) residue -= length;
  }
}

export function addResidues(residues: Float64Array, span: Span): void {
  const { from, to, stretch, repeats } = span;
  const { length } = residues;
  const standsOnce = stretch * repeats === 1;
  const counts = standsOnce ? residues : new Float64Array(length);
  addCells(counts, span);
  if (standsOnce) return;
  const once = shiftedCopies(counts, 1, stretch);
  const all = shiftedCopies(once, ((to - from) * stretch) % length, repeats);
  for (let residue = 0; residue < length; residue++) residues[residue] += all[residue];
}
