// Fills the blocks of a grid of values.

import { inStretches } from "../job.js";
import { blockOf, type Scene } from "./scene.js";

const ROWS_IN_A_STRETCH = 16;

/** The grid has so many cells to a row, and its last row may be short. */
export function leastValues(
  values: ArrayLike<number>,
  columns: number,
): Pick<Scene, "fill" | "merging"> {
  return {
    merging: "the least, so that none that loses is hidden",
    fill(blocks, x, y, stop) {
      function fillRows(first: number, end: number): void {
        for (let row = y.from + first; row < y.from + end; row++) {
          const line = (blockOf(y, row) as number) * x.blocks;
          const last = Math.min(x.to, values.length - row * columns);
          for (let column = x.from; column < last; column++) {
            const block = line + Math.floor((column - x.from) / x.cellsInBlock);
            const value = values[row * columns + column];
            if (!(blocks[block] <= value)) blocks[block] = value;
          }
        }
      }
      return inStretches(y.to - y.from, ROWS_IN_A_STRETCH, fillRows, stop);
    },
  };
}
