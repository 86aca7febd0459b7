// A quotient by generators and relations, and a name for each element, such as ab^2.

import type { Monoid } from "./monoid.js";

/** How many times each generator is a factor. */
type Word = readonly number[];
type Relation = readonly [Word, Word];

/** Among more relations, none is tested for following from the others. */
const MOST_PRUNED = 64;
const MOST_REWRITTEN = 100;

/** What the generators make, in the order in which a breadth-first search meets it, each by its least word. */
function wordsOf(monoid: Monoid, generators: readonly number[]): Map<number, Word> {
  const words = new Map<number, Word>([[0, generators.map(() => 0)]]);
  for (const [element, word] of words) {
    for (const [index, generator] of generators.entries()) {
      const product = monoid.times(element, generator);
      if (!words.has(product)) words.set(product, word.with(index, word[index] + 1));
    }
  }
  return words;
}

function madeBy(monoid: Monoid, generators: readonly number[]): Set<number> {
  const made = new Set([0]);
  for (const generator of generators)
    for (const element of made) made.add(monoid.times(element, generator));
  return made;
}

/** Some of the heaps' elements, of which none is a product of the others. Small heaps are preferred. */
function generatorsAmong(monoid: Monoid, elements: readonly number[]): number[] {
  let generators: number[] = [];
  let made = madeBy(monoid, generators);
  for (const element of elements) {
    if (made.has(element)) continue;
    generators.push(element);
    made = madeBy(monoid, generators);
  }
  for (const generator of generators.toReversed()) {
    const others = generators.filter((other) => other !== generator);
    if (madeBy(monoid, others).has(generator)) generators = others;
  }
  return generators;
}

/** It may miss a long derivation, which only leaves a relation in that could go. */
function follows([from, to]: Relation, others: readonly Relation[]): boolean {
  const rules = others.flatMap(([left, right]) => [
    [left, right],
    [right, left],
  ]);
  const reached = new Map([[from.join(), from]]);
  for (const word of reached.values()) {
    for (const [left, right] of rules) {
      if (left.some((power, index) => power > word[index])) continue;
      const next = word.map((power, index) => power - left[index] + right[index]);
      reached.set(next.join(), next);
    }
    if (reached.has(to.join())) return true;
    if (reached.size > MOST_REWRITTEN) break;
  }
  return false;
}

export class Presentation {
  readonly generators: readonly number[];
  readonly #monoid: Monoid;
  readonly #words: Map<number, Word>;

  /** The elements are those of the heaps, in order. */
  constructor(monoid: Monoid, elements: readonly number[]) {
    this.#monoid = monoid;
    this.generators = generatorsAmong(monoid, elements);
    this.#words = wordsOf(monoid, this.generators);
  }

  /** By their names: the shorter first, and then as in a dictionary. */
  get elements(): number[] {
    return [...this.#words.keys()];
  }

  #spell(word: Word): string {
    const hasLetters = word.length <= 26;
    const factors = word.flatMap((power, index) => {
      const name = hasLetters ? String.fromCharCode(97 + index) : `g${index + 1}`;
      return power === 0 ? [] : [power === 1 ? name : `${name}^${power}`];
    });
    return factors.join(hasLetters ? "" : "*") || "1";
  }

  nameOf(element: number): string {
    return this.#spell(this.#words.get(element) as Word);
  }

  /** One for each word that names no element, though every shorter word in it does. */
  #allRelations(): Relation[] {
    const names = new Set(Array.from(this.#words.values(), (word) => word.join()));
    const isName = (word: Word): boolean => names.has(word.join());
    const relations: Relation[] = [];
    for (const [element, word] of this.#words) {
      const last = Math.max(word.findLastIndex(Boolean), 0);
      for (let index = last; index < word.length; index++) {
        const longer = word.with(index, word[index] + 1);
        const isLeast = longer.every((power, at) => !power || isName(longer.with(at, power - 1)));
        if (isName(longer) || !isLeast) continue;
        const product = this.#monoid.times(element, this.generators[index]);
        relations.push([longer, this.#words.get(product) as Word]);
      }
    }
    return relations;
  }

  /** With these, and the order of factors free, the generators give just this monoid. */
  relations(): string[] {
    let relations = this.#allRelations();
    for (const relation of relations.length > MOST_PRUNED ? [] : relations.toReversed()) {
      const others = relations.filter((other) => other !== relation);
      if (follows(relation, others)) relations = others;
    }
    return relations.map((sides) => sides.map((word) => this.#spell(word)).join(" = "));
  }
}
