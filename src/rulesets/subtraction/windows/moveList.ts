// The moves that a growing table has reached so far, as the kernels take them.

import { grown } from "../../../base/lists.js";
import { eachMove, type Subtraction } from "../rules.js";

/** Finding this many primes takes some tens of milliseconds. */
const MOVES_AT_ONCE = 2 ** 17;

export class MoveList {
  readonly #source: Iterator<number>;
  #next: number;
  #moves = new Uint32Array(1024);
  #count = 0;

  constructor(rules: Subtraction) {
    this.#source = eachMove(rules);
    this.#next = this.#source.next().value;
  }

  get known(): Uint32Array {
    return this.#moves.subarray(0, this.#count);
  }

  /** Takes in the moves below `horizon`, or a good many of them. Returns whether that was all. */
  extendTo(horizon: number): boolean {
    for (let taken = 0; this.#next < horizon; taken++) {
      if (taken === MOVES_AT_ONCE) return false;
      if (this.#count === this.#moves.length) this.#moves = grown(this.#moves);
      this.#moves[this.#count++] = this.#next;
      this.#next = this.#source.next().value ?? Infinity;
    }
    return true;
  }
}
