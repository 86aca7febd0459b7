// What the threads of an octal game share. It lies at `shared`.

import { shared } from "../job";

/** The bits of a digit. */
export const EMPTIES: u8 = 1;
export const SHRINKS: u8 = 2;

@unmanaged
export class Octal {
  /** A u16 for each heap. */
  values: usize;
  /** The same mirrored: heap h lies h u16s before this. */
  mirror: usize;
  /** A byte for each amount taken, up to `lastTake`. */
  digits: usize;
  lastTake: u32;
  /** The takes that may split, as ascending u32s. */
  splits: usize;
  splitCount: u32;
  /** 1 if the parts of a split must differ. */
  unequal: u32;
  /** A power of two, from 16 up, that every value is below. */
  width: u32;
  /** Picks bits of a key; with none, no value counts as common. */
  mask: u32;
  /** How many heaps have each key, as u32s. */
  counts: usize;
  /** How many heaps a block has, and how many rests their splits divide: a multiple of 16. */
  block: u32;
  rests: u32;
  /** The rare heaps from 1 on, as ascending u32s. */
  rare: usize;
  rareRoom: u32;
  rareCount: u32;
  /** The parts of hints.ts, and after `rareRoom` of them the heaps at which they run out, as u32s. */
  hints: usize;
  hintCount: u32;
  nextSweep: u32;
  /** No rare heap lies past this, and each split that has shown an option has a part that does not. */
  farthestPart: u32;
  /** If the table has a gap: no split is looked at whose parts are both this or more. Else 0. */
  reach: u32;
  /** Set when such a split might have changed a heap's value. */
  isStuck: u32;
  /** The ring of rests.ts. */
  bitsets: usize;
}

export function octal(): Octal {
  return changetype<Octal>(shared);
}

/** An OR is at least the greater of two numbers, and threads can take it without a lock. */
export function notePart(game: Octal, part: u32): void {
  if (part > game.farthestPart)
    atomic.or<u32>(changetype<usize>(game), part, offsetof<Octal>("farthestPart"));
}

export function valueAt(game: Octal, heap: u32): u32 {
  return load<u16>(game.values + 2 * heap);
}

/** A value, and below it the parity of what the heap's splits divide. */
export function keyOf(game: Octal, heap: u32, value: u32): u32 {
  return (value << 1) | ((heap - load<u32>(game.splits)) & 1);
}

export function isCommon(game: Octal, heap: u32, value: u32): bool {
  return (popcnt(keyOf(game, heap, value) & game.mask) & 1) !== 0;
}

/** Enters a heap in all that is kept beside its value. */
export function enter(game: Octal, heap: u32, value: u32): void {
  assert(value < game.width && game.values + 2 * heap < game.mirror - 2 * heap);
  store<u16>(game.mirror - 2 * heap, value);
  const count = game.counts + 4 * keyOf(game, heap, value);
  store<u32>(count, load<u32>(count) + 1);
  if (game.mask === 0 || heap === 0 || isCommon(game, heap, value)) return;
  notePart(game, heap);
  store<u32>(game.rare + 4 * game.rareCount, heap);
  atomic.store<u32>(changetype<usize>(game), game.rareCount + 1, offsetof<Octal>("rareCount"));
}

/** Enters the first `count` heaps afresh. */
export function recount(game: Octal, count: u32): void {
  game.rareCount = 0;
  memory.fill(game.counts, 0, 8 * game.width);
  for (let heap: u32 = 0; heap < count; heap++)
    inline.always(enter(game, heap, valueAt(game, heap)));
}
