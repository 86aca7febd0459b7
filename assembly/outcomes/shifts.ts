// Shifts: the losing heaps of a subtraction game with few moves, or many losing heaps.
//
// The heaps that a move wins for are the losing heaps, shifted by that move. So each move ORs
// a shifted piece of the table into the block's winning heaps: far moves 128 bits at a time,
// nearer ones a word at a time. Moves below 64 are applied from each losing heap instead; or, if
// they are few and not tiny, to the whole word in rounds, each of which settles min(S) more heaps.
//
// Scratch: the block's winning heaps so far, 1,024 bits.
// Cost: about one cycle per move and 128 heaps.

import { scratch } from "../job";
import { assertBlock, losableWord, moveFrom, table, wordOfMoves } from "../subtraction";

export const BLOCK: u32 = 1024;

/** ORs in the 128 bits that start `shift` bits into `bytes`. The two loads overlap, and agree. */
function orShifted(sum: v128, bytes: usize, shift: i32): v128 {
  const low = i64x2.shr_u(v128.load(bytes), shift);
  return v128.or(sum, v128.or(low, i64x2.shl(v128.load(bytes, 1), 8 - shift)));
}

export function shiftsGather(start: u32, known: u32): void {
  const block = table + (start >> 3);
  for (let half: u32 = 0; half < BLOCK / 8; half += 64) {
    let win0 = i64x2.splat(0);
    let win1 = win0;
    let win2 = win0;
    let win3 = win0;
    const last = moveFrom(start + BLOCK);
    for (let move = moveFrom(start + BLOCK - known); move < last; move += 4) {
      const amount = load<u32>(move);
      const bytes = block + half - ((amount + 7) >> 3);
      const shift = -amount & 7;
      win0 = inline.always(orShifted(win0, bytes, shift));
      win1 = inline.always(orShifted(win1, bytes + 16, shift));
      win2 = inline.always(orShifted(win2, bytes + 32, shift));
      win3 = inline.always(orShifted(win3, bytes + 48, shift));
    }
    v128.store(scratch + half, win0);
    v128.store(scratch + half, win1, 16);
    v128.store(scratch + half, win2, 32);
    v128.store(scratch + half, win3, 48);
  }
}

/** The heaps of the next word that can move to the losing heap at `bit` of this one. */
function carried(nearMoves: u64, bit: u64): u64 {
  return (nearMoves >> 1) >> (63 - bit);
}

export function shiftsFinish(start: u32, known: u32): u32 {
  assertBlock(start, known, BLOCK);
  const nearMoves = wordOfMoves();
  const middle = moveFrom(64);
  const far = moveFrom(start + BLOCK - known);
  const block = table + (start >> 3);
  const least = ctz(nearMoves - 1);
  const second = popcnt(nearMoves) > 2 ? ctz((nearMoves >> least) >> 1) + least + 1 : least;
  const third = 63 - clz(nearMoves);
  const rounds = popcnt(nearMoves) <= 4 && least >= 4 ? 63 / u32(least) : 0;
  let carry: u64 = 0;
  for (let before = load<u64>(block - 8); nearMoves > 1 && before !== 0; before &= before - 1) {
    carry |= carried(nearMoves, ctz(before));
  }
  for (let offset: u32 = 0; offset < BLOCK / 8; offset += 8) {
    let winning = load<u64>(scratch + offset) | carry;
    for (let move = middle; move < far; move += 4) {
      const amount = load<u32>(move);
      const words = block + offset - (((amount + 63) >> 6) << 3);
      const shift = u64(-amount & 63);
      winning |= (load<u64>(words) >> shift) | ((load<u64>(words, 8) << 1) << (63 - shift));
    }
    let losing = ~winning & inline.always(losableWord(start + 8 * offset));
    carry = 0;
    if (rounds > 0) {
      const free = losing;
      for (let round = rounds; round > 0; round--)
        losing = free & ~((losing << least) | (losing << second) | (losing << third));
      carry = (losing >> -least) | (losing >> -second) | (losing >> -third);
    } else if (nearMoves > 1) {
      let free = losing;
      losing = 0;
      while (free !== 0) {
        const bit = ctz(free);
        losing |= u64(1) << bit;
        carry |= carried(nearMoves, bit);
        free &= ~(nearMoves << bit);
      }
    }
    store<u64>(block + offset, losing);
  }
  return start + BLOCK;
}
