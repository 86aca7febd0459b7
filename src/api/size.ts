// The heaps, or the board, that a call asks for.

import { cellsOf } from "../base/board.js";
import { InputError, inField, isList, quote } from "../base/errors.js";
import type { Job, Reading } from "../engine/job.js";
import { resolve } from "../game/jobs.js";
import { gridOf, spellRules } from "../rulesets/index.js";
import { type GameInput, rulesOf } from "../rulesets/parse.js";
import { type CountInput, parseCount } from "../text/numbers.js";

/** A number of heaps. For a game on two or three, each one's size, as a list or as `60x90`; one number is a square or a cube. */
export type SizeInput = CountInput | readonly CountInput[];

interface SizeOptions {
  readonly from?: CountInput;
  readonly mod?: CountInput;
  readonly kernel?: string;
}

export function parseFrom(given: CountInput | undefined, to: number): number {
  const from = inField("from", () => parseCount(given ?? 0, "The first heap"));
  if (from > to)
    throw new InputError(
      `The range descends: it starts at heap ${from}, and stops before heap ${to}. The second is where it ends, and not how many heaps it has.`,
      { field: "from" },
    );
  return from;
}

export const parseHeapCount = (count: CountInput): number =>
  inField("count", () => parseCount(count, "The number of heaps"));

function sidesOf(size: SizeInput): CountInput[] {
  if (Array.isArray(size)) return size;
  return typeof size === "string" && !/^\s*0x/i.test(size)
    ? size.split(/(?<=\d)\s*[x×]\s*(?=\d)/i)
    : [size as CountInput];
}

/** A list of moves is not read, as it may be readable only once. */
export function isOnBoard(game: GameInput): boolean {
  return !isList(game) && (gridOf(rulesOf(game, 0))?.axes ?? 1) > 1;
}

/** The job that a call asks for. Its game's limits are not yet checked, since a period may reach past them. */
export function askedOf(
  game: GameInput,
  reading: Reading,
  size: SizeInput,
  options: SizeOptions = {},
): Job {
  const sides = sidesOf(size).map(parseHeapCount);
  const rules = rulesOf(game, sides[0]);
  const axes = gridOf(rules)?.axes ?? 1;
  if (sides.length !== 1 && sides.length !== axes)
    throw new InputError(
      `The game ${quote(spellRules(rules))} is on ${axes === 1 ? "one heap" : `${axes} heaps`}, and this size has ${sides.length} numbers.`,
      { field: "count" },
    );
  const resolved = resolve(rules, reading, options.kernel);
  if (axes === 1) return { ...resolved, from: parseFrom(options.from, sides[0]), to: sides[0] };
  if (parseFrom(options.from, Infinity) > 0 || options.mod !== undefined)
    throw new InputError(
      "A board starts at its corner and has no remainders, so it takes no from or mod.",
    );
  const shape = Array.from({ length: axes }, (_, axis) =>
    inField("count", () => parseCount(sides[axis] ?? sides[0], "A side of a board", 1)),
  );
  return { ...resolved, from: 0, to: cellsOf(shape), shape };
}
