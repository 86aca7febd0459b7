// Moves below 8 join heaps of one vector, so its lanes are finished in turn. Each lane's bit is
// spread over a vector, masked to the heaps that can move there, and ORed into this vector and the
// next two. That serves every move up to 16 at one price, and never waits for a store.
//
// The masks: a u16 for each amount from -8 to 31, all ones if it is such a move.

import { moveFrom, moves } from "../../subtraction";
import { mexLanes, neverTaken } from "../../vectors";

export const SERIAL_MOVES_BELOW: u32 = 17;
export const MASKS_BYTES: u32 = 128;
/** Where the mask of the amount 0 lies. */
const ZERO: u32 = 16;

export function writeMasks(masks: usize): void {
  memory.fill(masks, 0, MASKS_BYTES);
  for (let move = moves, last = moveFrom(SERIAL_MOVES_BELOW); move < last; move += 4)
    store<u16>(masks + 2 * load<u32>(move), 0xffff, ZERO);
}

/** `seen`, and `bit` for those of its heaps that can move to a heap so far before its first. */
function offer(seen: v128, bit: v128, masks: usize, distance: i32): v128 {
  return v128.or(seen, v128.and(bit, v128.load(masks + (ZERO + 2 * distance))));
}

/** Adds the options that the 16 heaps at `heaps` have among the 16 before them. */
export function offerEarlier(heaps: usize, masks: usize): void {
  for (let back = 1; back <= 16; back++) {
    const bit = v128.load16_splat(heaps - 2 * back);
    v128.store(heaps, offer(v128.load(heaps), bit, masks, back));
    v128.store(heaps, offer(v128.load(heaps, 16), bit, masks, back + 8), 16);
  }
}

/** Finishes 64 heaps, which lack the moves from `first` to `last` too, and offers them to the next 16. */
export function finishInTurn(run: usize, masks: usize, first: usize, last: usize): void {
  let next = i16x8.splat(0);
  let after = next;
  let heaps = run;
  do {
    let seen = v128.load(heaps);
    for (let move = first; move < last; move += 4)
      seen = v128.or(seen, v128.load(heaps - 2 * load<u32>(move)));
    seen = v128.or(seen, next);
    next = after;
    after = i16x8.splat(0);
    let bit: v128;
    bit = mexLanes(seen);
    bit = v128.shuffle<u16>(bit, bit, 0, 0, 0, 0, 0, 0, 0, 0);
    seen = offer(seen, bit, masks, 0);
    next = offer(next, bit, masks, 8);
    after = offer(after, bit, masks, 16);
    bit = mexLanes(seen);
    bit = v128.shuffle<u16>(bit, bit, 1, 1, 1, 1, 1, 1, 1, 1);
    seen = offer(seen, bit, masks, -1);
    next = offer(next, bit, masks, 7);
    after = offer(after, bit, masks, 15);
    if (neverTaken(heaps + 1)) break;
    bit = mexLanes(seen);
    bit = v128.shuffle<u16>(bit, bit, 2, 2, 2, 2, 2, 2, 2, 2);
    seen = offer(seen, bit, masks, -2);
    next = offer(next, bit, masks, 6);
    after = offer(after, bit, masks, 14);
    bit = mexLanes(seen);
    bit = v128.shuffle<u16>(bit, bit, 3, 3, 3, 3, 3, 3, 3, 3);
    seen = offer(seen, bit, masks, -3);
    next = offer(next, bit, masks, 5);
    after = offer(after, bit, masks, 13);
    if (neverTaken(heaps + 3)) break;
    bit = mexLanes(seen);
    bit = v128.shuffle<u16>(bit, bit, 4, 4, 4, 4, 4, 4, 4, 4);
    seen = offer(seen, bit, masks, -4);
    next = offer(next, bit, masks, 4);
    after = offer(after, bit, masks, 12);
    bit = mexLanes(seen);
    bit = v128.shuffle<u16>(bit, bit, 5, 5, 5, 5, 5, 5, 5, 5);
    seen = offer(seen, bit, masks, -5);
    next = offer(next, bit, masks, 3);
    after = offer(after, bit, masks, 11);
    if (neverTaken(heaps + 5)) break;
    bit = mexLanes(seen);
    bit = v128.shuffle<u16>(bit, bit, 6, 6, 6, 6, 6, 6, 6, 6);
    seen = offer(seen, bit, masks, -6);
    next = offer(next, bit, masks, 2);
    after = offer(after, bit, masks, 10);
    bit = mexLanes(seen);
    v128.store(heaps, bit);
    bit = v128.shuffle<u16>(bit, bit, 7, 7, 7, 7, 7, 7, 7, 7);
    next = offer(next, bit, masks, 1);
    after = offer(after, bit, masks, 9);
    heaps += 16;
  } while (heaps < run + 128);
  v128.store(run, v128.or(v128.load(run, 128), next), 128);
  v128.store(run, v128.or(v128.load(run, 144), after), 144);
}
