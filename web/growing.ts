// A table that can be shown while it grows.

import { type GameInput, outcomes, type RunOptions, stream, type Values } from "grundy-wasm";
import { cellsOf } from "../src/base/board.js";
import { placeValues } from "../src/engine/values.js";

interface Asked {
  readonly game: GameInput;
  readonly shape: number[];
  /** If so, a position that loses has 0 and one that wins 1. */
  readonly isOutcomes: boolean;
}

export class GrowingTable {
  #values: Values;
  #known = 0;
  readonly #asked: Asked;

  constructor(asked: Asked) {
    this.#asked = asked;
    this.#values = new Uint8Array(cellsOf(asked.shape));
  }

  /** Those that are known so far. */
  get values(): Values {
    return this.#values.subarray(0, this.#known);
  }

  #addValues(values: Values): void {
    this.#values = placeValues(this.#values, values, this.#known);
    this.#known += values.length;
  }

  #addLosing(losing: Float64Array, known: number): void {
    this.#values.fill(1, this.#known, known);
    for (const heap of losing) this.#values[heap] = 0;
    this.#known = known;
  }

  async fill(options: RunOptions): Promise<void> {
    const { game, shape, isOutcomes } = this.#asked;
    const size = shape.length > 1 ? shape : shape[0];
    if (isOutcomes) {
      const onLosing = (losing: Float64Array, known: number): void =>
        this.#addLosing(losing, known);
      await outcomes(game, size, { ...options, onLosing });
    } else {
      for await (const { values } of stream(game, { ...options, to: size }))
        this.#addValues(values);
    }
  }
}
