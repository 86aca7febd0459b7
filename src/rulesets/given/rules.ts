// A game that the caller gives as a function. It stays on the caller's thread, and has no text.

import { InputError, isList, quote } from "../../base/errors.js";
import { distinctMoves, ONE_HEAP, PLAIN } from "../../game/heaps/positions.js";
import type { Ruleset } from "../../game/ruleset.js";
import { parseCount } from "../../text/numbers.js";

/** Any game on one heap. For each heap from 1 on, `options` gives what each move leaves: a heap, or an array of heaps. */
export interface OptionsGame {
  options(heap: number): Iterable<number | bigint | readonly (number | bigint)[]>;
}

export interface Given {
  readonly ruleset: "given";
  readonly movesFrom: (heap: number) => Iterable<unknown>;
}

export function givenOf(game: OptionsGame): Given {
  const { options } = game;
  function movesFrom(heap: number): Iterable<unknown> {
    const moves = heap > 0 ? options.call(game, heap) : [];
    if (isList(moves)) return moves;
    throw new InputError(`options(${heap}) must return a list; got ${quote(moves)}.`);
  }
  return { ruleset: "given", movesFrom };
}

/** The heaps that a move leaves, or undefined if one is negative, which makes it no move. */
export function heapsLeftBy(move: unknown, heap: number): number[] | undefined {
  const heaps = (isList(move) ? [...move] : [move]).map((left) =>
    typeof left === "bigint" ? Number(left) : left,
  );
  if (heaps.some((left) => typeof left === "number" && left < 0)) return undefined;
  const bad = heaps.findIndex((left) => !Number.isInteger(left) || Number(left) >= heap);
  if (bad < 0) return heaps as number[];
  throw new InputError(
    `options(${heap}) gave ${quote(heaps[bad])}, and a move leaves whole heaps that are smaller.`,
  );
}

export function* givenMoves({ movesFrom }: Given, heap: number): Generator<number[]> {
  for (const move of movesFrom(heap)) {
    const heaps = heapsLeftBy(move, heap);
    if (heaps) yield heaps;
  }
}

export const given: Ruleset<Given, bigint> = {
  ...ONE_HEAP,
  name: "given",
  words: [],
  help: [],
  samples: [],
  traits: () => ({ ...PLAIN, mostParts: Infinity }),
  parse(text) {
    if (text !== "options(n)") return undefined;
    throw new InputError(
      "A game that is given as a function has no text, so it cannot be searched or stored. Write it as a rule:.",
    );
  },
  spell: () => "options(n)",
  describe: () => "A move leaves what the function gives.",
  moves: (rules, heap) => distinctMoves(givenMoves(rules, parseCount(heap, "A heap"))),
};
