// A walk of the tree for outcomes. It jumps from one losing heap to the next.
//
// The path holds each losing heap with a key that decides all later heaps, and a hash table says
// where on the path a key last stood. So a walk ends at its first repeat, even of a key that an
// ancestor saw. The table is never cleared, because a hit counts only if the path bears it out.
//
// While moves are undecided, the key is the window of earlier heaps. After that it is the word of
// later heaps that no move blocks, which repeats sooner. Only the second kind has bit 63.

import { floorOf, keepRepeat } from "./results";
import { Play, Search } from "./state";
import { addLeaf, defer, Fork, isEmpty, pushFork, WALK_MEMORY } from "./tree";

const CURRENT: u64 = u64(1) << 63;
const HASH_BITS: u32 = 12;
/** For each hash, a u32: a step's distance from the path's start. */
const TABLE: usize = WALK_MEMORY;
/** A step is a u64 key and an i32 heap. One more lies before the first. */
const STEP: u32 = 16;
const PATH: usize = TABLE + (4 << HASH_BITS) + STEP;
const HEAP: usize = PATH + 8;
/** On a longer path the keys would push each other out of the table. */
const PATH_BYTES: u32 = STEP << (HASH_BITS + 3);
const FAR_BELOW: i32 = -1 << 30;

export function prepareOutcomes(search: Search): void {
  memory.fill(TABLE, 0, 4 << HASH_BITS);
  // In sink play the seed before the first step is a heap of the table.
  store<i32>(HEAP - STEP, search.play === Play.Sink ? -1 : FAR_BELOW);
}

function slotOf(key: u64): usize {
  return 4 * u32((key * ((u64(0x9e3779b9) << 32) | 0x7f4a7c15)) >> (64 - HASH_BITS));
}

/** Makes a leaf of a walk whose steps `earlier` and `later` have one key. */
function endWalk(search: Search, moves: u64, undecided: u64, earlier: u32, later: u32): void {
  const period = load<i32>(later, HEAP) - load<i32>(earlier, HEAP);
  let early = earlier;
  let late = later;
  while (load<i32>(early, HEAP - STEP) + period === load<i32>(late, HEAP - STEP)) {
    if (early === 0) break;
    early -= STEP;
    late -= STEP;
  }
  const lastOdd = max(load<i32>(early, HEAP - STEP), load<i32>(late, HEAP - STEP) - period);
  const isFromSink = load<i32>(early, HEAP - STEP) + period === load<i32>(late, HEAP - STEP);
  const floor = inline.always(floorOf(search, u32(ctz(moves))));
  const result = inline.always(addLeaf(search, moves, undecided));
  inline.always(keepRepeat(search, result, isFromSink ? 0 : max(lastOdd + 1 - floor, 0), period));
}

function enter(at: u32, step: u32, key: u64, heap: u32): void {
  store<u32>(inline.always(slotOf(key)), at + step, TABLE);
  store<u64>(at + step, key, PATH);
  store<u32>(at + step, heap, HEAP);
}

/**
 * Goes on from the first free heap from `start`, with every move decided. Returns how many steps it took.
 * Once one key has repeated so do all later ones, and it is enough to look up every fourth.
 */
function walkDecided(search: Search, moves: u64, from: u32, start: u32, unblocked: u64): u32 {
  const spared = ~(moves | 1);
  let heap = start;
  let free = unblocked;
  let at = from;
  do {
    let jump = ctz(free);
    free = u64(i64(free) >> jump);
    heap += u32(jump);
    inline.always(enter(at, 0, free, heap));
    free &= spared;

    jump = ctz(free);
    free = u64(i64(free) >> jump);
    heap += u32(jump);
    inline.always(enter(at, STEP, free, heap));
    free &= spared;

    jump = ctz(free);
    free = u64(i64(free) >> jump);
    heap += u32(jump);
    inline.always(enter(at, 2 * STEP, free, heap));
    free &= spared;

    jump = ctz(free);
    free = u64(i64(free) >> jump);
    heap += u32(jump);
    const earlier = load<u32>(inline.always(slotOf(free)), TABLE);
    inline.always(enter(at, 3 * STEP, free, heap));
    at += 4 * STEP;
    const differs = load<u64>(earlier, PATH) ^ free;
    if ((differs | u64(earlier >= at - STEP)) === 0) {
      inline.always(endWalk(search, moves, 0, earlier, at - STEP));
      return (at - from) / STEP;
    }
    free &= spared;
  } while (at < PATH_BYTES);
  return defer(search, moves, 0);
}

/** Walks a branch in which the move `added` has just come in, or a root. Returns how many steps it took. */
export function walkOutcomes(search: Search, fork: Fork, moves: u64, open: u64, added: u64): u32 {
  const first: u32 = added === 0 ? 0 : fork.step;
  let heap: u32 = added === 0 ? 0 : fork.heap;
  let past = fork.past;
  let free = fork.free & ~(past >> (63 - added));
  if (added === 0) {
    past = load<u64>(search.seeds - 8) >> 1;
    free = u64.MAX_VALUE;
    for (let rest = moves; rest !== 0; rest &= rest - 1) free &= ~(past >> (63 - ctz(rest)));
  }
  if (open === 0) return walkDecided(search, moves, first, heap, free);
  const window = u64(i64(CURRENT) >> (63 - clz(moves))) ^ CURRENT;
  const spared = ~(moves | 1);
  let undecided = open;
  let at = first;
  do {
    const jump = ctz(free);
    free = u64(i64(free) >> jump);
    past = (past >> jump) & window;
    heap += u32(jump);
    const slot = inline.always(slotOf(past));
    const earlier = load<u32>(slot, TABLE);
    store<u32>(at, heap, HEAP);
    if (load<u64>(earlier, PATH) === past && earlier < at) {
      inline.always(endWalk(search, moves, undecided, earlier, at));
      return (at - first) / STEP;
    }
    store<u32>(slot, at, TABLE);
    store<u64>(at, past, PATH);
    const asked = past & undecided;
    if (asked !== 0) {
      const next = inline.always(pushFork(search, moves, undecided, asked));
      next.past = past;
      next.free = free;
      next.heap = heap;
      next.step = at;
      undecided ^= asked;
      if (inline.always(isEmpty(search, moves, undecided))) return (at - first) / STEP;
    }
    free &= spared;
    past |= CURRENT;
    at += STEP;
  } while (at < PATH_BYTES);
  return defer(search, moves, undecided);
}
