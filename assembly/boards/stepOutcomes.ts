// The outcomes of a row under any steps: a bit for each cell, set where it loses.
//
// A cell loses if no earlier row, shifted by its step, has a set bit there. A shift by whole bytes is
// only an address. For the rest, each byte is loaded with the one before it as 16 bits and multiplied
// by a power of two, since a vector shift by a variable is slow.

import { scratch } from "../job";
import { neverTaken } from "../vectors";
import { Board, firstMovable, fitsRow, rowAt, rowsBack, Vector } from "./state";

/** A source is its factor in every lane, and then its address. */
const SOURCE_BYTES = 32;

function losing(ofEven: v128, ofOdd: v128): v128 {
  return v128.not(v128.or(i16x8.shr_u(ofEven, 8), i16x8.shl(i16x8.shr_u(ofOdd, 8), 8)));
}

function joinSources(cells: usize, from: u32, to: u32, end: usize): void {
  for (let at = from; at < to; at += 64) {
    let even0 = i8x16.splat(0);
    let even1 = even0;
    let even2 = even0;
    let even3 = even0;
    let odd0 = even0;
    let odd1 = even0;
    let odd2 = even0;
    let odd3 = even0;
    for (let entry = scratch; entry < end; entry += SOURCE_BYTES) {
      const factor = v128.load(entry);
      const source = load<usize>(entry, 16) + at;
      even0 = v128.or(even0, i16x8.mul(v128.load(source), factor));
      odd0 = v128.or(odd0, i16x8.mul(v128.load(source, 1), factor));
      even1 = v128.or(even1, i16x8.mul(v128.load(source, 16), factor));
      odd1 = v128.or(odd1, i16x8.mul(v128.load(source, 17), factor));
      if (neverTaken(source)) break;
      even2 = v128.or(even2, i16x8.mul(v128.load(source, 32), factor));
      odd2 = v128.or(odd2, i16x8.mul(v128.load(source, 33), factor));
      even3 = v128.or(even3, i16x8.mul(v128.load(source, 48), factor));
      odd3 = v128.or(odd3, i16x8.mul(v128.load(source, 49), factor));
    }
    v128.store(cells + at, inline.always(losing(even0, odd0)));
    v128.store(cells + at, inline.always(losing(even1, odd1)), 16);
    v128.store(cells + at, inline.always(losing(even2, odd2)), 32);
    v128.store(cells + at, inline.always(losing(even3, odd3)), 48);
  }
}

/** The 64 bits from this one on, which may lie before the row. */
function wordFrom(cells: usize, bit: i32): u64 {
  const word = cells + ((bit >> 6) << 3);
  return (load<u64>(word) >> (bit & 63)) | ((load<u64>(word, 8) << 1) << (63 - (bit & 63)));
}

/** For the steps along the row itself, which come first among the vectors. */
function finishSerially(board: Board, cells: usize, left: u32, right: u32, end: usize): void {
  let near: u64 = 0;
  for (let at = board.vectors; at < end; at += offsetof<Vector>())
    if (changetype<Vector>(at).z < 64) near |= u64(1) << changetype<Vector>(at).z;
  for (let z = left; z < right; z += 64) {
    let open = load<u64>(cells + (z >> 3));
    store<u64>(cells + (z >> 3), 0);
    for (let at = board.vectors; at < end; at += offsetof<Vector>())
      open &= ~wordFrom(cells, z - changetype<Vector>(at).z);
    let word: u64 = 0;
    while (open !== 0) {
      const lowest = open & -open;
      word |= lowest;
      open &= ~(lowest * (near | 1));
    }
    store<u64>(cells + (z >> 3), word);
  }
}

export function stepOutcomesRow(board: Board, row: u32, left: u32, right: u32): void {
  const x = row / board.sideY;
  const y = row % board.sideY;
  const cells = rowAt(board, row);
  let end = scratch;
  let alongEnd = board.vectors;
  for (let at = board.vectors; at < board.stepsEnd; at += offsetof<Vector>()) {
    const step = changetype<Vector>(at);
    if (step.x === 0 && step.y === 0) alongEnd = at + offsetof<Vector>();
    else if (fitsRow(board, step, x, y)) {
      v128.store(end, i16x8.splat(i16(1) << i16(step.z & 7)));
      store<usize>(end, rowAt(board, row - rowsBack(board, step)) - (step.z >> 3) - 1, 16);
      end += SOURCE_BYTES;
    }
  }
  joinSources(cells, left >> 3, (right + 7) >> 3, end);
  const movable = min(max(firstMovable(board, x, y), left), right);
  for (let z = left; z < movable; z++)
    store<u8>(cells + (z >> 3), load<u8>(cells + (z >> 3)) & ~(1 << u8(z & 7)));
  if (alongEnd > board.vectors) finishSerially(board, cells, left, right, alongEnd);
}

/** Puts the first `count` bits of a row after the first `before` at `out`. What follows them is spoilt. */
export function emitBits(cells: usize, count: u32, out: usize, before: u32): void {
  const target = out + (before >> 3);
  const kept = before & 7;
  if (kept === 0) {
    memory.copy(target, cells, (count + 7) >> 3);
    return;
  }
  const earlier = u64(load<u8>(target)) & ((u64(1) << kept) - 1);
  store<u64>(target, (load<u64>(cells) << kept) | earlier);
  for (let z: u32 = 64; z < count + kept; z += 64)
    store<u64>(target + (z >> 3), wordFrom(cells, z - kept));
}
