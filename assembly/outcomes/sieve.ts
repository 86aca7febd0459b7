// Sieve: the losing heaps of a subtraction game where both they and the moves are scattered.
//
// A losing heap plus a move is a winning heap. For a block that fits the first-level cache, each
// move takes the stretch of the list of losing heaps that it carries into the block, and strikes
// out a byte for each. Stretches are cut at multiples of a step, by a table of ranks, and
// what they overshoot lands in a margin. The list has only the low 32 bits of each heap, which is
// enough, since addresses wrap likewise.
//
// Shared:  | ranks: how many heaps lose below each multiple of the step | losing heaps, `listRoom` u32s
//          ^ shared                                                  ^ shared + `listOffset`
// Scratch: | margin | a byte for each heap of the block | margin
//
// Cost: one store per losing heap and move.

import { scratch, shared } from "../job";
import {
  assertBlock,
  farMoves,
  firstLosable,
  listOffset,
  listRoom,
  lowestOption,
  moveFrom,
  moves,
  origin,
  stepBits,
  table,
} from "../subtraction";

export const BLOCK: u32 = 32768;

/** Here a heap is counted from heap 0 of the game if it is a u64, and from the first cell if it is a u32. */
function rankAt(heap: u64): usize {
  return shared + 4 * u32(heap >> stepBits);
}

function blockBytes(): usize {
  return scratch + (1 << stepBits);
}

/** Loads come first: one that follows a store may be held until the store's address is known. */
function strikeFour(bytes: usize, list: usize): void {
  const first = load<u64>(list);
  const second = load<u64>(list, 8);
  store<u8>(bytes + u32(first), 1);
  store<u8>(bytes + u32(first >> 32), 1);
  store<u8>(bytes + u32(second), 1);
  store<u8>(bytes + u32(second >> 32), 1);
}

function strikeEight(bytes: usize, list: usize): void {
  inline.always(strikeFour(bytes, list));
  inline.always(strikeFour(bytes, list + 16));
}

/** Strikes out the heaps of the block at `start` that this move takes to a losing heap in `from`..`to`. */
function strikeByMove(amount: u64, from: u64, to: u64, start: u64): void {
  const list = shared + listOffset;
  const low = min(max(start - min(start, amount), from), to);
  const high = min(start + (BLOCK - 1 + (1 << stepBits)) - amount, to);
  const stop = list + 4 * load<u32>(rankAt(high));
  const bytes = blockBytes() + u32(amount - start);
  let at = list + 4 * load<u32>(rankAt(low));
  if (at + 32 <= stop) {
    for (; at + 32 < stop; at += 32) inline.always(strikeEight(bytes, at));
    inline.always(strikeEight(bytes, stop - 32));
  } else {
    for (; at < stop; at += 4) store<u8>(bytes + load<u32>(at), 1);
  }
}

function strikeFrom(from: u64, to: u64, start: u64): void {
  if (from >= to) return;
  const bound = start + BLOCK - from;
  for (let move = moves, last = moveFrom(u32(min(bound, u32.MAX_VALUE))); move < last; move += 4)
    inline.always(strikeByMove(load<u32>(move), from, to, start));
  for (let move = farMoves; move !== 0 && load<f64>(move) < f64(bound); move += 8)
    inline.always(strikeByMove(u64(i64(load<f64>(move))), from, to, start));
}

/** Adds the losing heaps from `from` to `to` to the list, and their ranks. */
function listLosing(from: u32, to: u32): void {
  let count = load<u32>(rankAt(origin + from));
  for (let heap = from; heap < to; heap += 64) {
    for (let losing = load<u64>(table + (heap >> 3)); losing !== 0; losing &= losing - 1) {
      store<u32>(shared + listOffset + 4 * count++, u32(origin) + heap + u32(ctz(losing)));
    }
    store<u32>(rankAt(origin + heap) + 4, count);
  }
}

/** The list starts at the first heap that a move still reaches. */
export function sievePrepare(start: u32): void {
  assert(origin === 0);
  const first = (lowestOption(start) >> stepBits) << stepBits;
  store<u32>(rankAt(first), 0);
  listLosing(first, start);
}

export function sieveGather(start: u32, known: u32): void {
  memory.fill(blockBytes(), 0, BLOCK);
  memory.fill(blockBytes(), 1, min(firstLosable - min(firstLosable, start), BLOCK));
  strikeFrom(0, origin + known, origin + start);
}

export function sieveFinish(start: u32, known: u32): u32 {
  assertBlock(start, known, BLOCK);
  if (load<u32>(rankAt(origin + start)) + BLOCK > listRoom) return start;
  strikeFrom(origin + known, origin + start, origin + start);
  const bytes = blockBytes();
  let last = moveFrom(BLOCK);
  for (let offset: u32 = 0; offset < BLOCK; offset += 16) {
    let free = i8x16.bitmask(i8x16.eq(v128.load(bytes + offset), i8x16.splat(0)));
    let losing = 0;
    for (; free !== 0; free &= free - 1) {
      const index = offset + ctz(free);
      if (load<u8>(bytes + index)) continue;
      losing |= free & -free;
      while (last > moves && load<u32>(last - 4) + index >= BLOCK) last -= 4;
      for (let move = moves; move < last; move += 4) store<u8>(bytes + index + load<u32>(move), 1);
    }
    store<u16>(table + ((start + offset) >> 3), losing);
  }
  listLosing(start, start + BLOCK);
  return start + BLOCK;
}
