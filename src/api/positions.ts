// Positions and their moves, for programs that take text from their own users, or play a game with them.

import { InputError, tooBig } from "../base/errors.js";
import { checkFields } from "../base/optionKeys.js";
import type { Left, Place } from "../game/ruleset.js";
import {
  fieldsOf,
  gridOf,
  moveInWords,
  movesOf,
  type Position,
  positionsAfter,
  spellPlace,
} from "../rulesets/index.js";
import { type Game, type GameInput, gameOf, rulesOf } from "../rulesets/parse.js";
import {
  type AnyPositionInput,
  type PositionInput,
  positionOf,
  positionsOf,
  splitSumText,
} from "../rulesets/position.js";
import { parseCount } from "../text/numbers.js";

/** Any function that takes a position takes this. `Heap` is a list for a game on two or three heaps, and text for a row of coins. */
export interface ParsedPosition<Heap extends Place = bigint> {
  readonly game: Game;
  readonly heap: Heap;
  readonly cap?: bigint;
}

/** What one move leaves. */
export interface Option<Part = bigint> extends Omit<Left, "to"> {
  /** The heaps that are not empty, ascending; or the entries of a tuple; or the position's name. */
  readonly heaps: Part[];
}

export const MOST_LISTED = 1_000_000;

const checkParts = (input: object): void =>
  checkFields("A position", input, ["game", "heap", "cap"]);

export const checkedSum = (inputs: Iterable<AnyPositionInput>): Position[] =>
  positionsOf(inputs, checkParts);
export const checkedPosition = (input: AnyPositionInput): Position => positionOf(input, checkParts);

function shown<Heap extends Place>(position: Position): ParsedPosition<Heap> {
  return { game: gameOf(position.rules), ...fieldsOf(position) } as ParsedPosition<Heap>;
}

function leftOf(move: Left | Option<bigint | string>): Left {
  return "to" in move ? move : { ...move, to: move.heaps };
}

/**
 * A position of a game: mostly a heap, and in a take-away game maybe a cap.
 * @throws {@link InputError} naming what is wrong with it.
 * @example
 * parsePosition("take:2@1e3/7").heap; // 1000n
 */
export function parsePosition<Heap extends Place = bigint>(
  position: PositionInput,
): ParsedPosition<NoInfer<Heap>> {
  return shown(positionOf(position));
}

/**
 * The positions of a sum, with plus signs, semicolons or spaces between.
 * @throws {@link InputError} naming what is wrong with it.
 * @example
 * parseSum("nim@3 + {2, 5, 7}@9").map(({ game }) => game.name); // ["nim", "2,5,7"]
 */
export function parseSum<Heap extends Place = bigint>(
  text: string,
): ParsedPosition<NoInfer<Heap>>[] {
  const positions = splitSumText(String(text));
  if (positions.length === 0)
    throw new InputError("A sum has at least one position, as in nim@3 + kayles@5.", {
      field: "position",
    });
  return positions.map((position) => parsePosition<Heap>(position));
}

/**
 * The position that an entry of a game's table is of: a heap, a tuple, or the row whose one head is that coin.
 * @throws {@link InputError} on a bad game or place.
 * @example
 * positionInTable("ruler", [3]).heap; // "TTH"
 */
export function positionInTable<Heap extends Place = bigint>(
  game: GameInput,
  place: readonly number[],
): ParsedPosition<NoInfer<Heap>> {
  const rules = rulesOf(game);
  const grid = gridOf(rules);
  if (grid?.axes !== place.length)
    throw new InputError(`A place in this game's table has ${grid?.axes ?? 0} numbers.`);
  const at = grid.positionAt(place.map((index) => parseCount(index, "A place in a table")));
  return shown({ rules, at });
}

/**
 * What follows the @ in a position's one spelling.
 * @example
 * spellPosition({ game: "wythoff", heap: [3, 5] }); // "(3,5)"
 */
export function spellPosition(position: PositionInput): string {
  return spellPlace(positionOf(position));
}

/**
 * The positions one move away. Those of a heap go by the amount taken, and then by the smaller part.
 * With `moves`, only the first so many are listed.
 * @throws {@link InputError} on a bad position, or one with over a million options.
 * @example
 * optionsOf("kayles@3"); // [{ heaps: [2n] }, { heaps: [1n, 1n] }, { heaps: [1n] }]
 */
export function optionsOf<Part extends bigint | string = bigint>(
  position: PositionInput,
  limits: { readonly moves?: number } = {},
): Option<NoInfer<Part>>[] {
  checkFields("This call's list of options", limits, ["moves"]);
  const { moves = Infinity } = limits;
  const options: Option<Part>[] = [];
  for (const { to, ...rest } of movesOf(positionOf(position))) {
    if (options.length >= moves) break;
    if (options.length === MOST_LISTED) throw tooBig("This position has over a million options.");
    options.push({ heaps: to as Part[], ...rest });
  }
  return options;
}

/**
 * A move that `optionsOf`, `solve` or `explain` gave for this position, in the command's words.
 * @example
 * describeMove("sink:2,5,7@4", { heaps: [] }); // "take 5 from 4, leaving nothing"
 */
export function describeMove(
  position: AnyPositionInput,
  move: Left | Option<bigint | string>,
): string {
  return moveInWords(positionOf(position), leftOf(move));
}

/**
 * The positions that such a move leaves in the place of this one.
 * @example
 * playMove("kayles@3", { heaps: [1n, 1n] }).length; // 2
 */
export function playMove<Heap extends Place = bigint>(
  position: PositionInput,
  move: Left | Option<bigint | string>,
): ParsedPosition<NoInfer<Heap>>[] {
  return positionsAfter(positionOf(position), leftOf(move)).map(shown<Heap>);
}
