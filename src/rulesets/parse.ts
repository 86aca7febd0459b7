// From what a caller gives to the rules of a game.

import { InputError, inField, isList, quote } from "../base/errors.js";
import type { Rules } from "../game/ruleset.js";
import { LONG_LIMIT, SHORT_LIMIT } from "../periods/limits.js";
import { takeMoves } from "../text/iterable.js";
import { collectMoves, tooMany } from "../text/moves.js";
import { type CountInput, parseCount } from "../text/numbers.js";
import { givenOf, type OptionsGame } from "./given/rules.js";
import { spellRules } from "./index.js";
import { parseText } from "./parseText.js";
import { type Subtraction, subtractionOf } from "./subtraction/rules.js";
import { type CapFunction, takeAwayOf } from "./takeAway/rules.js";

/** A parsed game. Pass it wherever a game is taken, to parse a large set only once. */
export interface Game {
  /** The game's one spelling, such as `1-4,9`. */
  readonly name: string;
}

/**
 * A game's text, its moves, a take-away game's function, an object with `options`, or a parsed game. An iterable must
 * increase, and may be endless.
 */
export type GameInput = string | Iterable<number | bigint> | CapFunction | OptionsGame | Game;

const parsed = new WeakMap<object, Rules>();

export function mayBeEndless(game: GameInput): game is Iterable<number | bigint> {
  return isList(game) && !(Array.isArray(game) || game instanceof Set || ArrayBuffer.isView(game));
}

export const isReadAsFarAsNeeded = (game: GameInput): boolean =>
  typeof game === "function" || mayBeEndless(game);

/** The rules of a game. An iterable or function is read only as far as the heaps below `heapCount` need. */
export function rulesOf(game: GameInput, heapCount = Infinity): Rules {
  return inField("game", () => readRules(game, heapCount));
}

function readRules(game: GameInput, heapCount: number): Rules {
  if (typeof game === "string") return parseText(game);
  if (typeof game === "function") return takeAwayOf(game as CapFunction, heapCount);
  if (typeof game === "object" && game !== null) {
    if (Symbol.iterator in game) {
      const items: Iterable<unknown> = game;
      if (!mayBeEndless(game)) return subtractionOf(collectMoves(items));
      const { moves, next = Infinity } = takeMoves(game, heapCount);
      if (next < heapCount) throw tooMany();
      return subtractionOf(collectMoves(moves));
    }
    if ("options" in game && typeof game.options === "function") return givenOf(game);
    if ("name" in game) return parsed.get(game) ?? parseText(String(game.name));
  }
  throw new InputError(
    `A game is text such as "2,5,7", a list of moves or a parsed game; got ${quote(game)}.`,
  );
}

export function gameOf(rules: Rules): Game {
  let name: string | undefined;
  const game = Object.freeze({
    get name(): string {
      name ??= spellRules(rules);
      return name;
    },
  });
  parsed.set(game, rules);
  return game;
}

/**
 * Parses and checks a game.
 * @throws {@link InputError} naming what is wrong with it.
 * @example
 * parseGame("{9, 4, 3, 2, 1}").name; // "1-4,9"
 */
export function parseGame(game: GameInput): Game {
  return gameOf(rulesOf(game));
}

/** A set that has not ended within the limit is taken to be infinite. */
export function rulesOfIterable(game: Iterable<unknown>, limit: CountInput | undefined): Rules {
  const { moves, next } = takeMoves(game, parseCount(limit ?? LONG_LIMIT, "The limit"));
  if (next === undefined) return rulesOf(moves);
  const rules = rulesOf(game as GameInput, parseCount(limit ?? SHORT_LIMIT, "The limit"));
  const unfinished: Subtraction = { ...(rules as Subtraction), goesOn: true };
  return unfinished;
}
