// The losing positions under rays, one of which takes any amount from the last heap.
//
// No line holds two losing positions, so a line needs one bit, and a row has at most one losing cell.
// It is the first whose lines are all clear, and none of whose steps loses. The lines of a row's cells
// are consecutive bits, so 128 cells are tried at once, as in stepOutcomes.ts. The ring holds each
// row's losing column as a u32, or all ones.
//
// A line's other cells win, before its losing position as well as after. So a symmetric game may mark
// the lines of every order of a position's heaps at once, and look only at positions that ascend.

import { scratch, shared } from "../job";
import { Board, firstMovable, fitsRow, Ray, rowAt, rowPart, rowsBack, Vector } from "./state";

const NONE = u32.MAX_VALUE;
const XY = 1;
const YZ = 2;
const XZ = 4;
/** A source is its factor in every lane, its address, and the line of column 0. */
const SOURCE_BYTES = 32;

function isTaken(board: Board, line: u32): bool {
  return ((load<u8>(board.lines + (line >> 3)) >> u8(line & 7)) & 1) === 1;
}

/** `unsorted` has a bit for each pair of heaps that descend. A ray that does not sort them never comes to a position that is looked at. */
function mark(board: Board, x: u32, y: u32, z: u32, unsorted: u32): void {
  store<u32>(board.ring + 4 * ((x * board.sideY + y) & (board.ringRows - 1)), z);
  for (let at = board.rays; at < board.raysEnd; at += offsetof<Ray>()) {
    const ray = changetype<Ray>(at);
    if (unsorted & ~ray.sorts) continue;
    const line = inline.always(rowPart(ray, x, y)) + z;
    const byte = board.lines + (line >> 3);
    store<u8>(byte, load<u8>(byte) | (1 << u8(line & 7)));
  }
}

function widenTaken(board: Board): void {
  for (let at = board.rays; at < board.raysEnd; at += offsetof<Ray>()) {
    const ray = changetype<Ray>(at);
    while (isTaken(board, ray.takenTo)) ray.takenTo++;
    while (isTaken(board, ray.takenFrom - 1)) ray.takenFrom--;
  }
}

/** The first column from z on that lies in no ray's stretch of taken lines. On two heaps, this spares nearly all the search. */
function pastTaken(board: Board, first: u32): u32 {
  let z = first;
  let before = NONE;
  while (z !== before) {
    before = z;
    let source = scratch;
    for (let at = board.rays; at < board.raysEnd; at += offsetof<Ray>()) {
      const ray = changetype<Ray>(at);
      const line = load<u32>(source, 20) + z;
      if (line >= ray.takenFrom && line < ray.takenTo) z += ray.takenTo - line;
      source += SOURCE_BYTES;
    }
  }
  return z;
}

function listSources(board: Board, x: u32, y: u32): usize {
  let end = scratch;
  for (let at = board.rays; at < board.raysEnd; at += offsetof<Ray>()) {
    const line = inline.always(rowPart(changetype<Ray>(at), x, y));
    const back = -i32(line);
    v128.store(end, i16x8.splat(i16(1) << i16(back & 7)));
    store<usize>(end, board.lines - (back >> 3) - 1, 16);
    store<u32>(end, line, 20);
    end += SOURCE_BYTES;
  }
  return end;
}

/** How many vectors of columns this call has tried. */
let work: u32 = 0;

/** The first column from `first` on whose lines are all clear, or one past the board. */
function firstClear(board: Board, first: u32, end: usize): u32 {
  let z = first;
  while (z < board.width) {
    if (board.sideY === 1) z = pastTaken(board, z);
    work++;
    let ofEven = i8x16.splat(0);
    let ofOdd = ofEven;
    for (let entry = scratch; entry < end; entry += SOURCE_BYTES) {
      const source = load<usize>(entry, 16) + (z >> 3);
      ofEven = v128.or(ofEven, i16x8.mul(v128.load(source), v128.load(entry)));
      ofOdd = v128.or(ofOdd, i16x8.mul(v128.load(source, 1), v128.load(entry)));
    }
    const taken = v128.or(i16x8.shr_u(ofEven, 8), i16x8.shl(i16x8.shr_u(ofOdd, 8), 8));
    const low = ~i64x2.extract_lane(taken, 0) & (i64(-1) << (z & 7));
    const high = ~i64x2.extract_lane(taken, 1);
    z &= ~7;
    if ((low | high) !== 0) return z + u32(low !== 0 ? ctz(low) : 64 + ctz(high));
    z += 128;
  }
  return z;
}

function hasLosingStep(board: Board, x: u32, y: u32, z: u32): bool {
  for (let at = board.vectors; at < board.stepsEnd; at += offsetof<Vector>()) {
    const step = changetype<Vector>(at);
    if (i32(z) < step.z || !fitsRow(board, step, x, y)) continue;
    if (load<u32>(rowAt(board, x * board.sideY + y - rowsBack(board, step))) === z - step.z)
      return true;
  }
  return false;
}

function solveRow(board: Board, x: u32, y: u32): void {
  const isSymmetric = board.isSymmetric === 1;
  const first = max(firstMovable(board, x, y), isSymmetric ? y : 0);
  const end = listSources(board, x, y);
  let z = firstClear(board, first, end);
  while (z < board.width && hasLosingStep(board, x, y, z)) z = firstClear(board, z + 1, end);
  if (z >= board.width) return;
  mark(board, x, y, z, 0);
  if (board.sideY === 1) widenTaken(board);
  if (!isSymmetric) return;
  // Where two heaps are equal, the same position is also marked with fewer bits.
  mark(board, x, z, y, YZ);
  mark(board, y, x, z, XY);
  mark(board, y, z, x, YZ | XZ);
  mark(board, z, x, y, XY | XZ);
  mark(board, z, y, x, XY | YZ | XZ);
}

/** Solves the rows from `from` on, and returns where it stopped: at `to`, or after a few milliseconds. */
export function rayOutcomes(from: u32, to: u32): u32 {
  const board = changetype<Board>(shared);
  let x = from / board.sideY;
  let y = from % board.sideY;
  work = 0;
  let row = from;
  for (; row < to && work < 1 << 19; row++) {
    const found = board.ring + 4 * (row & (board.ringRows - 1));
    if (board.isSymmetric === 0) store<u32>(found, NONE);
    if (load<u32>(found) === NONE && (board.isSymmetric === 0 || y >= x)) solveRow(board, x, y);
    if (++y < board.sideY) continue;
    x++;
    y = 0;
  }
  return row;
}

/** How many of so many rows have their losing column below `width`. */
export function countFound(found: usize, rows: u32, width: u32): u32 {
  let count: u32 = 0;
  for (let row: u32 = 0; row < rows; row++) count += u32(load<u32>(found + 4 * row) < width);
  return count;
}
