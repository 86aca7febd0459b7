// Moves from an iterable that increases, and may be endless.

import { InputError } from "../base/errors.js";
import { countBelow, MOST_MOVES, parseMove } from "./moves.js";

interface Reading {
  readonly iterator: Iterator<unknown>;
  readonly moves: number[];
  /** Whether it has passed 2^53, so that reading ahead is over. */
  isPast?: boolean;
  /** How it ended, if it has. */
  end?: { readonly error?: unknown };
}

/** A generator can be read only once, so what it gave is kept for its next use. */
const readings = new WeakMap<Iterator<unknown>, Reading>();

/** So many more than are needed are read, since a later move that is smaller would be missed. */
const READ_AHEAD = 64;

function readOn(reading: Reading, heapCount: number): void {
  const { iterator, moves } = reading;
  // The iterator of a Set, a Map or an array ends, so it is read whole.
  const surelyEnds = / Iterator\]$/.test(String(iterator));
  const isNeeded = (): boolean => (moves.at(-1) ?? -1) < heapCount;
  const isAhead = (): boolean => !surelyEnds && (moves.at(-1 - READ_AHEAD) ?? -1) >= heapCount;
  while (moves.length <= MOST_MOVES && !reading.isPast && !isAhead()) {
    const next = iterator.next();
    if (next.done) {
      reading.end = {};
      return;
    }
    reading.isPast = !isNeeded() && Number(next.value) > 2 ** 53;
    if (reading.isPast) return;
    const move = parseMove(next.value);
    const previous = moves.at(-1) ?? 0;
    if (move <= previous) {
      throw new InputError(
        `An iterable of moves must increase, but ${move} follows ${previous}. An array may be in any order.`,
      );
    }
    moves.push(move);
  }
}

/** The moves below `heapCount`, or else the first; and the next one, if there is one. */
export function takeMoves(
  items: Iterable<unknown>,
  heapCount: number,
): { moves: number[]; next: number | undefined } {
  const iterator = items[Symbol.iterator]();
  const reading = readings.get(iterator) ?? { iterator, moves: [] };
  readings.set(iterator, reading);
  try {
    if (!reading.end) readOn(reading, heapCount);
  } catch (error) {
    reading.end = { error };
  }
  if (reading.end?.error) throw reading.end.error;
  if (reading.isPast && (reading.moves.at(-1) as number) < heapCount)
    throw new InputError("A move is at most 2^53, and this iterable's next one is greater.");
  const count = Math.min(countBelow(reading.moves, heapCount), MOST_MOVES);
  return { moves: reading.moves.slice(0, Math.max(count, 1)), next: reading.moves[count] };
}
