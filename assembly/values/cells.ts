// Reading and widening a table of values, whatever the width of its cells.

import { table } from "../subtraction";

export function cellAt<T>(heap: u32): usize {
  return table + heap * sizeof<T>();
}

/** Four u32 cells less `base`, at most 255 each. */
function clampedQuad(cells: usize, base: u32): v128 {
  return i32x4.min_u(i32x4.sub(v128.load(cells), i32x4.splat(base)), i32x4.splat(255));
}

/** Sixteen cells as bytes. Wide cells have `base` taken off, and give 255 if they do not fit. */
export function sixteenBytes<T>(cells: usize, base: u32): v128 {
  if (sizeof<T>() === 1) return v128.load(cells);
  if (sizeof<T>() === 2) {
    const bias = i16x8.splat(i16(base));
    const most = i16x8.splat(255);
    return i8x16.narrow_i16x8_u(
      i16x8.min_u(i16x8.sub(v128.load(cells), bias), most),
      i16x8.min_u(i16x8.sub(v128.load(cells, 16), bias), most),
    );
  }
  return i8x16.narrow_i16x8_u(
    i16x8.narrow_i32x4_u(clampedQuad(cells, base), clampedQuad(cells + 16, base)),
    i16x8.narrow_i32x4_u(clampedQuad(cells + 32, base), clampedQuad(cells + 48, base)),
  );
}

/** Doubles the width of `count` cells in place, from the last one down. */
export function widen(cells: usize, count: u32, bits: u32): void {
  for (let offset = (count * (bits >> 3) + 15) & ~15; offset > 0; ) {
    offset -= 16;
    const narrow = v128.load(cells + offset);
    const wide = cells + 2 * offset;
    if (bits === 8) {
      v128.store(wide, i16x8.extend_low_i8x16_u(narrow));
      v128.store(wide, i16x8.extend_high_i8x16_u(narrow), 16);
    } else {
      v128.store(wide, i32x4.extend_low_i16x8_u(narrow));
      v128.store(wide, i32x4.extend_high_i16x8_u(narrow), 16);
    }
  }
}
