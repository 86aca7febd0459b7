// Infinite sets of moves: named ones, formulas, and unions.

import { primes } from "../base/arithmetic.js";
import { InputError, quote } from "../base/errors.js";
import { splitMoves } from "../text/list.js";
import { collectMoves, spellMoves } from "../text/moves.js";
import { parseCount } from "../text/numbers.js";
import { plainText } from "../text/typed.js";
import { Overflow } from "./exact.js";
import { quotedFormula } from "./formula.js";
import { type Dialect, parseTerm } from "./parser.js";
import { mentions, spellTerm, splitList, substitute, type Term } from "./term.js";
import type { TextOptions } from "./textOptions.js";

type Sequence = Generator<number, never>;

function* terms(term: (index: number) => number): Sequence {
  for (let index = 1; ; index++) yield term(index);
}

function* recurrence(
  first: number,
  second: number,
  next: (a: number, b: number) => number,
): Sequence {
  let current = first;
  let following = second;
  for (;;) {
    yield current;
    const later = next(current, following);
    current = following;
    following = later;
  }
}

const NAMED = new Map<string, () => Sequence>([
  ["squares", () => terms((k) => k * k)],
  ["cubes", () => terms((k) => k * k * k)],
  ["triangular", () => terms((k) => (k * (k + 1)) / 2)],
  ["fibonacci", () => recurrence(1, 2, (a, b) => a + b)],
  ["factorials", () => recurrence(1, 2, (a, b) => b * (Math.round(b / a) + 1))],
  ["primes", primes],
]);

export const SEQUENCE_NAMES = [...NAMED.keys(), "powers:2"];
/** A formula's first terms are checked as it is read. */
const FIRST_TERMS = 64;

/** A set's formula is in k. The OEIS writes n, so that does too. */
function parseMember(text: string, dialect?: Dialect): Term {
  const term = parseTerm(text, { names: ["k", "n"], dialect }, "heap");
  if (!mentions(term, "n")) return term;
  if (!mentions(term, "k")) return substitute(term, "n", "k");
  throw new InputError(`A set's formula has one name, but ${quote(text)} has both k and n.`);
}

/** The formula at k = 1, 2, ..., until it has no exact value. */
function* formulaTerms(text: string): Sequence {
  const formula = quotedFormula(parseMember(text), { names: ["k"] });
  let before = 0;
  for (let k = 1; ; k++) {
    let move: number;
    try {
      move = formula([k]);
    } catch (error) {
      // A part of it may overflow while the whole is small, but no table comes near a move like this.
      if (before < 2 ** 32 || !((error as Error).cause instanceof Overflow)) throw error;
      for (;;) yield Infinity;
    }
    if (move <= before) {
      const fault =
        k === 1
          ? `is ${move} at k = 1, and a move is at least 1`
          : `must increase, but is ${before} at k = ${k - 1} and ${move} at k = ${k}`;
      throw new InputError(`The formula ${quote(text)} ${fault}.`);
    }
    before = move;
    yield move;
  }
}

/** The one spelling of one infinite set, or undefined if the text names none. */
function partName(text: string, { dialect }: TextOptions): string | undefined {
  const [, word, rest] = /^(powers|set)\s*:(.*)$/s.exec(text) ?? [];
  if (word === "powers") return `powers:${parseCount(rest, "The base of powers", 2)}`;
  if (word === undefined) return NAMED.has(text) ? text : undefined;
  const formula = spellTerm(parseMember(rest, dialect));
  let count = 0;
  for (const move of formulaTerms(formula)) if (++count === FIRST_TERMS || move >= 2 ** 32) break;
  return `set:${formula}`;
}

/** The one spelling of a list that has an infinite set in it, or undefined if it has none, or an unknown name. */
export function sequenceName(text: string, options: TextOptions): string | undefined {
  const lower = plainText(text).toLowerCase();
  if (!/[a-z]{3}/.test(lower)) return undefined;
  const items = /\bset\s*:/.test(lower)
    ? splitList(lower).map((item) => item.trim())
    : splitMoves(lower.replace(/\s*:\s*/g, ":"));
  const words = items.filter((item) => /^\p{L}/u.test(item));
  const names = words.map((word) => partName(word, options));
  if (names.length === 0 || names.includes(undefined)) return undefined;
  const moves = items.filter((item) => !words.includes(item));
  const finite = moves.length > 0 ? [spellMoves(collectMoves(moves))] : [];
  return [...finite, ...new Set(names.sort())].join();
}

function* union(parts: Iterator<number>[]): Sequence {
  const nextOf = (part: Iterator<number>): number => part.next().value ?? Infinity;
  for (const heads = parts.map(nextOf); ; ) {
    const least = Math.min(...heads);
    yield least;
    for (const [index, part] of parts.entries())
      if (heads[index] === least) heads[index] = nextOf(part);
  }
}

function partOf(name: string): Sequence {
  if (name.startsWith("set:")) return formulaTerms(name.slice(4));
  const base = Number(name.split(":")[1]);
  return NAMED.get(name)?.() ?? recurrence(1, base, (_, last) => last * base);
}

/** The moves of a set that `sequenceName` has spelt, ascending and without end. */
export function sequence(name: string): Sequence {
  const items = splitList(name);
  if (items.length === 1) return partOf(name);
  const moves = items.filter((item) => /^\d/.test(item));
  const parts: Iterator<number>[] = items.slice(moves.length).map(partOf);
  return union(moves.length > 0 ? [collectMoves(moves).values(), ...parts] : parts);
}

/** At least as many as the set has moves below `amount`, and exact up to `most` for a sparse set. */
export function sequenceCount(name: string, amount: number, most: number): number {
  // Rosser and Schoenfeld's bound (1962) saves sieving twice.
  if (name === "primes" && amount > 2000) return Math.ceil((1.25506 * amount) / Math.log(amount));
  let count = 0;
  for (const move of sequence(name)) if (move >= amount || ++count === most) break;
  return count;
}
