// The readers that the command uses, for programs that take text from their own users.

import { unlessRefused } from "../base/errors.js";
import { describeRules, gridOf, traitsOf } from "../rulesets/index.js";
import { type GameInput, rulesOf } from "../rulesets/parse.js";
import { type CountInput, parseCount as parseBounded, parseWhole } from "../text/numbers.js";

export { parseThreads } from "../runtime/options.js";

/**
 * A whole number from 0 to 2^53, as people write it.
 * @throws {@link InputError} naming what is wrong with it.
 * @example
 * parseCount("2^20"); // 1048576
 */
export function parseCount(count: CountInput): number {
  return parseBounded(count, "A count");
}

/** The count that a word gives, or else 0. Whoever uses the word says what is wrong with it. */
export function roughCount(word: CountInput): number {
  return Number(unlessRefused(() => parseWhole(word, "A count")) ?? 0);
}

/**
 * A game's rules, in words.
 * @throws {@link InputError} on a bad game.
 * @example
 * describeGame("nim"); // "A move takes any amount. Whoever cannot move loses."
 */
export function describeGame(game: GameInput): string {
  return describeRules(rulesOf(game));
}

export interface GameTraits {
  /** How many heaps number the entries of its table: 1, or for a board 2 or 3. */
  readonly axes: number;
  /** If not, it has only outcomes. */
  readonly hasValues: boolean;
  /** Whether a position is one heap and no more. Such a game has a genus and a misere quotient. */
  readonly isHeap: boolean;
  /** Whether a move may leave several positions of one. */
  readonly splits: boolean;
}

/**
 * What can be asked of a game.
 * @throws {@link InputError} on a bad game.
 * @example
 * traitsOfGame("misere:wythoff"); // { axes: 2, hasValues: false, isHeap: false, splits: false }
 */
export function traitsOfGame(game: GameInput): GameTraits {
  const rules = rulesOf(game);
  const { hasValues, isHeap, mostParts } = traitsOf(rules);
  return { axes: gridOf(rules)?.axes ?? 0, hasValues, isHeap, splits: mostParts > 1 };
}
