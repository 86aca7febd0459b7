// Which heaps the plot, the numbers and the raster show, and which one is chosen. The link holds both.

import { parseCount } from "grundy-wasm";
import { amend, state } from "../link.js";

export interface Sight {
  readonly from: number;
  readonly to: number;
}

const LEAST_HEAPS = 8;

/** The nearest that lies within `count`. */
export function sightOf(from: number, to: number, count: number): Sight {
  const span = Math.min(Math.max(Math.round(to - from), LEAST_HEAPS), count);
  const first = Math.min(Math.max(Math.round(from), 0), count - span);
  return { from: first, to: first + span };
}

export function sightIn(count: number): Sight {
  const { from, to } = state.value.fields.table;
  return sightOf(Number(from) || 0, Number(to) || count, count);
}

/** So many times as wide. It closes in on the chosen heap, if that is in sight. */
export function zoomed({ from, to }: Sight, factor: number, chosen: number, count: number): Sight {
  const middle = chosen >= from && chosen < to ? chosen + 0.5 : (from + to) / 2;
  const half = Math.max(factor * (to - from), LEAST_HEAPS) / 2;
  return sightOf(middle - half, middle + half, count);
}

export function look({ from, to }: Sight): void {
  amend({ from: String(from), to: String(to) });
}

/** NaN if the text is no heap that a table could have. */
function heapIn(text: string): number {
  try {
    return parseCount(text);
  } catch {
    return Number.NaN;
  }
}

export const chosenText = (): string => state.value.fields.table.heap ?? "";
export const chosenHeap = (): number => heapIn(chosenText());

/** A heap of the table is also brought into sight. */
export function choose(text: string, count: number): void {
  const heap = heapIn(text);
  const { from, to } = sightIn(count);
  amend({ heap: text });
  if (heap < from || (heap >= to && heap < count))
    look(sightOf(heap - (to - from) / 2, heap + (to - from) / 2, count));
}
