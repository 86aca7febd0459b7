// The mex of a heap whose options are stamped, and maybe also all the heaps between two but for a few holes.
//
// An option's value v is stamped by storing the heap plus 1 in entry v of `stamps`.

import { enterLatest, latestOf, leastAbsent, plantTree } from "./latest";

@unmanaged
export class Interval {
  cells: usize;
  cellBits: u32;
  valueLimit: u32;
  stamps: usize;
  /** The tree of latest.ts, and how many heaps it has been given. */
  tree: usize;
  entered: u32;
  /** With holes: for each heap, the one before it of its value, plus 1. Its top bit marks a hole. */
  earlier: usize;
  /** Where the current heap's holes are listed, as u32s. */
  holes: usize;
  /** Whether the last interval had any heap that is no hole. */
  canMove: u32;
  /** How many heaps have been read through, one by one. */
  work: u32;
}

const HOLE: u32 = 1 << 31;

/** The least value that is not stamped. The entry past the last value never is. */
export function leastUnstamped(stamps: usize, stamp: u32): u32 {
  const wanted = i32x4.splat(stamp);
  let at = stamps;
  while (i32x4.all_true(i32x4.eq(v128.load(at), wanted))) at += 16;
  return u32(at - stamps) / 4 + ctz(i32x4.bitmask(i32x4.ne(v128.load(at), wanted)));
}

function valueAt<T>(interval: Interval, heap: u32): u32 {
  return load<T>(interval.cells + heap * sizeof<T>());
}

function isStamped(interval: Interval, value: u32, stamp: u32): bool {
  return load<u32>(interval.stamps + 4 * value) === stamp;
}

function isHole(interval: Interval, heap: u32): bool {
  return interval.earlier !== 0 && load<u32>(interval.earlier + 4 * heap) >= HOLE;
}

/** Marks the listed holes, or takes the marks off. Returns how many there are. */
function markHoles(interval: Interval, end: usize, mark: u32): u32 {
  let count: u32 = 0;
  for (let hole = interval.holes; hole < end; hole += 4) {
    const slot = interval.earlier + 4 * load<u32>(hole);
    count += u32(load<u32>(slot) < HOLE);
    store<u32>(slot, (load<u32>(slot) & ~HOLE) | mark);
  }
  return count;
}

/** The tree cannot give heaps back, so an interval that ends sooner than an earlier one is read through. */
function readThrough<T>(interval: Interval, stamp: u32, from: u32, last: u32): u32 {
  for (let heap = from; heap <= last; heap++)
    if (!isHole(interval, heap))
      store<u32>(interval.stamps + 4 * valueAt<T>(interval, heap), stamp);
  interval.work += last - from;
  return leastUnstamped(interval.stamps, stamp);
}

/** The least of `mex` and the values that, from heap `from` on, only holes have. */
function leastInHoles<T>(interval: Interval, stamp: u32, end: usize, from: u32, mex: u32): u32 {
  let least = mex;
  for (let hole = interval.holes; hole < end; hole += 4) {
    const value = valueAt<T>(interval, load<u32>(hole));
    let holder = latestOf(interval.tree, value);
    while (holder > from && isHole(interval, holder - 1))
      holder = load<u32>(interval.earlier + 4 * (holder - 1)) & ~HOLE;
    if (holder <= from && !isStamped(interval, value, stamp)) least = min(least, value);
  }
  return least;
}

function mexWith<T>(interval: Interval, stamp: u32, from: u32, last: u32, holesEnd: usize): u32 {
  const tree = interval.tree;
  for (let heap = interval.entered; heap <= last; heap++) {
    const before = enterLatest(tree, valueAt<T>(interval, heap), heap);
    if (interval.earlier !== 0) store<u32>(interval.earlier + 4 * heap, before);
    interval.entered = heap + 1;
  }
  const hasHoles = interval.holes < holesEnd;
  interval.canMove = u32(!hasHoles || markHoles(interval, holesEnd, HOLE) <= last - from);
  let mex: u32;
  if (last + 1 < interval.entered) mex = readThrough<T>(interval, stamp, from, last);
  else {
    mex = leastAbsent(tree, interval.valueLimit, 0, from);
    while (isStamped(interval, mex, stamp))
      mex = leastAbsent(tree, interval.valueLimit, mex + 1, from);
    if (hasHoles) mex = leastInHoles<T>(interval, stamp, holesEnd, from, mex);
  }
  if (hasHoles) markHoles(interval, holesEnd, 0);
  return mex;
}

export function prepareInterval(state: usize): void {
  const interval = changetype<Interval>(state);
  plantTree(interval.tree, interval.valueLimit);
}

/** The mex of the stamped values, and those of the heaps from `from` to `last` that are not listed as holes. */
export function mexWithInterval(
  state: usize,
  stamp: u32,
  from: i32,
  last: i32,
  holesEnd: usize,
): u32 {
  const interval = changetype<Interval>(state);
  interval.canMove = 0;
  if (from > last) return leastUnstamped(interval.stamps, stamp);
  if (interval.cellBits === 8) return mexWith<u8>(interval, stamp, from, last, holesEnd);
  if (interval.cellBits === 16) return mexWith<u16>(interval, stamp, from, last, holesEnd);
  return mexWith<u32>(interval, stamp, from, last, holesEnd);
}
