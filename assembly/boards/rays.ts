// The values of a tile under rays, and any steps.
//
// Each line of each ray has a bitset of the values on it so far, and a cell's value is the first bit
// that is clear in all of its lines. Nearly every word before that bit is full in one of the lines. So
// a line also has a summary, with a bit for each full word, and only the words that no summary has are read.
//
// Memory is in layers, each with one u64 of every line, since neighbouring lines are mostly read at the
// same word. Layer 0 says how many leading words of a line's summary are full. The summary's layers follow, and then the words'.
//
// The values of a cell's steps are put in a spare line for a moment.
//
// A tile is computed by antidiagonals. Its lines then stay in the cache, and one cell shares no line
// with the next, so the processor can overlap them.

import { scratch } from "../job";
import {
  Board,
  columnPart,
  firstMovable,
  fitsRow,
  Ray,
  rowAt,
  rowPart,
  rowsBack,
  Vector,
} from "./state";

export const RAYS_BAND: u32 = 128;
export const RAYS_TILE: u32 = 128;

// A thread's scratch has a record for each row of the band and each column of the tile, and then the
// spare line. The address of a cell's line is the sum of its row's entry and its column's.
const CELLS = 0;
const X = 4;
const Y = 8;
const MOVABLE = 12;
const LINES = 16;

function recordBytes(board: Board): u32 {
  return LINES + 4 * (u32(board.raysEnd - board.rays) / offsetof<Ray>());
}

/** `index` counts in bytes, four to a line. */
function lineOf(row: usize, column: usize, index: u32): usize {
  return load<usize>(row + index, LINES) + load<usize>(column + index, LINES);
}

/** `word` counts a line's words. */
function noteFull(line: usize, word: u32, layer: u32): void {
  const summary = line + layer * (1 + (word >> 6));
  store<u64>(summary, load<u64>(summary) | (u64(1) << word));
  while (~load<u64>(line + layer * (1 + load<u32>(line))) === 0)
    store<u32>(line, load<u32>(line) + 1);
}

function enter(line: usize, offset: u32, bit: u64, word: u32, layer: u32): void {
  const bits = load<u64>(line + offset) | bit;
  store<u64>(line + offset, bits);
  if (~bits === 0) inline.always(noteFull(line, word, layer));
}

/** Sets the bits of the values of a cell's steps in the spare line, or clears their bytes again. */
function markSteps<T>(board: Board, record: usize, spare: usize, z: u32, bit: u8): void {
  const x = load<u32>(record, X);
  const y = load<u32>(record, Y);
  for (let at = board.vectors; at < board.stepsEnd; at += offsetof<Vector>()) {
    const step = changetype<Vector>(at);
    const column = u32(z - step.z);
    if (column >= board.width || !fitsRow(board, step, x, y)) continue;
    const value: u32 = load<T>(
      rowAt(board, x * board.sideY + y - rowsBack(board, step)) + column * sizeof<T>(),
    );
    const byte = spare + (value >> 3);
    store<u8>(byte, bit * (load<u8>(byte) | (1 << u8(value & 7))));
  }
}

function describeRows(board: Board, top: u32, bottom: u32): void {
  for (let row = top; row < bottom; row++) {
    let record = scratch + (row - top) * recordBytes(board);
    const x = row / board.sideY;
    const y = row % board.sideY;
    store<usize>(record, rowAt(board, row), CELLS);
    store<u32>(record, x, X);
    store<u32>(record, y, Y);
    store<u32>(record, firstMovable(board, x, y), MOVABLE);
    for (let ray = board.rays; ray < board.raysEnd; ray += offsetof<Ray>(), record += 4)
      store<usize>(record, board.lines + rowPart(changetype<Ray>(ray), x, y) * 8, LINES);
  }
}

/** On a symmetric board, a column's cells are the row of that number. */
function describeColumns(board: Board, left: u32, right: u32): void {
  for (let z = left; z < right; z++) {
    let record = scratch + (RAYS_BAND + z - left) * recordBytes(board);
    store<usize>(record, board.ring + z * board.rowBytes, CELLS);
    for (let ray = board.rays; ray < board.raysEnd; ray += offsetof<Ray>(), record += 4)
      store<u32>(record, columnPart(changetype<Ray>(ray), z) * 8, LINES);
  }
}

/** The value of a cell that has exactly three lines, and no step. */
function valueOnThree(row: usize, column: usize, wordsAt: u32, layer: u32): u32 {
  const a = inline.always(lineOf(row, column, 0));
  const b = inline.always(lineOf(row, column, 4));
  const c = inline.always(lineOf(row, column, 8));
  // The layer of the summary that `open` is of.
  let at = max(max(load<u32>(a), load<u32>(b)), load<u32>(c));
  let open: u64 = 0;
  let word: u32 = 0;
  let offset: u32 = 0;
  let free: u64 = 0;
  do {
    while (open === 0) {
      offset = layer * ++at;
      open = ~(load<u64>(a + offset) | load<u64>(b + offset) | load<u64>(c + offset));
    }
    word = 64 * (at - 1) + u32(ctz(open));
    open &= open - 1;
    offset = wordsAt + layer * word;
    free = ~(load<u64>(a + offset) | load<u64>(b + offset) | load<u64>(c + offset));
  } while (free === 0);
  const bit = free & -free;
  inline.always(enter(a, offset, bit, word, layer));
  inline.always(enter(b, offset, bit, word, layer));
  inline.always(enter(c, offset, bit, word, layer));
  return 64 * word + u32(ctz(free));
}

/** The OR of the u64s at this offset in a cell's lines, which end at index `end`. */
function orOfLines(row: usize, column: usize, end: u32, offset: u32): u64 {
  let all: u64 = 0;
  for (let index: u32 = 0; index < end; index += 4)
    all |= load<u64>(inline.always(lineOf(row, column, index)) + offset);
  return all;
}

/** The first value that neither a cell's own lines nor the spare one has. */
function firstClear(board: Board, row: usize, column: usize, own: u32, spare: usize): u32 {
  const layer = board.layerBytes;
  const wordsAt = board.wordsAt;
  let at: u32 = 0;
  for (let index: u32 = 0; index < own; index += 4)
    at = max(at, load<u32>(inline.always(lineOf(row, column, index))));
  let word: u32 = 0;
  let free: u64 = 0;
  for (; free === 0; at++) {
    let open = ~inline.always(orOfLines(row, column, own, layer * (at + 1)));
    for (; open !== 0 && free === 0; open &= open - 1) {
      word = 64 * at + u32(ctz(open));
      const seen = inline.always(orOfLines(row, column, own, wordsAt + layer * word));
      free = ~(seen | load<u64>(spare + 8 * word));
    }
  }
  return 64 * word + u32(ctz(free));
}

function valueOnAny<T>(board: Board, row: usize, column: usize, z: u32, spare: usize): u32 {
  const own = recordBytes(board) - LINES;
  const layer = board.layerBytes;
  const wordsAt = board.wordsAt;
  markSteps<T>(board, row, spare, z, 1);
  const value =
    z < load<u32>(row, MOVABLE) ? 1 : inline.always(firstClear(board, row, column, own, spare));
  markSteps<T>(board, row, spare, z, 0);
  const word = value >> 6;
  for (let index: u32 = 0; index < own; index += 4) {
    const line = inline.always(lineOf(row, column, index));
    inline.always(enter(line, wordsAt + layer * word, u64(1) << value, word, layer));
  }
  return value;
}

/** Returns the OR of the values. */
export function raysTile<T>(board: Board, top: u32, bottom: u32, left: u32, right: u32): u32 {
  const isSymmetric = board.isSymmetric === 1;
  const stride = recordBytes(board);
  const own = stride - LINES;
  const spare = scratch + (RAYS_BAND + RAYS_TILE) * stride;
  const isOnThree = own === 12 && board.stepsEnd === board.vectors && board.endValue === 0;
  const wordsAt = board.wordsAt;
  const layer = board.layerBytes;
  let all: u32 = 0;
  if (isSymmetric && right <= top) return all;
  describeRows(board, top, bottom);
  describeColumns(board, left, right);
  // The antidiagonal's cell in the top row has column `reach`.
  for (let reach = left; reach < right + bottom - top - 1; reach++) {
    let x = top + (reach < right ? 0 : reach - right + 1);
    let z = reach - (x - top);
    const end = min(min(bottom, x + z - left + 1), isSymmetric ? (top + reach) / 2 + 1 : bottom);
    let row = scratch + (x - top) * stride;
    let column = scratch + (RAYS_BAND + z - left) * stride;
    for (; x < end; x++, z--, row += stride, column -= stride) {
      const value = isOnThree
        ? inline.always(valueOnThree(row, column, wordsAt, layer))
        : valueOnAny<T>(board, row, column, z, spare);
      store<T>(load<usize>(row, CELLS) + z * sizeof<T>(), value);
      if (isSymmetric) store<T>(load<usize>(column, CELLS) + x * sizeof<T>(), value);
      all |= value;
    }
  }
  return all;
}
