// A subtraction or all-but game with a pass, heap by heap.
//
// With g the game's own values, a heap's value h while the pass remains is 0 where there is no move, and
// else the mex of its g and its options' h.

import type { AllBut } from "../allBut/rules.js";
import { eachMove, type Subtraction } from "../subtraction/rules.js";

/** The mex of a heap's options in some values, and of one more value. It is asked about each heap in order. */
type MexAt = (heap: number, extra: number) => number;

function mexOfMoves(moves: Uint32Array, values: Uint32Array): MexAt {
  const stamps = new Float64Array(moves.length + 3);
  return (heap, extra) => {
    if (extra >= 0) stamps[extra] = heap;
    for (let index = 0; index < moves.length && moves[index] <= heap; index++)
      stamps[values[heap - moves[index]]] = heap;
    let mex = 0;
    while (stamps[mex] === heap) mex++;
    return mex;
  };
}

/** It counts the earlier heaps of each value, and for a moment leaves out those that are a barred amount back. */
function mexOfAllBut(barred: Float64Array, values: Uint32Array): MexAt {
  const counts = new Uint32Array(values.length + 2);
  let counted = 0;
  let unseen = 0;
  return (heap, extra) => {
    for (; counted < heap; counted++) counts[values[counted]]++;
    while (counts[unseen] > 0) unseen++;
    let mex = unseen;
    while (counts[mex] > 0 || mex === extra) mex++;
    let taken = 0;
    for (; barred[taken] <= heap; taken++) {
      const value = values[heap - barred[taken]];
      if (--counts[value] === 0 && value !== extra) mex = Math.min(mex, value);
    }
    while (taken > 0) counts[values[heap - barred[--taken]]]++;
    return mex;
  };
}

function movesBelow(set: Subtraction, count: number): Uint32Array {
  const moves: number[] = [];
  for (const move of eachMove(set)) {
    if (move >= count) break;
    moves.push(move);
  }
  return Uint32Array.from(moves);
}

/** Both values of each heap, in order. */
export class PassLoop {
  readonly plain: Uint32Array;
  readonly passing: Uint32Array;

  readonly #leastMove: number;
  readonly #plainMex: MexAt;
  readonly #passingMex: MexAt;

  constructor(game: Subtraction | AllBut, count: number) {
    this.plain = new Uint32Array(count);
    this.passing = new Uint32Array(count);
    if (game.ruleset === "all-but") {
      const { barred } = game;
      const gap = barred.findIndex((amount, index) => amount > index + 1);
      this.#leastMove = (gap < 0 ? barred.length : gap) + 1;
      this.#plainMex = mexOfAllBut(barred, this.plain);
      this.#passingMex = mexOfAllBut(barred, this.passing);
    } else {
      const moves = movesBelow(game, count);
      this.#leastMove = moves[0] ?? Infinity;
      this.#plainMex = mexOfMoves(moves, this.plain);
      this.#passingMex = mexOfMoves(moves, this.passing);
    }
  }

  next(heap: number): number {
    if (heap < this.#leastMove) return 0;
    this.plain[heap] = this.#plainMex(heap, -1);
    this.passing[heap] = this.#passingMex(heap, this.plain[heap]);
    return this.passing[heap];
  }
}
