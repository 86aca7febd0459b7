// Moves from an iterable that increases, and may be endless.

import { InputError } from "../errors.js";
import { countBelow, MAX_MOVES, parseMove } from "./moves.js";

interface Reading {
  readonly iterator: Iterator<unknown>;
  readonly moves: number[];
  /** How it ended, if it has. */
  end?: { readonly error?: unknown };
}

/** A generator can be read only once, so what it gave is kept for its next use. */
const readings = new WeakMap<Iterator<unknown>, Reading>();

function readOn(reading: Reading, heapCount: number): void {
  const { iterator, moves } = reading;
  while (moves.length <= MAX_MOVES && (moves.length === 0 || moves[moves.length - 1] < heapCount)) {
    const next = iterator.next();
    if (next.done) {
      reading.end = {};
      return;
    }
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
  const count = Math.min(countBelow(reading.moves, heapCount), MAX_MOVES);
  return { moves: reading.moves.slice(0, Math.max(count, 1)), next: reading.moves[count] };
}
