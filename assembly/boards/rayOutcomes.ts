// The losing positions under rays, one of which takes any amount from the last heap.
//
// No line holds two losing positions, so a line needs one bit, and a row has at most one losing cell.
// It is the first whose lines are all clear, and none of whose steps loses. The lines of a row's cells
// are consecutive bits, so 128 cells are tried at once, as in stepOutcomes.ts. The ring holds each
// row's losing column as a u32, or all ones.
//
// A symmetric game looks only at positions that ascend, and each that loses gives later rows their
// losing column. Those take their lines when their turn comes, so memory is visited in order.

import { scratch, shared } from "../job";
import { Board, firstMovable, fitsRow, Ray, rowAt, rowPart, rowsBack, Vector } from "./state";
import { leap, Streak, streakAt, take, widenDownwards } from "./takenLines";

const NONE = u32.MAX_VALUE;
/** The pairs of heaps, as in a ray's `sorts`. */
const XY = 1;
const YZ = 2;
const XZ = 4;
/** So many planes are mirrored at once, so that a cache line is fetched less often. */
const MIRRORED_PLANES: u32 = 8;

// The scratch has a source for each ray of the row under way: its factor in every lane, and then these.
const ADDRESS = 16;
const FIRST_LINE = 20;
const STREAK = 24;
const SOURCE_BYTES = 32;
let sourcesEnd: usize = 0;

/** How many vectors of columns this call has tried. */
let work: u32 = 0;
/** A bit for each set of pairs that some ray sorts. */
let sortable: u32 = 0;

function foundAt(board: Board, x: u32, y: u32): usize {
  return board.ring + 4 * ((x * board.sideY + y) & (board.ringRows - 1));
}

/** On a symmetric board, gives the rows (x, y) with y < x the losing columns of the rows (y, x). */
function mirrorPlane(board: Board, x: u32): void {
  const behind = x % MIRRORED_PLANES;
  const firstY: u32 = behind === 0 ? 0 : x - behind;
  const end = behind === 0 ? min(x + MIRRORED_PLANES, board.sideY) : x + 1;
  for (let y = firstY; y < x; y++) {
    for (let plane = x; plane < end; plane++)
      store<u32>(foundAt(board, plane, y), load<u32>(foundAt(board, y, plane)));
  }
}

function sortableSets(board: Board): u32 {
  let sets: u32 = 0;
  for (let at = board.rays; at < board.raysEnd; at += offsetof<Ray>()) {
    for (let pairs: u32 = 0; pairs < 8; pairs++)
      if ((pairs & ~changetype<Ray>(at).sorts) === 0) sets |= 1 << pairs;
  }
  return sets;
}

/** On a symmetric board, a line matters only if its ray comes to sort every pair of heaps that descends. */
function takeLines(board: Board, x: u32, y: u32, z: u32): void {
  const descending = (u32(x > y) * XY) | (u32(y > z) * YZ) | (u32(x > z) * XZ);
  const unsorted = descending * board.isSymmetric;
  if (((sortable >> unsorted) & 1) === 0) return;
  for (let at = board.rays; at < board.raysEnd; at += offsetof<Ray>()) {
    const ray = changetype<Ray>(at);
    if ((unsorted & ~ray.sorts) === 0) take(board, inline.always(rowPart(ray, x, y)) + z);
  }
}

/** Returns the first column from `first` on that it cannot leap over. Past the board, it lists no more. */
function listSources(board: Board, x: u32, y: u32, first: u32): u32 {
  let z = first;
  let entry = scratch;
  for (let at = board.rays; at < board.raysEnd && z < board.width; at += offsetof<Ray>()) {
    const ray = changetype<Ray>(at);
    const line = inline.always(rowPart(ray, x, y));
    const back = -i32(line);
    const streak = inline.always(streakAt(board, ray, line + first));
    if (board.sideY === 1) widenDownwards(board, streak);
    z += inline.always(leap(board, streak, line + z));
    v128.store(entry, i16x8.splat(i16(1) << i16(back & 7)));
    store<usize>(entry, board.lines - (back >> 3) - 1, ADDRESS);
    store<u32>(entry, line, FIRST_LINE);
    store<usize>(entry, changetype<usize>(streak), STREAK);
    entry += SOURCE_BYTES;
  }
  sourcesEnd = entry;
  return z;
}

function pastStreaks(board: Board, first: u32): u32 {
  let z = first;
  for (let entry = scratch; entry < sourcesEnd; entry += SOURCE_BYTES) {
    const streak = changetype<Streak>(load<usize>(entry, STREAK));
    z += inline.always(leap(board, streak, load<u32>(entry, FIRST_LINE) + z));
  }
  return z;
}

/**
 * The first column from `first` on whose lines are all clear, or one past the board. On two heaps the
 * streaks are long, and one leads to another. On three, only the first leaps are worth their cache misses.
 */
function firstClear(board: Board, first: u32): u32 {
  let z = first;
  while (z < board.width) {
    work++;
    let ofEven = i8x16.splat(0);
    let ofOdd = ofEven;
    for (let entry = scratch; entry < sourcesEnd; entry += SOURCE_BYTES) {
      const source = load<usize>(entry, ADDRESS) + (z >> 3);
      ofEven = v128.or(ofEven, i16x8.mul(v128.load(source), v128.load(entry)));
      ofOdd = v128.or(ofOdd, i16x8.mul(v128.load(source, 1), v128.load(entry)));
    }
    const taken = v128.or(i16x8.shr_u(ofEven, 8), i16x8.shl(i16x8.shr_u(ofOdd, 8), 8));
    const low = ~i64x2.extract_lane(taken, 0) & (i64(-1) << (z & 7));
    const high = ~i64x2.extract_lane(taken, 1);
    z &= ~7;
    if ((low | high) !== 0) return z + u32(low !== 0 ? ctz(low) : 64 + ctz(high));
    z += 128;
    if (board.sideY === 1) z = pastStreaks(board, z);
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
  let z = firstClear(board, listSources(board, x, y, first));
  while (z < board.width && hasLosingStep(board, x, y, z)) z = firstClear(board, z + 1);
  if (z >= board.width) return;
  store<u32>(foundAt(board, x, y), z);
  if (!isSymmetric) return;
  store<u32>(foundAt(board, x, z), y);
  store<u32>(foundAt(board, y, z), x);
}

/** Solves the rows from `from` on, and returns where it stopped: at `to`, or after a few milliseconds. */
export function rayOutcomes(from: u32, to: u32): u32 {
  const board = changetype<Board>(shared);
  let x = from / board.sideY;
  let y = from % board.sideY;
  work = 0;
  sortable = sortableSets(board);
  let row = from;
  for (; row < to && work < 1 << 19; row++) {
    const found = foundAt(board, x, y);
    if (board.isSymmetric === 0) store<u32>(found, NONE);
    else if (y === 0) mirrorPlane(board, x);
    if (load<u32>(found) === NONE && (board.isSymmetric === 0 || y >= x)) solveRow(board, x, y);
    if (load<u32>(found) !== NONE) takeLines(board, x, y, load<u32>(found));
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
