// Runs: a subtraction game whose moves make a few runs of consecutive amounts.
//
// From one heap to the next, a run gains one option and loses one. So it is enough to count how
// many options have each value. The values that have none are a tree of bits, with the mex at its
// left. For outcomes, only value 0 is counted.
//
// Shared: | the runs (see list.ts) | the tree's top, middle and leaves | a u32 count for each value
//
// Cost: two counts for each heap and run, however long the runs are.

import { scratch, shared } from "../job";
import {
  assertBlock,
  cellBits,
  firstLosable,
  moveFrom,
  moves,
  table,
  valueLimit,
} from "../subtraction";
import { cellAt } from "../values/cells";
import { listRuns, runsEnd } from "./list";

export const BLOCK: u32 = 1024;
/** The tree has room for 2^21 values, which no set's moves outnumber, and one more. */
const TOP_BYTES: u32 = 128;
export const LEAVES: u32 = TOP_BYTES + 8192;

function countsOf(tree: usize): usize {
  return tree + LEAVES + (valueLimit >> 3) + 8;
}

/** Flips a bit of a row of words. Returns whether its word was or became empty. */
function flip(row: usize, bit: u32): bool {
  const word = row + 8 * (bit >> 6);
  const mask = u64(1) << bit;
  const flipped = load<u64>(word) ^ mask;
  store<u64>(word, flipped);
  return (flipped & ~mask) === 0;
}

/** Adds 1 or -1 to a value's count. */
function recount(tree: usize, counts: usize, value: u32, change: i32): void {
  const count = load<u32>(counts + 4 * value);
  assert(value < valueLimit && (count > 0 || change > 0));
  store<u32>(counts + 4 * value, count + change);
  if (count === u32(change < 0) && flip(tree + LEAVES, value) && flip(tree + TOP_BYTES, value >> 6))
    flip(tree, value >> 12);
}

function leastUncounted(tree: usize): u32 {
  let top = tree;
  while (load<u64>(top) === 0) top += 8;
  const middle = 8 * (top - tree) + u32(ctz(load<u64>(top)));
  const leaf = 64 * middle + u32(ctz(load<u64>(tree + 8 * middle, TOP_BYTES)));
  return 64 * leaf + u32(ctz(load<u64>(tree + 8 * leaf, LEAVES)));
}

function prepareValues<T>(start: u32): void {
  const tree = runsEnd();
  const counts = countsOf(tree);
  assert(counts + 4 * valueLimit <= scratch);
  memory.fill(tree, 0, counts + 4 * valueLimit - tree);
  for (let leaf: u32 = 0; leaf <= valueLimit >> 6; leaf++) {
    store<u64>(tree + 8 * leaf, u64.MAX_VALUE, LEAVES);
    if (flip(tree + TOP_BYTES, leaf)) flip(tree, leaf >> 6);
  }
  for (let move = moves, last = moveFrom(start + 1); move < last; move += 4)
    recount(tree, counts, load<T>(cellAt<T>(start - load<u32>(move))), 1);
}

function finishValues<T>(start: u32): u32 {
  const tree = runsEnd();
  const counts = countsOf(tree);
  for (let heap = start; heap < start + BLOCK; heap++) {
    const value = inline.always(leastUncounted(tree));
    if (value >= valueLimit) return heap;
    const cell = cellAt<T>(heap);
    store<T>(cell, value);
    for (let run = shared; run < tree && load<u32>(run) <= heap + 1; run += 8) {
      const gained: u32 = load<T>(cell - (load<u32>(run) - 1) * sizeof<T>());
      inline.always(recount(tree, counts, gained, 1));
      if (load<u32>(run, 4) > heap) break;
      const lost: u32 = load<T>(cell - load<u32>(run, 4) * sizeof<T>());
      inline.always(recount(tree, counts, lost, -1));
    }
  }
  return start + BLOCK;
}

/** 1 if the heap loses. */
function bitOf(heap: u32): u32 {
  return (u32(load<u8>(table + (heap >> 3))) >> (heap & 7)) & 1;
}

function prepareOutcomes(start: u32): void {
  let losing: u32 = 0;
  for (let move = moves, last = moveFrom(start + 1); move < last; move += 4)
    losing += bitOf(start - load<u32>(move));
  store<u32>(runsEnd(), losing);
}

function finishOutcomes(start: u32): u32 {
  const end = runsEnd();
  let losing = load<u32>(end);
  for (let heap = start, byte: u32 = 0; heap < start + BLOCK; heap++) {
    byte =
      select<u32>(byte, 0, heap & 7) | (u32(losing === 0 && heap >= firstLosable) << (heap & 7));
    store<u8>(table + (heap >> 3), byte);
    for (let run = shared; run < end && load<u32>(run) <= heap + 1; run += 8) {
      losing += bitOf(heap + 1 - load<u32>(run));
      if (load<u32>(run, 4) <= heap) losing -= bitOf(heap - load<u32>(run, 4));
    }
  }
  store<u32>(end, losing);
  return start + BLOCK;
}

export function runsPrepare(start: u32): void {
  listRuns();
  if (cellBits === 1) prepareOutcomes(start);
  else if (cellBits === 8) prepareValues<u8>(start);
  else if (cellBits === 16) prepareValues<u16>(start);
  else prepareValues<u32>(start);
}

/** Each count follows from the one before, so there is nothing to do ahead. */
export function runsGather(_start: u32, _known: u32): void {}

export function runsFinish(start: u32, known: u32): u32 {
  assertBlock(start, known, BLOCK);
  if (cellBits === 1) return finishOutcomes(start);
  if (cellBits === 8) return finishValues<u8>(start);
  return cellBits === 16 ? finishValues<u16>(start) : finishValues<u32>(start);
}
