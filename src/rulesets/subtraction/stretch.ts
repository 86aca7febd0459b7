// A finite set whose moves have a common divisor is a smaller game, stretched: each heap of that
// game stands for `factor` heaps in a row. Seeds may lie between those, so `losing:` play has none.

import { commonDivisor } from "../../base/arithmetic.js";
import type { Subtraction } from "./rules.js";

export class Stretch {
  /** The game with the divisor taken out. */
  readonly rules: Subtraction & { readonly moves: Float64Array };
  readonly factor: number;
  /** In sink play heap 0 stands alone, and the rows start at heap 1. */
  readonly #lead: number;

  constructor(rules: Subtraction, moves: Float64Array, factor: number) {
    this.rules = {
      ruleset: "subtraction",
      moves: moves.map((move) => move / factor),
      play: rules.play,
    };
    this.factor = factor;
    this.#lead = rules.play === "sink" ? 1 : 0;
  }

  /** The heap of the smaller game that stands for this one. */
  shrink(heap: number): number {
    const rest = heap % this.factor;
    return (heap - rest) / this.factor + (rest > 0 ? this.#lead : 0);
  }

  /** The first heap that this one of the smaller game stands for. */
  expand(heap: number): number {
    return Math.max((heap - this.#lead) * this.factor + this.#lead, 0);
  }

  /** How many heaps of the smaller game stand for the first `count`. */
  shrinkCount(count: number): number {
    return count === 0 ? 0 : this.shrink(count - 1) + 1;
  }
}

/** A forced kernel is there to confirm a result, so it gets the game as it is. */
export function stretchOf(rules: Subtraction, kernel?: string): Stretch | undefined {
  if (kernel !== undefined) return undefined;
  const { moves, play } = rules;
  if (typeof moves === "string" || play === "losing") return undefined;
  let factor = 0;
  for (let index = 0; index < moves.length && factor !== 1; index++)
    factor = commonDivisor(factor, moves[index]);
  return factor > 1 ? new Stretch(rules, moves, factor) : undefined;
}
