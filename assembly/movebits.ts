// The moves as a bitset, for the kernels that let one heap block a whole block at once.
//
// There are eight copies, each shifted one bit further, so that any 1,024 bits of it start on
// a byte. Bit i of copy c says whether i + c - 2,048 is a move.
//
//   | header: 64 bytes | copy 0 | copy 1 | ... | copy 7 |
//   ^ shared           `moveBitsBytes` each
//
// A row is 1,024 bits, one for each of as many heaps.

import { shared } from "./job";
import { moveBitsBytes, moveCount, moves } from "./subtraction";
import { neverTaken } from "./vectors";

export const ROW_HEAPS: u32 = 1024;
export const ROW_BYTES: u32 = ROW_HEAPS / 8;
/** How far past `start` a heap may be, for `moversTo`. */
const LEAD: u32 = 2048;
const COPIES: usize = 64;

export function buildMoveBits(): void {
  memory.fill(shared + COPIES, 0, 8 * moveBitsBytes);
  for (let copy: u32 = 0; copy < 8; copy++) {
    const bits = shared + COPIES + copy * moveBitsBytes;
    for (let index: u32 = 0; index < moveCount; index++) {
      const bit = load<u32>(moves + (index << 2)) + LEAD - copy;
      store<u8>(bits + (bit >> 3), load<u8>(bits + (bit >> 3)) | (u8(1) << u8(bit & 7)));
    }
  }
}

/** The bits of the heaps from `start` on that can move to `heap`. */
export function moversTo(heap: u32, start: u32): usize {
  const bit = start + LEAD - heap;
  return shared + COPIES + (bit & 7) * moveBitsBytes + (bit >> 3);
}

/** ORs the row `bits` into `row`. */
export function orRow(row: usize, bits: usize): void {
  v128.store(row, v128.or(v128.load(row, 0), v128.load(bits, 0)), 0);
  v128.store(row, v128.or(v128.load(row, 16), v128.load(bits, 16)), 16);
  v128.store(row, v128.or(v128.load(row, 32), v128.load(bits, 32)), 32);
  v128.store(row, v128.or(v128.load(row, 48), v128.load(bits, 48)), 48);
  v128.store(row, v128.or(v128.load(row, 64), v128.load(bits, 64)), 64);
  v128.store(row, v128.or(v128.load(row, 80), v128.load(bits, 80)), 80);
  v128.store(row, v128.or(v128.load(row, 96), v128.load(bits, 96)), 96);
  v128.store(row, v128.or(v128.load(row, 112), v128.load(bits, 112)), 112);
}

/** Stores in `row` the row `onto`, ORed with those `skip` bytes past each address in a list. */
export function orRows(row: usize, onto: usize, first: usize, last: usize, skip: u32): void {
  let sum0 = v128.load(onto);
  let sum1 = v128.load(onto, 16);
  let sum2 = v128.load(onto, 32);
  let sum3 = v128.load(onto, 48);
  let sum4 = v128.load(onto, 64);
  let sum5 = v128.load(onto, 80);
  let sum6 = v128.load(onto, 96);
  let sum7 = v128.load(onto, 112);
  for (let at = first; at < last; at += 4) {
    const bits = load<u32>(at) + skip;
    sum0 = v128.or(sum0, v128.load(bits));
    sum1 = v128.or(sum1, v128.load(bits, 16));
    sum2 = v128.or(sum2, v128.load(bits, 32));
    sum3 = v128.or(sum3, v128.load(bits, 48));
    if (neverTaken(bits)) break;
    sum4 = v128.or(sum4, v128.load(bits, 64));
    sum5 = v128.or(sum5, v128.load(bits, 80));
    sum6 = v128.or(sum6, v128.load(bits, 96));
    sum7 = v128.or(sum7, v128.load(bits, 112));
  }
  v128.store(row, sum0);
  v128.store(row, sum1, 16);
  v128.store(row, sum2, 32);
  v128.store(row, sum3, 48);
  v128.store(row, sum4, 64);
  v128.store(row, sum5, 80);
  v128.store(row, sum6, 96);
  v128.store(row, sum7, 112);
}
