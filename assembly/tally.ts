// Counting the values, or the losing heaps, in a stretch of a table.

/** A lane counts in a byte, so a piece is under 256 vectors. */
const PIECE_BYTES: u32 = 16 * 240;
/** With more values than this, counting cell by cell is quicker than a pass for every four. */
const MOST_VALUES: u32 = 40;

function add(counts: usize, value: u32, amount: u32): void {
  store<u32>(counts + 4 * value, load<u32>(counts + 4 * value) + amount);
}

function addLanes(counts: usize, value: u32, lanes: v128): u32 {
  const sums = i32x4.extadd_pairwise_i16x8_u(i16x8.extadd_pairwise_i8x16_u(lanes));
  const halves = i64x2.extract_lane(sums, 0) + i64x2.extract_lane(sums, 1);
  const amount = u32(halves) + u32(halves >> 32);
  add(counts, value, amount);
  return amount;
}

/** Counts the four values from `first` on, and returns how many cells have them. */
function tallyFour(piece: usize, first: u32, counts: usize): u32 {
  const value0 = i8x16.splat(i8(first));
  const value1 = i8x16.splat(i8(first + 1));
  const value2 = i8x16.splat(i8(first + 2));
  const value3 = i8x16.splat(i8(first + 3));
  let count0 = i8x16.splat(0);
  let count1 = count0;
  let count2 = count0;
  let count3 = count0;
  let at = piece;
  do {
    const cells = v128.load(at);
    count0 = i8x16.sub(count0, i8x16.eq(cells, value0));
    count1 = i8x16.sub(count1, i8x16.eq(cells, value1));
    count2 = i8x16.sub(count2, i8x16.eq(cells, value2));
    count3 = i8x16.sub(count3, i8x16.eq(cells, value3));
    at += 16;
  } while (at < piece + PIECE_BYTES);
  const low = addLanes(counts, first, count0) + addLanes(counts, first + 1, count1);
  return low + addLanes(counts, first + 2, count2) + addLanes(counts, first + 3, count3);
}

function tallyEach<T>(cells: usize, count: u32, counts: usize): void {
  for (let index: u32 = 0; index < count; index++) {
    inline.always(add(counts, load<T>(cells + index * sizeof<T>()), 1));
  }
}

/** Counts by vector passes. Returns whether they paid. */
function tallyPiece(piece: usize, counts: usize): bool {
  let first: u32 = 0;
  for (let left = PIECE_BYTES; left > 0; first += 4) left -= tallyFour(piece, first, counts);
  return first <= MOST_VALUES;
}

/** Counts `count` cells into `counts`, a u32 for each value below `valueLimit`. Returns the greatest plus 1. */
export function tallyValues(
  cells: usize,
  count: u32,
  bits: u32,
  counts: usize,
  valueLimit: u32,
): u32 {
  memory.fill(counts, 0, 4 * valueLimit);
  if (bits === 16) tallyEach<u16>(cells, count, counts);
  else if (bits === 32) tallyEach<u32>(cells, count, counts);
  else {
    let done: u32 = 0;
    for (let pays = true; pays && done + PIECE_BYTES <= count; done += PIECE_BYTES) {
      pays = tallyPiece(cells + done, counts);
    }
    tallyEach<u8>(cells + done, count - done, counts);
  }
  let values = valueLimit;
  while (values > 0 && load<u32>(counts + 4 * values - 4) === 0) values--;
  return values;
}

function leadingBelow<T>(cells: usize, count: u32, least: u32): u32 {
  const bound = v128.splat<T>(<T>least);
  const lanes: u32 = 16 / sizeof<T>();
  let index: u32 = 0;
  while (
    index + lanes <= count &&
    !v128.any_true(v128.ge<T>(v128.load(cells + index * sizeof<T>()), bound))
  )
    index += lanes;
  while (u32(load<T>(cells + index * sizeof<T>())) < least) index++;
  return index;
}

/** How many cells come before the first that is `least` or more. */
export function countBelowLeast(cells: usize, count: u32, bits: u32, least: u32): u32 {
  if (bits === 8) return leadingBelow<u8>(cells, count, least);
  return bits === 16
    ? leadingBelow<u16>(cells, count, least)
    : leadingBelow<u32>(cells, count, least);
}

/** How many of the bits from `from` to `to` are set. */
export function countBits(bits: usize, from: u32, to: u32): u32 {
  if (from >= to) return 0;
  const first = bits + ((from >> 6) << 3);
  const last = bits + (((to - 1) >> 6) << 3);
  let count: u64 = 0;
  let word = first;
  for (; word + 24 <= last; word += 32) {
    count += popcnt(load<u64>(word)) + popcnt(load<u64>(word, 8));
    count += popcnt(load<u64>(word, 16)) + popcnt(load<u64>(word, 24));
  }
  for (; word <= last; word += 8) count += popcnt(load<u64>(word));
  count -= popcnt(load<u64>(first) & ~(u64.MAX_VALUE << from));
  return u32(count - popcnt((load<u64>(last) >> (to - 1)) >> 1));
}
