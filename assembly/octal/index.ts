// Octal games and Grundy's game, by the sparse-space method (Berlekamp, Conway and Guy).
//
// Under a good mask nearly every heap is common. Two common parts XOR to a rare value, so the few
// splits with a rare part give every common option there is. The least common value missing is the
// heap's value, once each rare value below it has been found in some split: by a hint (see
// hints.ts), or else by a search. Without a mask, that runs until one value is in no split at all.
//
// `gather` does all of that for the far splits, whose parts are both known. `finish` adds the
// near ones, and searches again only if one of them has the value that was missing.
//
// Scratch: | a u32 for each heap: its missing value | finds | to a multiple of 2^16 | rows of `width` marks
// A row starts as that of a rest, which several takes may leave, and becomes that of a heap.

import { scratch } from "../job";
import { forgetFinds, renewHints } from "./hints";
import { markParts, rowAt } from "./marks";
import { isOption, leastAbsent } from "./seek";
import {
  EMPTIES,
  enter,
  isCommon,
  notePart,
  Octal,
  octal,
  recount,
  SHRINKS,
  valueAt,
} from "./state";

/** The least part of a split that `gather` takes. */
function farPart(game: Octal, start: u32, known: u32): u32 {
  return start + game.rests - known;
}

/** ORs each heap's rests into the row of its least one. */
function joinRests(game: Octal, lastTake: u32): void {
  const width = game.width;
  for (let heap: u32 = 0; heap < game.block; heap++) {
    const row = rowAt(heap);
    for (let index: u32 = 1; index < game.splitCount; index++) {
      const other = rowAt(heap + lastTake - load<u32>(game.splits + 4 * index - 4));
      for (let value: u32 = 0; value < width; value += 16)
        v128.store(row + value, v128.or(v128.load(row + value), v128.load(other + value)));
    }
  }
}

export function octalGather(start: u32, known: u32): void {
  const game = octal();
  const far = farPart(game, start, known);
  const width = game.width;
  notePart(game, far);
  for (let rest: u32 = 0; rest < game.rests; rest++) {
    for (let row = rowAt(rest), value: u32 = 0; value < width; value += 16)
      v128.store(row + value, i8x16.splat(0));
  }
  const lastTake = game.splitCount > 0 ? load<u32>(game.splits + 4 * game.splitCount - 4) : start;
  if (lastTake < start) {
    const rareCount = atomic.load<u32>(changetype<usize>(game), offsetof<Octal>("rareCount"));
    const span = max(min(min(known, start - lastTake), game.farthestPart + 1), far) - far;
    for (let row: u32 = 0, rest = start - lastTake; row < game.rests; row += 16, rest += 16) {
      markParts(game.values, rowAt(row), rest, game.rare, rareCount, far, span);
      markParts(game.values, rowAt(row), rest, game.hints, game.hintCount, far, span);
    }
    joinRests(game, lastTake);
  }
  forgetFinds();
  for (let index: u32 = 0; index < game.block; index++) {
    // Equal parts may have marked 0.
    if (game.unequal && ((start + index) & 1) === 0 && start <= 2 * game.farthestPart)
      store<u8>(rowAt(index), isOption(game, start + index, far, 0));
    store<u32>(scratch + 4 * index, leastAbsent(game, start + index, rowAt(index), far));
  }
}

function markNear(game: Octal, heap: u32, row: usize, far: u32): void {
  for (let take: u32 = 1; take <= min(game.lastTake, heap); take++) {
    if (load<u8>(game.digits + take) & (take === heap ? EMPTIES : SHRINKS))
      store<u8>(row + valueAt(game, heap - take), 1);
  }
  const values = game.values;
  for (let index: u32 = 0; index < game.splitCount; index++) {
    const take = load<u32>(game.splits + 4 * index);
    if (take >= heap) break;
    const last = values + 2 * min(far - 1, (heap - take - game.unequal) >> 1);
    // The newest heaps come last, since the loads after a store may wait for its address.
    for (
      let part = last, other = 2 * (values + heap - take) - last;
      part > values;
      part -= 2, other += 2
    )
      store<u8>(row + (load<u16>(part) ^ load<u16>(other)), 1);
  }
}

export function octalPrepare(start: u32): void {
  recount(octal(), start);
}

/** Stops early at a value of `width`, when the list of rare heaps is full, or at a rare value after a gap. */
export function octalFinish(start: u32, known: u32): u32 {
  const game = octal();
  const far = farPart(game, start, known);
  for (let index: u32 = 0; index < game.block; index++) {
    const heap = start + index;
    const row = rowAt(index);
    inline.always(markNear(game, heap, row, far));
    let value = load<u32>(scratch + 4 * index);
    if (load<u8>(row + value)) value = leastAbsent(game, heap, row, far);
    if (value === game.width || game.rareCount >= game.rareRoom) return heap;
    if (game.reach > 0 && !isCommon(game, heap, value)) {
      game.isStuck = 1;
      return heap;
    }
    store<u16>(game.values + 2 * heap, value);
    inline.always(enter(game, heap, value));
  }
  renewHints(game, start);
  return start + game.block;
}
