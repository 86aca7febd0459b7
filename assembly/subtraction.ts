// What the kernels of a subtraction game know of it, beside what job.ts gives every kernel.
//
// Heaps are numbered from `table`. Once the driver has dropped old heaps, at least max(S)
// remain, so "a move is legal if it is at most the heap" holds either way.

import { SETTINGS, shared } from "./job";

@unmanaged
class SubtractionSetup {
  /** The cell of heap 0. The 2,048 cells before it offer no option: all ones, or zero bits. */
  table: usize;
  /** 8, 16 or 32 for values. 1 for outcomes, where a set bit is a losing heap. */
  cellBits: u32;
  /** The moves, as ascending u32s. */
  moves: usize;
  moveCount: u32;
  /** Values: there is room for those below this. */
  valueLimit: u32;
  /** Outcomes: no heap below this one loses. It is the least move in misere play, else 0. */
  firstLosable: u32;
  /** Lanes: how many times eight values the planes hold, and how many heaps before the block. */
  octets: u32;
  nearHeaps: u32;
  /** Marks: the share of moves that are listed, in 256ths. */
  listedShare: u32;
  /** Layers: 1 if the whole window is one batch. */
  isOneBatch: u32;
  /** Layers and spread: the length of each copy of the move bitset. */
  moveBitsBytes: u32;
  /** Probes: what the moves are classed by. */
  modulus: u32;
  /** Sieve: where in `shared` the losing heaps are listed, and how many there is room for. */
  listOffset: u32;
  listRoom: u32;
  /** Sieve: there is a rank for every 2^this heaps. */
  stepBits: u32;
  /** Sieve, where its list stands for the table: the heap of the first cell, and the moves past u32s, as f64s that end in 2^53. */
  origin: f64;
  farMoves: usize;
  /** Runs: how many the moves make. */
  runCount: u32;
}

// This thread's copies.
export let table: usize = 0;
export let cellBits: u32 = 0;
export let moves: usize = 0;
export let moveCount: u32 = 0;
export let valueLimit: u32 = 0;
export let firstLosable: u32 = 0;
export let octets: u32 = 0;
export let nearHeaps: u32 = 0;
export let listedShare: u32 = 0;
export let isOneBatch: u32 = 0;
export let moveBitsBytes: u32 = 0;
export let modulus: u32 = 0;
export let listOffset: u32 = 0;
export let listRoom: u32 = 0;
export let stepBits: u32 = 0;
export let origin: u64 = 0;
export let farMoves: usize = 0;
export let runCount: u32 = 0;

export function configureSubtraction(): void {
  const setup = changetype<SubtractionSetup>(SETTINGS);
  table = setup.table;
  cellBits = setup.cellBits;
  moves = setup.moves;
  moveCount = setup.moveCount;
  valueLimit = setup.valueLimit;
  firstLosable = setup.firstLosable;
  octets = setup.octets;
  nearHeaps = setup.nearHeaps;
  listedShare = setup.listedShare;
  isOneBatch = setup.isOneBatch;
  moveBitsBytes = setup.moveBitsBytes;
  modulus = setup.modulus;
  listOffset = setup.listOffset;
  listRoom = setup.listRoom;
  stepBits = setup.stepBits;
  origin = u64(setup.origin);
  farMoves = setup.farMoves;
  runCount = setup.runCount;
  assert(moves + 4 * moveCount <= shared);
  for (let index: u32 = 1; !ASC_NO_ASSERT && index < moveCount; index++)
    assert(load<u32>(moves + 4 * index - 4) < load<u32>(moves + 4 * index));
}

/** What every step of a subtraction kernel relies on. Asserts are only in the build that the tests run. */
export function assertBlock(start: u32, known: u32, heaps: u32): void {
  assert(start % heaps === 0 && known <= start);
  assert(cellBits === 1 || (cellBits % 8 === 0 && u64(valueLimit) <= u64(1) << cellBits));
  assert(u64(table) + ((u64(start + heaps) * cellBits) >> 3) <= moves);
}

/** The address of the first move that is `amount` or more, or the end of the list. */
export function moveFrom(amount: u32): usize {
  let low: u32 = 0;
  let high = moveCount;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (load<u32>(moves + (middle << 2)) < amount) low = middle + 1;
    else high = middle;
  }
  return moves + (low << 2);
}

/** The greatest move, or 0 if there is none. */
export function greatestMove(): u32 {
  return moveCount > 0 ? load<u32>(moves + ((moveCount - 1) << 2)) : 0;
}

/** The lowest heap that `heap` or a later one can move to. */
export function lowestOption(heap: u32): u32 {
  return heap - min(heap, greatestMove());
}

/** Bit s is set for each move s below 64, and bit 0 as well. */
export function wordOfMoves(): u64 {
  let word: u64 = 1;
  for (let move = moves, end = moveFrom(64); move < end; move += 4) {
    word |= u64(1) << load<u32>(move);
  }
  return word;
}

/** Which of the 64 heaps from `heap` on may lose at all. */
export function losableWord(heap: u32): u64 {
  if (heap >= firstLosable) return u64.MAX_VALUE;
  return firstLosable - heap < 64 ? u64.MAX_VALUE << (firstLosable - heap) : 0;
}
