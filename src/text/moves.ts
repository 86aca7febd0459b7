// Finite sets of moves: read from text or from the caller's collection, and spelt again.

import { InputError, quote } from "../base/errors.js";
import { grown } from "../base/lists.js";
import { splitMoves } from "./list.js";
import { parseCount } from "./numbers.js";
import { unquote } from "./typed.js";

export const MOST_MOVES = 1_000_000;

const RANGE = /^([^-]+)-([^-]+)$/;

export function parseMove(input: unknown): number {
  if (typeof input === "string" && /^[1-9]\d{0,14}$/.test(input)) return Number(input);
  if (Number.isSafeInteger(input) && Number(input) > 0) return Number(input);
  return parseCount(input, "A move", 1);
}

export function tooMany(): InputError {
  return new InputError(
    `A set has at most ${MOST_MOVES} moves, and this one has more. In a subtraction game's own text, a range counts as one.`,
  );
}

/** Collects moves in any order, and ranges of them, without repeats. */
export class MoveSet {
  #singles = new Float64Array(8);
  #count = 0;
  readonly #ranges: [number, number][] = [];

  #reserve(count: number): void {
    if (count > this.#singles.length)
      this.#singles = grown(this.#singles, Math.max(count, 2 * this.#count));
  }

  /** Adds a move or, from text, a range such as `1-4`. */
  add(item: unknown): void {
    const range = typeof item === "string" && !/e-/i.test(item) ? RANGE.exec(item) : null;
    if (!range) {
      this.#reserve(this.#count + 1);
      this.#singles[this.#count++] = parseMove(item);
      return;
    }
    const first = parseMove(range[1]);
    const last = parseMove(range[2]);
    if (first > last)
      throw new InputError(`The range ${quote(item)} descends; write ${last}-${first}.`);
    this.#ranges.push([first, last]);
  }

  /** The first and the last move of each range, ascending, if there are too many moves to list. */
  longRanges(): [number, number][] | undefined {
    const most = this.#ranges.reduce((sum, [first, last]) => sum + last - first + 1, this.#count);
    if (most <= MOST_MOVES) return undefined;
    const singles = Array.from(this.#singles.subarray(0, this.#count), (move): [number, number] => [
      move,
      move,
    ]);
    const ranges: [number, number][] = [];
    for (const [first, last] of [...singles, ...this.#ranges].sort((a, b) => a[0] - b[0])) {
      const before = ranges.at(-1);
      if (before && first - 1 <= before[1]) before[1] = Math.max(before[1], last);
      else ranges.push([first, last]);
    }
    if (ranges.length > MOST_MOVES) throw tooMany();
    return countMoves(ranges) > MOST_MOVES ? ranges : undefined;
  }

  /** The moves, ascending. */
  finish(): Float64Array {
    const hasSingles = this.#count > 0;
    let covered = 0;
    let inRanges = 0;
    for (const [first, last] of this.#ranges.sort((a, b) => a[0] - b[0])) {
      const fresh = last - Math.max(first - 1, covered);
      inRanges += Math.max(fresh, 0);
      if (inRanges > MOST_MOVES) throw tooMany();
      this.#reserve(this.#count + fresh);
      for (let back = fresh - 1; back >= 0; back--) this.#singles[this.#count++] = last - back;
      covered = Math.max(covered, last);
    }
    const sorted = this.#singles.subarray(0, this.#count);
    if (hasSingles) sorted.sort();
    let count = 0;
    for (let index = 0; index < sorted.length; index++)
      if (count === 0 || sorted[index] !== sorted[count - 1]) sorted[count++] = sorted[index];
    if (count === 0)
      throw new InputError("The set of moves is empty; give at least one, as in 2,5,7.");
    if (count > MOST_MOVES) throw tooMany();
    return sorted.slice(0, count);
  }
}

export type MoveRanges = readonly (readonly [first: number, last: number])[];

export const countMoves = (ranges: MoveRanges): number =>
  ranges.reduce((sum, [first, last]) => sum + last - first + 1, 0);

export function moveSetOf(items: Iterable<unknown>): MoveSet {
  const set = new MoveSet();
  for (const item of items) set.add(item);
  return set;
}

export const collectMoves = (items: Iterable<unknown>): Float64Array => moveSetOf(items).finish();

/** The least and greatest move of each run of consecutive ones, ascending. */
export function* eachRun(moves: ArrayLike<number>): Generator<[number, number]> {
  for (let first = 0, last = 0; first < moves.length; first = ++last) {
    const reaches = (index: number): boolean => moves[index] - moves[first] === index - first;
    let step = 1;
    while (reaches(first + 2 * step)) step *= 2;
    for (; step >= 1; step /= 2) if (reaches(last + step)) last += step;
    yield [moves[first], moves[last]];
  }
}

/** The one spelling of a set: ascending, with runs of three or more as ranges. */
export const spellMoves = (moves: ArrayLike<number>): string => spellRanges(eachRun(moves));

export function spellRanges(ranges: Iterable<MoveRanges[number]>): string {
  const parts: string[] = [];
  for (const [first, last] of ranges)
    parts.push(first === last ? String(first) : `${first}${last - first > 1 ? "-" : ","}${last}`);
  return parts.join(",");
}

/** Reads the moves of `@path`. Only the command line has one. */
export type MovesLoader = (path: string) => Float64Array;

/** A list of moves, or `@path`. */
export function readMoves(text: string, load?: MovesLoader): Float64Array {
  if (text.startsWith("@")) {
    if (load) return load(unquote(text.slice(1)));
    throw new InputError(`Only the command line reads files; pass the moves, not ${quote(text)}.`);
  }
  return readMoveSet(text).finish();
}

export function readMoveSet(text: string): MoveSet {
  const items = splitMoves(text);
  // A lone number with a dot is how octal games are spelt, so even 4.0 must not become a move.
  if (items.length === 1 && /^(\d*\.\d*|[04]?\.\w+)$/.test(items[0])) {
    throw new InputError(
      `A move is a whole number, not a fraction, and an octal code takes no prefix. A hexadecimal one has the digits 0 to F; got ${quote(text)}.`,
    );
  }
  return moveSetOf(items);
}

/** How many of the ascending `moves` are below `amount`. */
export function countBelow(moves: ArrayLike<number>, amount: number): number {
  let low = 0;
  let high = moves.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (moves[middle] < amount) low = middle + 1;
    else high = middle;
  }
  return low;
}
