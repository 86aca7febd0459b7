// Seeks each value that a heap's row of marks still lacks. The splits' values are the table XORed
// with its mirror image, so a vector compares eight of them.

import { noteFind } from "./hints";
import { isCommon, Octal } from "./state";

function holdsInFour(parts: usize, others: usize, wanted: v128): v128 {
  const first = v128.xor(v128.load(parts), v128.load(others));
  const second = v128.xor(v128.load(parts, 16), v128.load(others, 16));
  const third = v128.xor(v128.load(parts, 32), v128.load(others, 32));
  const fourth = v128.xor(v128.load(parts, 48), v128.load(others, 48));
  return v128.or(
    v128.or(i16x8.eq(first, wanted), i16x8.eq(second, wanted)),
    v128.or(i16x8.eq(third, wanted), i16x8.eq(fourth, wanted)),
  );
}

/** The least part of a split of `rest` that has the value and both parts from `first` on, or 0. */
function partWith(game: Octal, rest: u32, first: u32, value: u32): u32 {
  const wanted = i16x8.splat(i16(value));
  const last = min((rest - game.unequal) >> 1, game.reach - 1);
  const end = game.values + 2 * (last + 1);
  let parts = game.values + 2 * first;
  let others = game.mirror - 2 * (rest - first);
  for (; parts + 64 <= end; parts += 64, others += 64)
    if (v128.any_true(inline.always(holdsInFour(parts, others, wanted)))) break;
  for (; parts < end; parts += 16, others += 16) {
    const found = i8x16.bitmask(i16x8.eq(v128.xor(v128.load(parts), v128.load(others)), wanted));
    if (found !== 0) return parts + ctz(found) < end ? (parts + ctz(found) - game.values) >> 1 : 0;
  }
  return 0;
}

export function isOption(game: Octal, heap: u32, first: u32, value: u32): bool {
  for (let index: u32 = 0, looked: u32 = 0; index < game.splitCount; index++) {
    const take = load<u32>(game.splits + 4 * index);
    if (heap < take + 2 * first) break;
    const part = inline.always(partWith(game, heap - take, first, value));
    if (part > 0) {
      noteFind(game, heap - take, part, looked + part - first);
      return true;
    }
    looked += min((heap - take) >> 1, game.reach - 1);
  }
  return false;
}

/**
 * The least value that `row` lacks and that no split with both parts from `first` on has. The row
 * already holds every common value of those splits, and on return all the values below this one.
 */
export function leastAbsent(game: Octal, heap: u32, row: usize, first: u32): u32 {
  for (let base: u32 = 0; base < game.width; base += 16) {
    let missing = i8x16.bitmask(i8x16.eq(v128.load(row + base), i8x16.splat(0)));
    for (; missing !== 0; missing &= missing - 1) {
      const value = base + ctz(missing);
      if (
        inline.always(isCommon(game, heap, value)) ||
        !inline.always(isOption(game, heap, first, value))
      )
        return value;
      store<u8>(row + value, 1);
    }
  }
  return game.width;
}
