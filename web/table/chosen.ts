// Which heap is chosen. The link holds it.

import { parseCount } from "grundy-wasm";
import { amend, state } from "../link.js";
import { bringIntoSight, sightFields } from "../picture/sight.js";

/** The plot, the numbers and the raster show the same heaps. */
export const HEAPS_IN_SIGHT = sightFields("").x;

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
  amend({ heap: text });
  bringIntoSight(HEAPS_IN_SIGHT, heapIn(text), count);
}
