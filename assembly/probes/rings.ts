// Probes: a dense subtraction game whose moves avoid some remainders, such as the primes.
//
// Modulo `modulus`, nearly all moves lie in a few common classes. A heap has an option of value v
// if some heap of that value, in a class that a common move leads to, is a move away. Where there
// are many such heaps, one of the first few probed is. Where the heap itself gets value v there
// can only be few, or one of them would have been hit. So each value is settled in a few probes,
// however many moves there are. The least moves, and those of the rare classes, are read directly.
//
// Shared:  | class masks | direct moves | a count and a ring for each value and class | move bits
// Scratch: marks for a plain mex, `valueLimit` + 1 bytes
//
// A ring holds the latest heaps of its value and class. If it runs out before the question is
// settled, or the value is past those tracked, the heap gets a plain mex.

import { shared } from "../job";
import { greatestMove, modulus, moveCount, moves } from "../subtraction";

export const BLOCK: u32 = 1024;
const MAX_CLASSES: u32 = 32;
/** A class with no more moves than this is rare. */
export const RARE_MOVES: u32 = 2;
const LEAST_MOVES: u32 = 16;
export const VALUES: u32 = 64;
const RING: u32 = 128;

/** For each class of heap, a bit for each class that a common move leads to. */
const REACHED: u32 = 0;
/** For each value, a bit for each class that has had it. */
const TAKEN: u32 = REACHED + 4 * MAX_CLASSES;
/** This list starts with its length in bytes. */
export const DIRECT: u32 = TAKEN + 4 * VALUES;
const COUNTS: u32 = 1024;
const RINGS: u32 = COUNTS + 4 * VALUES * MAX_CLASSES;
export const BITS: u32 = RINGS + 4 * RING * VALUES * MAX_CLASSES;

function append(list: usize, entry: u32): void {
  const bytes = load<u32>(list) + 4;
  store<u32>(list + bytes, entry);
  store<u32>(list, bytes);
}

function setBit(word: usize, bit: u32): void {
  store<u32>(word, load<u32>(word) | (1 << bit));
}

export function enter(heap: u32, heapClass: u32, value: u32): void {
  if (value >= VALUES) return;
  setBit(shared + TAKEN + 4 * value, heapClass);
  const slot = value * modulus + heapClass;
  const count = load<u32>(shared + 4 * slot, COUNTS);
  store<u32>(shared + 4 * (slot * RING + (count % RING)), heap, RINGS);
  store<u32>(shared + 4 * slot, count + 1, COUNTS);
}

export function sortMoves(): void {
  // The rings are not yet in use, so they lend the room to count each class.
  const sizes = shared + RINGS;
  memory.fill(shared, 0, RINGS + 4 * MAX_CLASSES);
  memory.fill(shared + BITS, 0, (greatestMove() >> 3) + 4);
  for (let index: u32 = 0; index < moveCount; index++) {
    const move = load<u32>(moves + 4 * index);
    const size = sizes + 4 * (move % modulus);
    setBit(shared + BITS + 4 * (move >> 5), move & 31);
    store<u32>(size, load<u32>(size) + 1);
  }
  for (let moveClass: u32 = 0; moveClass < modulus; moveClass++) {
    if (load<u32>(sizes + 4 * moveClass) <= RARE_MOVES) continue;
    for (let target: u32 = 0; target < modulus; target++) {
      setBit(shared + REACHED + 4 * ((target + moveClass) % modulus), target);
    }
  }
  for (let index: u32 = 0; index < moveCount; index++) {
    const move = load<u32>(moves + 4 * index);
    const isRare = load<u32>(sizes + 4 * (move % modulus)) <= RARE_MOVES;
    if (isRare || index < LEAST_MOVES) append(shared + DIRECT, move);
  }
}

export enum Answer {
  No,
  Yes,
  Unknown,
}

/** Whether a common move leads from `heap` to `value`. */
export function probe(heap: u32, heapClass: u32, value: u32, greatest: u32): Answer {
  const base = shared;
  let answer = Answer.No;
  let classes = load<u32>(base + 4 * heapClass, REACHED) & load<u32>(base + 4 * value, TAKEN);
  for (; classes !== 0; classes &= classes - 1) {
    const slot = value * modulus + ctz(classes);
    const count = load<u32>(base + 4 * slot, COUNTS);
    const oldest = count - min(count, RING);
    let next = count;
    for (; next > oldest; next--) {
      const amount = heap - load<u32>(base + 4 * (slot * RING + ((next - 1) % RING)), RINGS);
      if (amount > greatest) break;
      if ((load<u8>(base + (amount >> 3), BITS) >> u8(amount & 7)) & 1) return Answer.Yes;
    }
    if (next === oldest && oldest > 0) answer = Answer.Unknown;
  }
  return answer;
}

export function nextClass(heapClass: u32): u32 {
  return heapClass + 1 === modulus ? 0 : heapClass + 1;
}
