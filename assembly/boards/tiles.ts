// Moves and compares the tiles of a board of steps.

/** Copies so many rows of `bytes` each, a multiple of 16, and returns a hash of them. */
export function copyRows(
  from: usize,
  fromStride: u32,
  to: usize,
  toStride: u32,
  bytes: u32,
  rows: u32,
): i32 {
  let hash = i32x4.splat(0);
  for (let row: u32 = 0; row < rows; row++) {
    let sum = i32x4.splat(0);
    for (let at: u32 = 0; at < bytes; at += 16) {
      const part = v128.load(from + row * fromStride + at);
      v128.store(to + row * toStride + at, part);
      sum = i32x4.add(i32x4.add(sum, i32x4.shl(sum, 3)), part);
    }
    hash = i32x4.mul(
      v128.xor(i32x4.add(hash, sum), i32x4.shr_u(hash, 15)),
      i32x4.splat(0x2c1b3c6d),
    );
  }
  const halves = i64x2.extract_lane(hash, 0) * 3 + i64x2.extract_lane(hash, 1);
  return i32((halves * ((i64(0x2c1b3c6d) << 32) | 0x297a2d39)) >> 35);
}

export function areSameBytes(first: usize, second: usize, bytes: u32): bool {
  let differences = i8x16.splat(0);
  for (let at: u32 = 0; at < bytes; at += 16)
    differences = v128.or(differences, v128.xor(v128.load(first + at), v128.load(second + at)));
  return !v128.any_true(differences);
}
