// A family of subtraction games whose moves are linear in one parameter.

import { InputError, inField, quote, tooBig } from "../base/errors.js";
import { formulaOf } from "../formula/formula.js";
import { slopeOf, spellTerm, type Term } from "../formula/term.js";
import { Tokens } from "../formula/tokens.js";
import { ratioOf } from "../formula/whole.js";
import { type ClassGame, type Linear, minus } from "../patterns/game.js";
import { Template } from "../search/families/template.js";
import { splitSearchVariant } from "../search/plan.js";

export interface LinearFamily extends Omit<ClassGame, "outcomes"> {
  /** Its one spelling. */
  readonly name: string;
  readonly parameter: string;
  /** A game's prefix, such as `sink:`. */
  readonly variant: string;
  /** The least value of the parameter at which every move is positive. */
  readonly least: number;
}

/** With these, every length of every class stays far below 2^53. */
const MOST_SLOPE = 2 ** 16;
export const MOST_START = 2 ** 24;
const MOST_OFFSET = 2 ** 32;
const USE_FIT = "A search with the option fit may still observe its law.";
const NOT_LISTED = `A family that is proven lists its moves, or ranges such as s..2s. ${USE_FIT}`;

function namesIn(text: string): string[] {
  const tokens = new Tokens(text);
  const names = new Set<string>();
  for (let token = tokens.next(); token.kind !== "end"; token = tokens.next())
    if (token.kind === "name" && tokens.peek().text !== "(") names.add(token.text);
  return [...names];
}

function linearOf(term: Term, name: string): Linear {
  const [above = 0, below, irrational] = ratioOf(term) ?? [];
  const slope = irrational || below !== 1 ? Number.NaN : slopeOf(above, name);
  if (Number.isNaN(slope))
    throw new InputError(
      `The move ${quote(spellTerm(term))} is not linear in ${name} with whole factors, as 3${name}+1 is. ${USE_FIT}`,
    );
  if (slope < 0)
    throw new InputError(
      `The move ${quote(spellTerm(term))} falls as ${name} grows, so the family ends. Search it instead.`,
    );
  const offset = formulaOf(above, { names: [name] })([0]);
  if (slope > MOST_SLOPE || Math.abs(offset) > MOST_OFFSET)
    throw tooBig("In a move a*s+b of a family, a is at most 2^16, and b at most 2^32.");
  return [offset, slope];
}

/** The least value at which this is positive. */
function leastPositive([offset, slope]: Linear): number {
  if (slope > 0) return Math.floor(-offset / slope) + 1;
  if (slope === 0 && offset > 0) return -Infinity;
  throw new InputError("A move is at least 1, and a range must not descend.");
}

function readFamily(text: string): LinearFamily {
  if (typeof text !== "string")
    throw new InputError(`A family is text, such as "3,5,8,c"; got ${quote(text)}.`);
  const [{ prefix: variant, hasPass, play, seeds = [] }, moves] = splitSearchVariant(text);
  if (hasPass || moves.includes(":"))
    throw new InputError(
      `Only a family of plain sets is proven, in normal, misere, sink or losing play. ${USE_FIT}`,
    );
  const names = namesIn(moves);
  if (names.includes("for")) throw new InputError(NOT_LISTED);
  if (names.length === 0)
    throw new InputError("This is one game, with no parameter. Ask for its period.");
  if (names.length > 1)
    throw new InputError(
      `A family that is proven has one parameter, and this has ${names.join(" and ")}. Give all but one a value. ${USE_FIT}`,
    );
  const [parameter] = names;
  const template = new Template(moves, { names });
  const terms = template.ranges();
  if (!terms) throw new InputError(NOT_LISTED);
  const ranges = terms.map(
    ([first, last]) => [linearOf(first, parameter), linearOf(last, parameter)] as const,
  );
  const least = Math.max(
    ...ranges.flatMap(([first, last]) =>
      [first, minus(last, minus(first, [1, 0]))].map(leastPositive),
    ),
  );
  if (least === -Infinity)
    throw new InputError(
      `No move changes with ${parameter}, so this is one game. Ask for its period.`,
    );
  return {
    name: variant + template.spell(),
    parameter,
    variant,
    ranges,
    play,
    seeds: Array.from(seeds),
    least,
  };
}

export const parseFamily = (text: string): LinearFamily =>
  inField("family", () => readFamily(text));

/** The members at `first + modulus * t`, for t = 0, 1, 2, ... */
export interface Class {
  readonly first: number;
  readonly modulus: number;
}

export function gameOfClass(
  { ranges, play, seeds }: LinearFamily,
  { first, modulus }: Class,
  outcomes: boolean,
): ClassGame {
  const inT = ([offset, slope]: Linear): Linear => [offset + slope * first, slope * modulus];
  return {
    ranges: ranges.map(([least, greatest]) => [inT(least), inT(greatest)]),
    play,
    seeds,
    outcomes,
  };
}

/** The text of one member. */
export function memberAt({ ranges, variant }: LinearFamily, value: number): string {
  const at = ([offset, slope]: Linear): number => offset + slope * value;
  return (
    variant +
    ranges
      .map(([first, last]) => (at(first) === at(last) ? at(first) : `${at(first)}-${at(last)}`))
      .join()
  );
}
