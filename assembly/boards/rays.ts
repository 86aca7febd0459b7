// The values of a tile under rays, and any steps.
//
// Each line of each ray has a bitset of the values on it so far. A cell's value is the first bit that
// is clear in all of its lines, which is sought 256 bits at a time. A line starts with 16 bytes that
// say how much of it is known to be all ones, and the search starts past the longest such part. The
// values of a cell's steps are put in a spare line for a moment.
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

export const RAYS_BAND: u32 = 64;
export const RAYS_TILE: u32 = 256;

// A thread's scratch has a record for each row of the band and each column of the tile, and then the
// spare line. The address of a cell's line is the sum of its row's entry and its column's.
const CELLS = 0;
const X = 4;
const Y = 8;
const MOVABLE = 12;
const LINES = 16;
const HEAD = 16;

function recordBytes(board: Board): u32 {
  return LINES + 16 + 4 * (u32(board.raysEnd - board.rays) / offsetof<Ray>());
}

/** `index` counts in bytes, four to a line. */
function lineOf(row: usize, column: usize, index: u32): usize {
  return load<usize>(row + index, LINES) + load<usize>(column + index, LINES);
}

/** The first byte from `from` on that three lines do not fill between them. */
function firstGap(a: usize, b: usize, c: usize, from: u32): u32 {
  const ones = i8x16.splat(-1);
  let at = from - 32;
  let full: u32 = 0;
  do {
    at += 32;
    const first = a + at;
    const second = b + at;
    const third = c + at;
    const low = v128.or(
      v128.or(v128.load(first, HEAD), v128.load(second, HEAD)),
      v128.load(third, HEAD),
    );
    const high = v128.or(
      v128.or(v128.load(first, HEAD + 16), v128.load(second, HEAD + 16)),
      v128.load(third, HEAD + 16),
    );
    full = i8x16.bitmask(i8x16.eq(low, ones)) | (i8x16.bitmask(i8x16.eq(high, ones)) << 16);
  } while (full === u32.MAX_VALUE);
  return at + ctz(~full);
}

/** For a cell with more than three lines: the first clear bit from this byte on, a word at a time. */
function firstClear(row: usize, column: usize, end: u32, from: u32): u32 {
  const a = lineOf(row, column, 0);
  const b = lineOf(row, column, 4);
  const c = lineOf(row, column, 8);
  let at = from;
  let seen = u64.MAX_VALUE;
  for (; seen === u64.MAX_VALUE; at += 8) {
    seen = load<u64>(a + at, HEAD) | load<u64>(b + at, HEAD) | load<u64>(c + at, HEAD);
    if (seen === u64.MAX_VALUE) at = inline.always(firstGap(a, b, c, at)) - 8;
    else
      for (let index: u32 = 12; index < end; index += 4)
        seen |= load<u64>(inline.always(lineOf(row, column, index)) + at, HEAD);
  }
  return 8 * (at - 8) + u32(ctz(~seen));
}

function enter(line: usize, value: u32): void {
  const byte = line + (value >> 3);
  store<u8>(byte, load<u8>(byte, HEAD) | (1 << u8(value & 7)), HEAD);
}

function noteFullParts(row: usize, column: usize, own: u32): void {
  for (let index: u32 = 0; index < own; index += 4) {
    const line = lineOf(row, column, index);
    let full = load<u32>(line);
    while (!v128.any_true(v128.not(v128.load(line + full, HEAD)))) full += 16;
    store<u32>(line, full);
  }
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
    const byte = spare + HEAD + (value >> 3);
    store<u8>(byte, bit * (load<u8>(byte) | (1 << u8(value & 7))));
  }
}

/** After a record's own lines comes the spare one, as often as is needed to make three. */
function describeRows(board: Board, top: u32, bottom: u32, spare: usize): void {
  for (let row = top; row < bottom; row++) {
    let record = scratch + (row - top) * recordBytes(board);
    const x = row / board.sideY;
    const y = row % board.sideY;
    store<usize>(record, rowAt(board, row), CELLS);
    store<u32>(record, x, X);
    store<u32>(record, y, Y);
    store<u32>(record, firstMovable(board, x, y), MOVABLE);
    for (let ray = board.rays; ray < board.raysEnd; ray += offsetof<Ray>(), record += 4)
      store<usize>(
        record,
        board.lines + rowPart(changetype<Ray>(ray), x, y) * board.lineBytes,
        LINES,
      );
    v128.store(record, i32x4.splat(i32(spare)), LINES);
  }
}

/** On a symmetric board, a column's cells are the row of that number. */
function describeColumns(board: Board, left: u32, right: u32): void {
  for (let z = left; z < right; z++) {
    let record = scratch + (RAYS_BAND + z - left) * recordBytes(board);
    store<usize>(record, board.ring + z * board.rowBytes, CELLS);
    for (let ray = board.rays; ray < board.raysEnd; ray += offsetof<Ray>(), record += 4)
      store<u32>(record, columnPart(changetype<Ray>(ray), z) * board.lineBytes, LINES);
    v128.store(record, i32x4.splat(0), LINES);
  }
}

/** The value of a cell that has exactly three lines, and no step. */
function valueOnThree(row: usize, column: usize): u32 {
  const a = inline.always(lineOf(row, column, 0));
  const b = inline.always(lineOf(row, column, 4));
  const c = inline.always(lineOf(row, column, 8));
  const at = inline.always(firstGap(a, b, c, max(max(load<u32>(a), load<u32>(b)), load<u32>(c))));
  const first: u32 = load<u8>(a + at, HEAD);
  const second: u32 = load<u8>(b + at, HEAD);
  const third: u32 = load<u8>(c + at, HEAD);
  const seen = first | second | third;
  const bit = ~seen & (seen + 1);
  store<u8>(a + at, first | bit, HEAD);
  store<u8>(b + at, second | bit, HEAD);
  store<u8>(c + at, third | bit, HEAD);
  return 8 * at + ctz(bit);
}

function valueOnAny<T>(board: Board, row: usize, column: usize, z: u32, spare: usize): u32 {
  const own = recordBytes(board) - LINES - 16;
  let from: u32 = 0;
  for (let index: u32 = 0; index < own; index += 4)
    from = max(from, load<u32>(lineOf(row, column, index)));
  markSteps<T>(board, row, spare, z, 1);
  const value = z < load<u32>(row, MOVABLE) ? 1 : firstClear(row, column, own + 4, from);
  markSteps<T>(board, row, spare, z, 0);
  for (let index: u32 = 0; index < own; index += 4) enter(lineOf(row, column, index), value);
  return value;
}

/** Returns the OR of the values. */
export function raysTile<T>(board: Board, top: u32, bottom: u32, left: u32, right: u32): u32 {
  const isSymmetric = board.isSymmetric === 1;
  const stride = recordBytes(board);
  const own = stride - LINES - 16;
  const spare = scratch + (RAYS_BAND + RAYS_TILE) * stride;
  const isOnThree = own === 12 && board.stepsEnd === board.vectors && board.endValue === 0;
  let all: u32 = 0;
  if (isSymmetric && right <= top) return all;
  describeRows(board, top, bottom, spare);
  describeColumns(board, left, right);
  // The antidiagonal's cell in the top row has column `reach`.
  for (let reach = left; reach < right + bottom - top - 1; reach++) {
    let x = top + (reach < right ? 0 : reach - right + 1);
    let z = reach - (x - top);
    const end = min(min(bottom, x + z - left + 1), isSymmetric ? (top + reach) / 2 + 1 : bottom);
    let row = scratch + (x - top) * stride;
    let column = scratch + (RAYS_BAND + z - left) * stride;
    if (x < end) noteFullParts(row, column, own);
    for (; x < end; x++, z--, row += stride, column -= stride) {
      const value = isOnThree
        ? inline.always(valueOnThree(row, column))
        : valueOnAny<T>(board, row, column, z, spare);
      assert(u32(value / 8 + HEAD + 48) <= board.lineBytes);
      store<T>(load<usize>(row, CELLS) + z * sizeof<T>(), value);
      if (isSymmetric) store<T>(load<usize>(column, CELLS) + x * sizeof<T>(), value);
      all |= value;
    }
  }
  return all;
}
