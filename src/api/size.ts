// The heaps, or the board, that a call asks for.

import { cellsOf, type Shape } from "../engine/board.js";
import type { Job, Reading } from "../engine/job.js";
import { InputError, inField, isList, quote } from "../errors.js";
import { type CountInput, parseCount } from "../language/numbers.js";
import { gridOf, spellRules } from "../rulesets/index.js";
import { boardJob, createJob } from "../rulesets/jobs.js";
import { type GameInput, rulesOf } from "../rulesets/parse.js";
import type { Rules } from "../rulesets/ruleset.js";
import type { RunOptions } from "../run/options.js";
import { parseFrom, parseHeapCount, rangeJob, tableOrPattern } from "./jump.js";

/** A number of heaps. For a game on two or three, each one's size, as a list or as `60x90`; one number is a square or a cube. */
export type SizeInput = CountInput | readonly CountInput[];

export interface Asked {
  readonly rules: Rules;
  /** The first heap or cell, and the one to stop before. */
  readonly from: number;
  readonly to: number;
  readonly shape?: Shape;
}

type Options = { readonly from?: CountInput; readonly mod?: CountInput };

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

export function askedOf(game: GameInput, size: SizeInput, options: Options): Asked {
  const sides = sidesOf(size).map(parseHeapCount);
  const rules = rulesOf(game, sides[0]);
  const axes = gridOf(rules)?.axes ?? 1;
  if (sides.length !== 1 && sides.length !== axes)
    throw new InputError(
      `The game ${quote(spellRules(rules))} is on ${axes === 1 ? "one heap" : `${axes} heaps`}, and this size has ${sides.length} numbers.`,
      { field: "count" },
    );
  if (axes === 1) return { rules, from: parseFrom(options.from, sides[0]), to: sides[0] };
  if (parseFrom(options.from, Infinity) > 0 || options.mod !== undefined)
    throw new InputError(
      "A board starts at its corner and has no remainders, so it takes no from or mod.",
    );
  const shape = Array.from({ length: axes }, (_, axis) =>
    inField("count", () => parseCount(sides[axis] ?? sides[0], "A side of a board", 1)),
  );
  return { rules, from: 0, to: cellsOf(shape), shape };
}

/** It computes every heap from the first. */
export function plainJob(
  { rules, from, to, shape }: Asked,
  reading: Reading,
  kernel: string | undefined,
): Job {
  return shape
    ? boardJob(rules, reading, shape, kernel)
    : createJob(rules, reading, from, to, kernel);
}

/** It may reach far heaps through a period or a pattern. `isCounted` says that only the heaps' statistics are wanted. */
export async function valuesJob(
  asked: Asked,
  options: RunOptions,
  isCounted = false,
): Promise<Job> {
  const { rules, from, to, shape } = asked;
  return shape
    ? plainJob(asked, "values", options.kernel)
    : rangeJob(rules, from, to, options, isCounted);
}

export async function outcomesJob(
  asked: Asked,
  options: RunOptions,
  isCounted = false,
): Promise<Job> {
  const { rules, from, to, shape } = asked;
  return shape
    ? plainJob(asked, "outcomes", options.kernel)
    : tableOrPattern(rules, "outcomes", [from, to], options, isCounted);
}
