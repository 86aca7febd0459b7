// The values of a row under a few steps.
//
// Value v is held as 1 << v. The OR of the earlier rows, each shifted by its step, then has a bit for
// each value that a cell's options have, and its lowest clear bit is the cell's own value.

import { scratch } from "../job";
import { Board, firstMovable, fitsRow, rowAt, rowsBack, Vector } from "./state";

function lowestClear<T>(seen: v128): v128 {
  return v128.andnot(v128.sub<T>(seen, i8x16.splat(-1)), seen);
}

/** `scratch` lists the sources up to `end`. Without `isFinal`, the OR itself is stored. */
function joinSources<T>(cells: usize, from: u32, to: u32, end: usize, isFinal: bool): void {
  for (let at = from; at < to; at += 64) {
    let first = i8x16.splat(0);
    let second = first;
    let third = first;
    let fourth = first;
    for (let entry = scratch; entry < end; entry += 4) {
      const source = load<usize>(entry) + at;
      first = v128.or(first, v128.load(source));
      second = v128.or(second, v128.load(source, 16));
      third = v128.or(third, v128.load(source, 32));
      fourth = v128.or(fourth, v128.load(source, 48));
    }
    if (isFinal) {
      first = inline.always(lowestClear<T>(first));
      second = inline.always(lowestClear<T>(second));
      third = inline.always(lowestClear<T>(third));
      fourth = inline.always(lowestClear<T>(fourth));
    }
    v128.store(cells + at, first);
    v128.store(cells + at, second, 16);
    v128.store(cells + at, third, 32);
    v128.store(cells + at, fourth, 48);
  }
}

/** Steps along the row itself make each cell wait for those before. They come first among the vectors. */
function finishSerially<T>(board: Board, cells: usize, left: u32, right: u32, end: usize): void {
  const first = board.vectors;
  for (let z = left; z < right; z++) {
    const cell = cells + z * sizeof<T>();
    let seen: u32 = load<T>(cell);
    for (let at = first; at < end; at += offsetof<Vector>())
      seen |= load<T>(cell - changetype<Vector>(at).z * sizeof<T>());
    store<T>(cell, ~seen & (seen + 1));
  }
}

export function stepsRow<T>(board: Board, row: u32, left: u32, right: u32): void {
  const x = row / board.sideY;
  const y = row % board.sideY;
  const cells = rowAt(board, row);
  let end = scratch;
  let alongEnd = board.vectors;
  for (let at = board.vectors; at < board.stepsEnd; at += offsetof<Vector>()) {
    const step = changetype<Vector>(at);
    if (step.x === 0 && step.y === 0) alongEnd = at + offsetof<Vector>();
    else if (fitsRow(board, step, x, y)) {
      store<usize>(end, rowAt(board, row - rowsBack(board, step)) - step.z * sizeof<T>());
      end += 4;
    }
  }
  const isSerial = alongEnd > board.vectors;
  joinSources<T>(cells, left * sizeof<T>(), right * sizeof<T>(), end, !isSerial);
  const movable = min(max(firstMovable(board, x, y), left), right);
  for (let z = left; z < movable; z++) store<T>(cells + z * sizeof<T>(), 2);
  if (isSerial) finishSerially<T>(board, cells, movable, right, alongEnd);
}

/** Writes the first `count` cells of a row as plain bytes, and up to 15 more. */
export function emitValues(cells: usize, count: u32, cellBytes: u32, out: usize): void {
  const ones = i8x16.splat(-1);
  for (let z: u32 = 0; cellBytes === 1 && z < count; z += 16)
    v128.store(out + z, i8x16.popcnt(i8x16.add(v128.load(cells + z), ones)));
  for (let z: u32 = 0; cellBytes === 2 && z < count; z += 8) {
    const values = i16x8.extadd_pairwise_i8x16_u(
      i8x16.popcnt(i16x8.add(v128.load(cells + 2 * z), ones)),
    );
    v128.store(out + z, i8x16.narrow_i16x8_u(values, values));
  }
}
