// Finds an element of the quotient so far that a new atom can pretend to be, with every outcome
// still right. By Plambeck and Siegel that takes two things: no move joins two losing sums, and
// every other sum that has a move has one to a losing sum.
//
// For the second, a sum's **gaps** are the elements w such that the sum and w do not lose together,
// and no move in the sum makes them. The condition fails just where the identity is a gap. The gaps
// of two sums give those of their sum, and most sums have none, so few need be kept.

import type { Work } from "../base/work.js";
import type { Monoid } from "./monoid.js";

/** A bit for each element. */
type Elements = Uint32Array;

interface Gapped {
  readonly element: number;
  readonly gaps: Elements;
}

const has = (set: Elements, element: number): boolean =>
  ((set[element >> 5] >>> element) & 1) === 1;

function isWithin(set: Elements, other: Elements): boolean {
  for (let word = 0; word < set.length; word++) if ((set[word] & ~other[word]) !== 0) return false;
  return true;
}

function meets(set: Elements, other: Elements): boolean {
  for (let word = 0; word < set.length; word++) if ((set[word] & other[word]) !== 0) return true;
  return false;
}

export class Pretenders {
  readonly #monoid: Monoid;
  /** For each element, those that lose together with it. */
  readonly #partners: Elements[];
  /** For each element, the gaps of its sums, but for those that lie within another's. */
  #kept: Elements[][];

  constructor(monoid: Monoid) {
    const elements = [...monoid.losing.keys()];
    this.#monoid = monoid;
    this.#kept = elements.map(() => []);
    this.#partners = elements.map((element) => {
      const multiples = monoid.multiplesOf(element);
      return this.#where((other) => monoid.loses(multiples[other]));
    });
  }

  #where(test: (element: number) => boolean): Elements {
    const { order } = this.#monoid;
    const set = new Uint32Array((order + 31) >> 5);
    for (let element = 0; element < order; element++)
      if (test(element)) set[element >> 5] |= 1 << element;
    return set;
  }

  #sumOf(first: Gapped, second: Gapped): Gapped {
    const withFirst = this.#monoid.multiplesOf(first.element);
    const withSecond = this.#monoid.multiplesOf(second.element);
    const gaps = new Uint32Array(first.gaps.length);
    for (let other = 0; other < withFirst.length; other++)
      if (has(first.gaps, withSecond[other]) && has(second.gaps, withFirst[other]))
        gaps[other >> 5] |= 1 << other;
    return { element: withFirst[second.element], gaps };
  }

  /** Takes the atom on, unless some sum with it breaks the second condition. */
  *#admits(atom: Gapped): Work<boolean> {
    const isCovered = ({ element, gaps }: Gapped, kept: Elements[][]): boolean =>
      gaps.every((word) => word === 0) || kept[element].some((other) => isWithin(gaps, other));
    if (has(atom.gaps, 0)) return false;
    if (isCovered(atom, this.#kept)) return true;
    const kept = [...this.#kept];
    const sums = kept.flatMap((all, element) => all.map((gaps) => ({ element, gaps })));
    function keep(sum: Gapped): void {
      const { element, gaps } = sum;
      kept[element] = [...kept[element].filter((other) => !isWithin(other, gaps)), gaps];
      sums.push(sum);
    }
    keep(atom);
    for (const [index, smaller] of sums.entries()) {
      const sum = this.#sumOf(smaller, atom);
      if (has(sum.gaps, 0)) return false;
      if (!isCovered(sum, kept)) keep(sum);
      if (index % 256 === 255) yield;
    }
    this.#kept = kept;
    return true;
  }

  /** The first of the candidates that serves an atom whose options are these elements. */
  *find(options: Iterable<number>, candidates: Iterable<number>): Work<number | undefined> {
    const won = this.#where(() => false);
    for (const option of new Set(options))
      for (let word = 0; word < won.length; word++) won[word] |= this.#partners[option][word];
    for (const element of candidates) {
      const partners = this.#partners[element];
      if (meets(partners, won)) continue;
      const gaps = this.#where((other) => !has(partners, other) && !has(won, other));
      if (yield* this.#admits({ element, gaps })) return element;
    }
    return undefined;
  }
}
