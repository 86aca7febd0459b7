// Spread: the losing heaps of a subtraction game whose moves lie close together.
//
// Each losing heap ORs the move bitset (see movebits.ts) into the block's winning heaps.
//
// Scratch: the block's winning heaps so far, in four rows; then a list of losing heaps' move bits.
// The rows share the look for far losing heaps, which costs more than the ORs when few heaps lose.
// Cost: max(S) / 128 vector ORs per losing heap.

import { scratch } from "../job";
import { buildMoveBits, moversTo, orRow, orRows, ROW_BYTES, ROW_HEAPS } from "../movebits";
import {
  assertBlock,
  greatestMove,
  losableWord,
  lowestOption,
  table,
  wordOfMoves,
} from "../subtraction";

export const BLOCK: u32 = 4 * ROW_HEAPS;
const LIST_BYTES: u32 = 512;

/** Enters the losing heaps from `from` (rounded down to a word) to `to` in so many bytes of the rows of the heaps from `start`. */
function enterLosing(rows: usize, bytes: u32, from: u32, to: u32, start: u32): void {
  const list = scratch + BLOCK / 8;
  for (let heap = from & ~63; heap < to; ) {
    let end = list;
    for (; heap < to && end < list + LIST_BYTES; heap += 64) {
      for (
        let losing = load<u64>(table + (heap >> 3));
        losing !== 0;
        losing &= losing - 1, end += 4
      )
        store<u32>(end, inline.always(moversTo(heap + u32(ctz(losing)), start)));
    }
    for (let skip: u32 = 0; skip < bytes; skip += ROW_BYTES)
      orRows(rows + skip, rows + skip, list, end, skip);
  }
}

export function spreadPrepare(_start: u32): void {
  buildMoveBits();
}

export function spreadGather(start: u32, known: u32): void {
  memory.fill(scratch, 0, BLOCK / 8);
  enterLosing(scratch, (min(greatestMove(), BLOCK) + 7) >> 3, lowestOption(start), known, start);
}

function finishRow(row: usize, start: u32, nearMoves: u64): void {
  for (let word: u32 = 0; word < ROW_BYTES; word += 8) {
    const heap = start + 8 * word;
    let free = ~load<u64>(row + word) & inline.always(losableWord(heap));
    let losing: u64 = 0;
    while (free !== 0) {
      const bit = ctz(free);
      losing |= u64(1) << bit;
      free &= ~(nearMoves << bit);
      inline.always(orRow(row, inline.always(moversTo(heap + u32(bit), start))));
    }
    store<u64>(table + (heap >> 3), losing);
  }
}

export function spreadFinish(start: u32, known: u32): u32 {
  assertBlock(start, known, BLOCK);
  const nearMoves = wordOfMoves();
  for (
    let first = start, row = scratch;
    first < start + BLOCK;
    first += ROW_HEAPS, row += ROW_BYTES
  ) {
    enterLosing(row, ROW_BYTES, max(known, lowestOption(first)), first, first);
    finishRow(row, first, nearMoves);
  }
  return start + BLOCK;
}
