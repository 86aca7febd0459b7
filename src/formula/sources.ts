// The values that a name runs over.

import { factorsOf, MOST_FACTORED } from "../base/arithmetic.js";
import { InputError } from "../base/errors.js";
import type { Bounder } from "./bounds.js";
import { formulaOf } from "./formula.js";
import { type Bounds, UNBOUNDED } from "./intervals.js";
import type { Source } from "./loops.js";
import type { Rounding } from "./ratio.js";
import { sequence } from "./sequences.js";
import type { Term } from "./term.js";
import { wholeTerm } from "./whole.js";

/** So many values, by their index. An infinite set has Infinity. */
export interface Run {
  readonly length: number;
  at(index: number): number | undefined;
}

/** A range holds the whole numbers between its ends. */
function roundingOf({ source }: Source, index: number): Rounding {
  if (source !== "range") return "whole";
  return index === 0 ? "ceil" : "floor";
}

export function wholeTermsOf(source: Source): Term[] {
  return source.terms.map((term, index) => wholeTerm(term, roundingOf(source, index)));
}

function divisorsOf(number: number): number[] {
  if (number > MOST_FACTORED) throw new InputError(`divisors needs 2^40 or less; got ${number}.`);
  let divisors = number > 0 ? [1] : [];
  for (const [prime, times] of factorsOf(Math.max(number, 1))) {
    let multiples = divisors;
    for (let left = times; left > 0; left--) {
      multiples = multiples.map((divisor) => divisor * prime);
      divisors = divisors.concat(multiples);
    }
  }
  return divisors.sort((a, b) => a - b);
}

function stepping(first: number, end: number, step: number): Run {
  if (step === 0) throw new InputError("a range's step is 0.");
  return {
    length: Math.max(Math.ceil((end - first) / step), 0),
    at: (index) => first + index * step,
  };
}

function endless(set: string): Run {
  const members: number[] = [];
  const source = sequence(set);
  return {
    length: Infinity,
    at(index) {
      while (members.length <= index) members.push(source.next().value);
      return members[index] < 2 ** 53 ? members[index] : undefined;
    },
  };
}

export function runOf(given: Source, names: readonly string[]): (values: ArrayLike<number>) => Run {
  const { source, terms, set } = given;
  const members = set === undefined ? undefined : endless(set);
  const formulas = terms.map((term, index) =>
    formulaOf(term, { names, rounding: roundingOf(given, index) }),
  );
  return (values) => {
    const numbers = formulas.map((formula) => formula(values));
    const [first, second, third] = numbers;
    if (members) return members;
    if (source === "list") return numbers;
    if (source === "range") return stepping(first, second + 1, 1);
    if (source === "steps") return stepping(first, second, third);
    if (first < 0) throw new InputError(`${source} needs 0 or more; got ${first}.`);
    return source === "digits" ? Array.from(String(first), Number) : divisorsOf(first);
  };
}

/** `terms` are the source's whole terms. */
export function boundsOfSource({ source }: Source, terms: Term[], bounder: Bounder): Bounds {
  const bounds = terms.map((term) => bounder.of(term));
  const [first = UNBOUNDED, second = UNBOUNDED] = bounds;
  if (source === "set") return { low: 1, high: Infinity };
  if (source === "digits") return { low: 0, high: 9 };
  if (source === "divisors") return { low: 1, high: Math.max(first.high, 1) };
  if (source === "range") return { low: first.low, high: Math.max(second.high, first.low) };
  const ends = source === "steps" ? [first, second] : [...bounds, bounds[0] ?? UNBOUNDED];
  return {
    low: ends.reduce((least, { low }) => Math.min(least, low), Infinity),
    high: ends.reduce((most, { high }) => Math.max(most, high), -Infinity),
  };
}
