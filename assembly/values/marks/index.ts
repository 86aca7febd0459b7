// Marks: values of a subtraction game with scattered moves and many values.
//
// Each of the block's 64 heaps has a row with a byte for each value, and an option marks its
// value there. A processor retires one such store a cycle, so only the nearer moves mark. They
// leave a few holes below the mex, and those are looked for, eight at a time, in a list of the
// other options (see options.ts). The first hole that is not found there is the mex.
// `listedShare` is the share of moves that are listed, in 256ths.
//
// Scratch:
//
//   | header | guesses: 64 u32s | tile | 64 rows | 64 lists for each band
//
// A guess is the mex over the far moves. `finish` marks the near ones, and searches on only
// if one of them hits the guess.
// Cost: about one cycle per heap and move.

import { scratch } from "../../job";
import { assertBlock, cellBits, listedShare, moveFrom, moves, valueLimit } from "../../subtraction";
import { cellAt } from "../cells";
import { fetchOptions, findEight, listOptions, MOVES_AT_ONCE, TILE_BYTES } from "./options";

export const BLOCK: u32 = 64;
/** Header: the first listed move, how many are listed, and how many bands have their lists. */
const FIRST_LISTED: usize = 0;
const LISTED: usize = 4;
const BANDS: usize = 8;
const GUESSES: usize = 64;
const TILE: usize = GUESSES + 4 * BLOCK;
const ROWS: usize = TILE + TILE_BYTES;

/** An odd number of cache lines, so that rows and lists do not compete for the same sets. */
function oddLines(bytes: u32): usize {
  return ((bytes + 63) & ~63) | 64;
}

/** A row ends in unmarked bytes, where a search stops. */
function rowBytes(): usize {
  return oddLines(valueLimit + 64);
}

/**
 * Two moves go together, since two stores to one cache line can retire together. Loads come first:
 * one that follows a store may be held until the store's address is known.
 */
function markFour<T>(rows: usize, stride: u32, a: usize, b: usize, lane: u32): void {
  const firstA = usize(load<T>(a + lane * sizeof<T>()));
  const firstB = usize(load<T>(b + lane * sizeof<T>()));
  const secondA = usize(load<T>(a + (lane + 1) * sizeof<T>()));
  const secondB = usize(load<T>(b + (lane + 1) * sizeof<T>()));
  store<u8>(rows + firstA + lane * stride, 1);
  store<u8>(rows + firstB + lane * stride, 1);
  store<u8>(rows + secondA + (lane + 1) * stride, 1);
  store<u8>(rows + secondB + (lane + 1) * stride, 1);
}

function markSixteen<T>(rows: usize, stride: u32, cells: usize, first: usize, last: usize): void {
  let move = first;
  do {
    // A move that is left over goes with itself.
    const a = cells - load<u32>(move) * sizeof<T>();
    const b = cells - load<u32>(min(move + 4, last - 4)) * sizeof<T>();
    inline.always(markFour<T>(rows, stride, a, b, 0));
    inline.always(markFour<T>(rows, stride, a, b, 2));
    inline.always(markFour<T>(rows, stride, a, b, 4));
    inline.always(markFour<T>(rows, stride, a, b, 6));
    inline.always(markFour<T>(rows, stride, a, b, 8));
    inline.always(markFour<T>(rows, stride, a, b, 10));
    inline.always(markFour<T>(rows, stride, a, b, 12));
    inline.always(markFour<T>(rows, stride, a, b, 14));
    move += 8;
  } while (move < last);
}

/** Marks the options of the heaps at `cells` by the moves from `first` to `last`. */
function markOptions<T>(cells: usize, first: usize, last: usize): void {
  fetchOptions<T>(cells, first, last);
  const stride = rowBytes();
  for (let lane: u32 = 0; lane < BLOCK; lane += 16) {
    const rows = scratch + ROWS + lane * stride;
    const from = cells + lane * sizeof<T>();
    // The usual strides are compiled in, which saves an instruction in four.
    if (stride === 320) inline.always(markSixteen<T>(rows, 320, from, first, last));
    else if (stride === 576) inline.always(markSixteen<T>(rows, 576, from, first, last));
    else inline.always(markSixteen<T>(rows, stride, from, first, last));
  }
}

/** A bit for each of the 16 bytes at `marks` that is not marked. */
function holesAt(marks: usize): u64 {
  return u32(i8x16.bitmask(i8x16.eq(v128.load(marks), i8x16.splat(0))));
}

/** The list of one band for one heap of the block. Bands are listed when first asked for. */
function listOf<T>(start: u32, lane: u32, band: u32, bandValues: u32): usize {
  const listed = load<u32>(scratch, LISTED);
  const listBytes = oddLines(listed);
  const lists = scratch + ROWS + BLOCK * rowBytes();
  for (let next = load<u32>(scratch, BANDS); next <= band; next++) {
    const first = load<u32>(scratch, FIRST_LISTED);
    const bandLists = lists + next * BLOCK * listBytes;
    listOptions<T>(
      bandLists,
      listBytes,
      scratch + TILE,
      cellAt<T>(start),
      first,
      listed,
      next * bandValues,
    );
    store<u32>(scratch, next + 1, BANDS);
  }
  return lists + (band * BLOCK + lane) * listBytes;
}

/** The least value from `from` on that a heap has neither marked nor listed, or `valueLimit`. */
function leastMissing<T>(start: u32, lane: u32, from: u32): u32 {
  const row = scratch + ROWS + lane * rowBytes();
  const listed = load<u32>(scratch, LISTED);
  const bandValues: u32 = sizeof<T>() === 1 ? 256 : 255;
  let value = from;
  while (value < valueLimit) {
    const band = value / bandValues;
    const base = band * bandValues;
    const end = min(base + bandValues, valueLimit);
    let wanted: u64 = 0;
    let count: u32 = 0;
    while (count < 8 && value < end) {
      const marks = row + value;
      let holes =
        holesAt(marks) |
        (holesAt(marks + 16) << 16) |
        (holesAt(marks + 32) << 32) |
        (holesAt(marks + 48) << 48);
      if (end - value < 64) holes &= (u64(1) << (end - value)) - 1;
      if (listed === 0 && holes !== 0) return value + u32(ctz(holes));
      for (; holes !== 0 && count < 8; holes &= holes - 1) {
        wanted |= (ctz(holes) + (value - base)) << (8 * count++);
      }
      value = min(value + u32(ctz(holes)), end);
    }
    if (count === 0) continue;
    const missing = ctz(~findEight(listOf<T>(start, lane, band, bandValues), listed, wanted));
    if (missing < count) return base + (u32(wanted >> (8 * missing)) & 255);
  }
  return valueLimit;
}

/** The first move that all the block's heaps can make and whose options are all known. */
function firstFar(start: u32, known: u32): usize {
  return min(moveFrom(start + BLOCK - known), moveFrom(start + 1));
}

function gather<T>(start: u32, known: u32): void {
  const far = firstFar(start, known);
  const last = moveFrom(start + 1);
  const listed = u32((u64((last - far) >> 2) * listedShare) >> 8) & ~31;
  const firstListed = last - 4 * listed;
  store<u32>(scratch, firstListed, FIRST_LISTED);
  store<u32>(scratch, listed, LISTED);
  store<u32>(scratch, 0, BANDS);
  memory.fill(scratch + ROWS, 0, BLOCK * rowBytes());
  for (let move = far; move < firstListed; move += 4 * MOVES_AT_ONCE) {
    markOptions<T>(cellAt<T>(start), move, min(move + 4 * MOVES_AT_ONCE, firstListed));
  }
  for (let lane: u32 = 0; lane < BLOCK; lane++) {
    store<u32>(scratch + 4 * lane, leastMissing<T>(start, lane, 0), GUESSES);
  }
}

/** Marks the options of one heap by those moves from `first` to `last` that it can make. */
function markLegal<T>(row: usize, heap: u32, first: usize, last: usize): void {
  const cell = cellAt<T>(heap);
  for (let move = first; move < last && load<u32>(move) <= heap; move += 4) {
    store<u8>(row + usize(load<T>(cell - load<u32>(move) * sizeof<T>())), 1);
  }
}

function finish<T>(start: u32, known: u32): u32 {
  const far = firstFar(start, known);
  const firstNew = moveFrom(start + 1);
  const last = moveFrom(start + BLOCK);
  for (let lane: u32 = 0; lane < BLOCK; lane++) {
    const heap = start + lane;
    const row = scratch + ROWS + lane * rowBytes();
    inline.always(markLegal<T>(row, heap, moves, far));
    inline.always(markLegal<T>(row, heap, firstNew, last));
    let value = load<u32>(scratch + 4 * lane, GUESSES);
    if (load<u8>(row + value)) value = leastMissing<T>(start, lane, value + 1);
    if (value >= valueLimit) return heap;
    store<T>(cellAt<T>(heap), value);
  }
  return start + BLOCK;
}

export function marksGather(start: u32, known: u32): void {
  if (cellBits === 8) gather<u8>(start, known);
  else if (cellBits === 16) gather<u16>(start, known);
  else gather<u32>(start, known);
}

export function marksFinish(start: u32, known: u32): u32 {
  assertBlock(start, known, BLOCK);
  if (cellBits === 8) return finish<u8>(start, known);
  return cellBits === 16 ? finish<u16>(start, known) : finish<u32>(start, known);
}
