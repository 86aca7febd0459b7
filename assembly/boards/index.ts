// A board is computed in bands of rows, each from left to right, a tile of columns at a time.
//
// A tile needs only what lies above it and to its left. So a thread can work on a band as soon as the
// thread with the band above is one tile ahead. A slice's blocks are bands. `gather` goes as far as it
// can without a long wait, which is mostly to the end, and `finish` does any rest. A band remembers
// how far it has come, so gathering it again does no harm.

import { shared } from "../job";
import { raysTile } from "./rays";
import { Board, LOSING_BITS, ONE_HOT_8, ONE_HOT_16, VALUES_16 } from "./state";
import { stepOutcomesRow } from "./stepOutcomes";
import { stepsRow } from "./steps";

/** About two milliseconds. */
const SPINS = 1 << 22;

function awaitColumns(progress: usize, columns: u32): bool {
  for (let spins = 0; spins < SPINS; spins++)
    if (atomic.load<u32>(progress) >= columns) return true;
  return false;
}

/** Returns the OR of the values, where they may need over a byte. */
function computeTile(board: Board, top: u32, bottom: u32, left: u32, right: u32): u32 {
  const form = board.form;
  if (form === VALUES_16) return raysTile<u16>(board, top, bottom, left, right);
  if (form > VALUES_16) return raysTile<u32>(board, top, bottom, left, right);
  for (let row = top; row < bottom; row++) {
    if (form === ONE_HOT_8) stepsRow<u8>(board, row, left, right);
    else if (form === ONE_HOT_16) stepsRow<u16>(board, row, left, right);
    else if (form === LOSING_BITS) stepOutcomesRow(board, row, left, right);
  }
  return 0;
}

export function boardGather(band: u32, _known: u32): void {
  const board = changetype<Board>(shared);
  const progress = board.progress + 64 * band;
  const top = board.firstRow + band * board.band;
  const bottom = min(top + board.band, board.rowsEnd);
  let left = load<u32>(progress);
  while (left < board.columnsEnd) {
    const right = min(left + board.tile, board.width);
    if (band > 0 && !awaitColumns(progress - 64, right)) return;
    store<u32>(progress, load<u32>(progress, 4) | computeTile(board, top, bottom, left, right), 4);
    atomic.store<u32>(progress, right);
    left = right;
  }
}

export function boardFinish(band: u32, known: u32): u32 {
  boardGather(band, known);
  return band + 1;
}
