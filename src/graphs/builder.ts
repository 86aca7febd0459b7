// Collects a graph's positions and moves, in any order.

import { InputError, quote, tooBig } from "../base/errors.js";
import { grown } from "../base/lists.js";
import type { Moves } from "./moves.js";
import { Names } from "./names.js";

/** A position's name. A number is the same position as its text. */
export type Name = string | number | bigint;

const MOST_POSITIONS = 2 ** 23;
const MOST_MOVES = 2 ** 27;

export function checkMoveCount(moves: number): void {
  if (moves > MOST_MOVES) throw tooBig("A graph has at most 2^27 moves.");
}

export function textOf(name: unknown): string {
  if (typeof name === "string") return name.trim().normalize();
  if (typeof name === "number" || typeof name === "bigint") return String(name);
  throw new InputError(`A position's name is text or a number; got ${quote(name)}.`);
}

export class GraphBuilder {
  readonly #numbers = new Names();
  readonly names = this.#numbers.list;
  #pairs = new Uint32Array(1024);
  #length = 0;
  /** For a graph that was explored: the name of one of the caller's own positions. */
  nameOf: ((position: unknown) => unknown) | undefined;

  /** The position's index, in the order of first mention. */
  position(name: unknown): number {
    const known = this.find(name);
    if (known >= 0) return known;
    if (this.names.length === MOST_POSITIONS)
      throw new InputError("A graph has at most 2^23 positions.");
    return this.#numbers.numberOf(textOf(name), true);
  }

  /** The same, or -1 for an unknown name. */
  find(name: unknown): number {
    const known = typeof name === "string" ? this.#numbers.numberOf(name, false) : -1;
    return known >= 0 ? known : this.#numbers.numberOf(textOf(name), false);
  }

  move(from: number, to: number): void {
    if (this.#length === this.#pairs.length) {
      checkMoveCount(this.#length / 2 + 1);
      this.#pairs = grown(this.#pairs);
    }
    this.#pairs[this.#length++] = from;
    this.#pairs[this.#length++] = to;
  }

  /** Each position's options, once each, in the order given. It comes last. */
  moves(): Moves {
    const pairs = this.#pairs.subarray(0, this.#length);
    const count = this.names.length;
    const ends = new Uint32Array(count + 1);
    for (let at = 0; at < pairs.length; at += 2) ends[pairs[at] + 1]++;
    for (let position = 0; position < count; position++) ends[position + 1] += ends[position];
    const options = new Uint32Array(pairs.length / 2);
    for (let at = 0; at < pairs.length; at += 2) options[ends[pairs[at]]++] = pairs[at + 1];
    const starts = new Uint32Array(count + 1);
    const lastFrom = new Uint32Array(count);
    let at = 0;
    let kept = 0;
    for (let position = 0; position < count; position++) {
      for (; at < ends[position]; at++) {
        if (lastFrom[options[at]] === position + 1) continue;
        lastFrom[options[at]] = position + 1;
        options[kept++] = options[at];
      }
      starts[position + 1] = kept;
    }
    this.#pairs = new Uint32Array(0);
    return { starts, options: options.subarray(0, starts[count]) };
  }
}
