// Lanes: values of a subtraction game whose values are mostly small.
//
// A plane stands for 16 values. It has a u16 for each heap, with the bit of that heap's value set,
// so the options of eight heaps are an OR of vectors. A block is finished a plane at a time, from
// value 0 up (see plane.ts). Only recent heaps are kept that way, since more would not stay in
// cache; far moves decode the table itself (see far.ts). A heap whose value lies past the planes
// gets a plain mex, so any value comes out right.
//
// Shared:  | the masks of serial.ts | plane 0: the near heaps, the block, 64 to spare | plane 1 | ...
// Scratch: | the far options: a byte a heap for each eight values | marks: `valueLimit` + 1 bytes
//
// Cost: 2 to 7 vector operations per move, plane and 16 heaps.

import { scratch, shared } from "../../job";
import { assertBlock, cellBits, moveFrom, nearHeaps, octets, valueLimit } from "../../subtraction";
import { cellAt, sixteenBytes, widen } from "../cells";
import { plainMex } from "../plain";
import { addFarMoves, BLOCK, MOST_OCTETS, OCTET_BYTES } from "./far";
import { finishPlane, readValues, seedPlane } from "./plane";
import { MASKS_BYTES, writeMasks } from "./serial";

export const MARKS: u32 = MOST_OCTETS * OCTET_BYTES;

function planeHeaps(): u32 {
  return nearHeaps + BLOCK + 64;
}

/** Where the block lies in the plane whose first value is `base`. */
function blockIn(base: u32): usize {
  return shared + MASKS_BYTES + 2 * ((base >> 4) * planeHeaps() + nearHeaps);
}

function prepare<T>(start: u32): void {
  assert(octets > 0 && octets <= MOST_OCTETS);
  assert(shared + MASKS_BYTES + ((octets + 1) & ~1) * planeHeaps() <= scratch);
  writeMasks(shared);
  memory.fill(shared + MASKS_BYTES, 0, ((octets + 1) & ~1) * planeHeaps());
  for (let back = min(nearHeaps, start); back > 0; back--) {
    const value: u32 = load<T>(cellAt<T>(start - back));
    if (value < 8 * octets) store<u16>(blockIn(value) - 2 * back, u32(1) << (value & 15));
  }
}

/** The end of the moves that the block can make and the planes can serve. */
function nearEnd(start: u32): usize {
  return moveFrom(min(nearHeaps + 1, start + BLOCK));
}

/** The first far move whose options are all known. */
function firstGathered(start: u32, known: u32): usize {
  return max(nearEnd(start), moveFrom(start + BLOCK - known));
}

function gather<T>(start: u32, known: u32): void {
  const count = octets;
  memory.fill(scratch, 0, count * OCTET_BYTES);
  // The upper half of a plane that is not in use counts as seen, so that no heap lands there.
  if (count & 1) memory.fill(scratch + count * OCTET_BYTES, 255, BLOCK);
  const first = firstGathered(start, known);
  addFarMoves<T>(scratch, count, cellAt<T>(start), first, moveFrom(start + BLOCK));
}

/** Gives the heaps that lie past the planes their true values, in order. No other heap needed them. */
function mend<T>(start: u32): u32 {
  const past = i8x16.splat(i8(8 * octets));
  for (let heap = start; heap < start + BLOCK; heap += 16) {
    const values = inline.always(sixteenBytes<T>(cellAt<T>(heap), 0));
    for (let lanes = i8x16.bitmask(i8x16.ge_u(values, past)); lanes !== 0; lanes &= lanes - 1) {
      const rare = heap + ctz(lanes);
      const value = plainMex<T>(rare, scratch + MARKS);
      if (value >= valueLimit) return rare;
      store<T>(cellAt<T>(rare), value);
    }
  }
  return start + BLOCK;
}

function finish<T>(start: u32, known: u32): u32 {
  const cells = cellAt<T>(start);
  const near = nearEnd(start);
  addFarMoves<T>(scratch, octets, cells, near, firstGathered(start, known));
  let open = true;
  for (let base: u32 = 0; base < 8 * octets; base += 16) {
    const block = blockIn(base);
    if (open) {
      seedPlane(block, scratch + (base >> 3) * OCTET_BYTES, cells, base);
      finishPlane(block, shared, near);
      open = readValues(block, cells, base);
    } else memory.fill(block, 0, 2 * BLOCK);
    memory.copy(block - 2 * nearHeaps, block + 2 * BLOCK - 2 * nearHeaps, 2 * nearHeaps);
  }
  if (sizeof<T>() > 1) widen(cells, BLOCK, 8);
  if (sizeof<T>() > 2) widen(cells, BLOCK, 16);
  return open ? mend<T>(start) : start + BLOCK;
}

export function lanesPrepare(start: u32): void {
  if (cellBits === 8) prepare<u8>(start);
  else if (cellBits === 16) prepare<u16>(start);
  else prepare<u32>(start);
}

export function lanesGather(start: u32, known: u32): void {
  if (cellBits === 8) gather<u8>(start, known);
  else if (cellBits === 16) gather<u16>(start, known);
  else gather<u32>(start, known);
}

export function lanesFinish(start: u32, known: u32): u32 {
  assertBlock(start, known, BLOCK);
  if (cellBits === 8) return finish<u8>(start, known);
  return cellBits === 16 ? finish<u16>(start, known) : finish<u32>(start, known);
}
