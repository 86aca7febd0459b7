// A position as a caller gives it, and the positions of a sum.

import { InputError, inField, isList, placed, quote } from "../base/errors.js";
import type { Rules } from "../game/ruleset.js";
import { type CountInput, parseWhole } from "../text/numbers.js";
import { unquote } from "../text/typed.js";
import type { GraphPosition } from "./graph/rules.js";
import { allRulesets, type Position, rulesetOf, spellRules } from "./index.js";
import { type GameInput, isReadAsFarAsNeeded, mayBeEndless, rulesOf } from "./parse.js";

export interface PositionParts {
  readonly game: GameInput;
  /** A heap; the heaps of a game on two or three; or whatever else follows the @. */
  readonly heap: CountInput | readonly CountInput[];
  /** In a take-away game, the most that may be taken now. Without it, all but one may. */
  readonly cap?: CountInput;
}

/** `GAME@HEAP` or `GAME@HEAP/CAP`, or the parts. */
export type PositionInput = string | PositionParts;
export type AnyPositionInput = PositionInput | GraphPosition;

export function severalPositions(): InputError {
  return new InputError(
    "This takes one position. Several make a sum, in which each is an argument of its own: nim@13 nim@17 nim@19",
  );
}

function rowOrHeap(place: string): InputError {
  const heap = parseWhole(place, "A heap");
  return new InputError(
    `A row of treblecross plays as a heap of 0.007 that is 2 greater, so this has two meanings. For a row of ${heap} cells, write 0.007@${heap + 2n}. For the heap, write 0.007@${heap}.`,
  );
}

function placeText({ heap, cap }: PositionParts): string {
  const textOf = (count: unknown, what: string): string =>
    typeof count === "string" ? count : String(parseWhole(count, what));
  const heaps = Array.isArray(heap) ? heap : [heap];
  const text = heaps.map((each) => textOf(each, "A heap")).join();
  return cap === undefined ? text : `${text}/${textOf(cap, "A cap")}`;
}

/** The game and what follows the @, neither of them parsed yet. */
export function splitPosition(position: AnyPositionInput): { game: GameInput; place: string } {
  if (typeof position === "object" && position !== null && "heap" in position)
    return { game: position.game, place: placeText(position) };
  const text = typeof position === "string" ? unquote(position) : "";
  const at = text.lastIndexOf("@");
  if (at < 1)
    throw new InputError(`A position is GAME@HEAP, as in 2,5,7@100; got ${quote(position)}.`);
  if (/\d@\d.*@/s.test(text)) throw severalPositions();
  const game = text.slice(0, at);
  const place = text.slice(at + 1);
  if (/\btreblecross\W*$/i.test(game)) throw rowOrHeap(place);
  return { game, place };
}

function adopted(input: unknown): Position | undefined {
  if (typeof input !== "object" || input === null || "heap" in input) return undefined;
  return allRulesets()
    .map((ruleset) => ruleset.adopt?.(input))
    .find(Boolean);
}

/** Sees each position that is given by its parts. */
type PartsCheck = (parts: object) => void;

/** Reads each game once, however many positions it has. */
class GameCache {
  readonly #known = new Map<GameInput, Rules>();
  /** How many heaps of each function or iterable are needed. */
  readonly #counts = new Map<GameInput, number>();

  expect(game: GameInput, place: string): void {
    if (!isReadAsFarAsNeeded(game)) return;
    const count = Number(parseWhole(place.split("/")[0], "A heap")) + 1;
    this.#counts.set(game, Math.max(count, this.#counts.get(game) ?? 0));
  }

  rulesOf(game: GameInput): Rules {
    const known = this.#known;
    const earlier = known.get(game);
    if (earlier) return earlier;
    const read = rulesOf(game, this.#counts.get(game));
    // Lists of the same moves are one game.
    const key = isList(game) && !mayBeEndless(game) ? spellRules(read) : game;
    const rules = known.get(key) ?? read;
    known.set(key, rules);
    if (known.size < 2 ** 10) known.set(game, rules);
    return rules;
  }
}

function readAll(
  inputs: readonly AnyPositionInput[],
  checkParts?: PartsCheck,
  onEach?: (index: number) => void,
): Position[] {
  const games = new GameCache();
  const parts = inputs.map((input, index) => {
    onEach?.(index);
    const position = adopted(input);
    if (position) return position;
    const split = splitPosition(input);
    if (typeof input === "object") checkParts?.(input);
    games.expect(split.game, split.place);
    return split;
  });
  return parts.map((part, index) => {
    onEach?.(index);
    if ("rules" in part) return part;
    const rules = games.rulesOf(part.game);
    return { rules, at: rulesetOf(rules).parsePosition(rules, part.place) };
  });
}

export function positionOf(input: AnyPositionInput, checkParts?: PartsCheck): Position {
  return inField("position", () => readAll([input], checkParts)[0]);
}

/** Its errors name the component. */
export function positionsOf(
  inputs: Iterable<AnyPositionInput>,
  checkParts?: PartsCheck,
): Position[] {
  if (!isList(inputs))
    throw new InputError(
      `A sum is a list of positions, such as ["nim@4", "kayles@9"]; got ${quote(inputs)}.`,
      { field: "position" },
    );
  let component = 0;
  const onEach = (index: number): void => {
    component = index;
  };
  try {
    return inField("position", () => readAll([...inputs], checkParts, onEach));
  } catch (error) {
    throw placed(error, `Component ${component}`);
  }
}

/** A shell splits `{2, 5, 7}@9` into words, so a position runs up to the word that has its heap. */
export function splitSum(words: string[]): string[] {
  const positions: string[] = [];
  let pending = "";
  let isFormula = false;
  let isInTuple = false;
  for (const word of words.flatMap((each) => each.split(/(?=\s)(?<=@\S+)\s+\+\s+/))) {
    // A formula has plus signs of its own.
    if (word === "+" && !isFormula) {
      if (pending === "") continue;
      throw new InputError(
        `In this sum, ${quote(pending)} has no game, or no heap. Write each position as GAME@HEAP, as in nim@4.`,
        { field: "position" },
      );
    }
    pending += (pending === "" ? "" : " ") + word.trim();
    isFormula ||= word.includes(":") && /^\W*\p{L}/u.test(pending);
    const at = word.lastIndexOf("@");
    const isPlaced: boolean = isInTuple || (at > 0 && !" :@".includes(word[at - 1]));
    const place = word.slice(at + 1);
    isInTuple = isPlaced && (isInTuple || place.includes("(")) && !place.includes(")");
    if (!isPlaced || isInTuple) continue;
    positions.push(pending);
    pending = "";
    isFormula = false;
  }
  return pending === "" ? positions : [...positions, pending];
}

/** The positions in a line of text, with spaces, plus signs or semicolons between. */
export function splitSumText(text: string): string[] {
  const spaced = text
    .replace(/@\s*(\d[\w^.]*)(?:\s*(\/)\s*(\d+))?/g, "@$1$2$3")
    .replace(/@\s*(\([^)]*\))/g, (_, tuple: string) => `@${tuple.replace(/\s*,\s*/g, ",")}`)
    .replace(/(?<=\S@[\w^./,()]{1,99})(?<!\de)\s*[+;]/g, " ");
  return splitSum(spaced.trim().split(/\s+/));
}
