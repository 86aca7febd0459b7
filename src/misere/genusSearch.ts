// The genus of a game's heaps, by a search that remembers each sum of atoms that it has met.

import { mexOf } from "../base/lists.js";
import type { Work } from "../base/work.js";
import { Forms, type HeapGame, joinSums, STAR, type Sum } from "./forms.js";
import { LimitReached } from "./limits.js";

export interface Genus {
  /** In normal play. */
  readonly value: number;
  /** The misere values beside 0, 1, 2, ... Nim heaps of 2. The last two repeat for ever. */
  readonly exponents: readonly number[];
}

const MOST_SUMS = 2 ** 21;
const STEPS_PER_PAUSE = 2 ** 12;

export function exponentAt({ exponents }: Genus, index: number): number {
  const { length } = exponents;
  return exponents[index < length ? index : length - 2 + ((index - length) % 2)];
}

export function genusOf(value: number, exponents: number[]): Genus {
  while (exponents.length > 2 && exponents.at(-1) === exponents.at(-3)) exponents.pop();
  return { value, exponents };
}

export function spellGenus({ value, exponents }: Genus): string {
  const areDigits = exponents.every((exponent) => exponent < 10);
  return `${value}^${areDigits ? exponents.join("") : `(${exponents})`}`;
}

/** That of a Nim position with this nim-sum, and with or without a heap above 1. */
function nimGenus(value: number, hasLarge: boolean): Genus {
  return { value, exponents: hasLarge ? [value, value ^ 2] : [value ^ 1, value ^ 2, value] };
}

export function isLikeNim({ value, exponents }: Genus): boolean {
  const kinds = value < 2 ? [true, false] : [true];
  return kinds.some((hasLarge) => `${nimGenus(value, hasLarge).exponents}` === `${exponents}`);
}

/** For a position that has a move. */
function genusFrom(options: readonly Genus[]): Genus {
  const at = (index: number): number[] => options.map((option) => exponentAt(option, index));
  const longest = options.reduce((most, { exponents }) => Math.max(most, exponents.length), 2);
  const exponents = [mexOf(at(0))];
  while (exponents.length <= longest || exponents.at(-1) !== exponents.at(-3)) {
    const last = exponents[exponents.length - 1];
    exponents.push(mexOf([last, last ^ 1, ...at(exponents.length)]));
  }
  return genusOf(mexOf(options.map(({ value }) => value)), exponents);
}

/** A sum whose options are being looked at. */
interface Frame {
  readonly sum: Sum;
  readonly options: Iterator<Sum>;
  readonly found: Genus[];
  /** The option whose own frame is above this one. */
  awaited?: Sum;
}

export class GenusSearch {
  /** How many options have been looked up. */
  steps = 0;
  readonly #game: HeapGame;
  readonly #forms = new Forms();
  readonly #heaps: Sum[] = [[]];
  /** The genus of each tame atom. */
  readonly #tame: (Genus | undefined)[] = [];
  readonly #known = new Map<string, Genus>();
  /** Few genera differ, so each is held once. */
  readonly #genera = new Map<string, Genus>();

  constructor(game: HeapGame) {
    this.#game = game;
  }

  /** What is left to search once *1 and *2 are out: their effect on a genus is known. */
  #coreOf(sum: Sum): Sum {
    return sum.filter((atom) => (this.#forms.atoms[atom].nimHeap ?? 3) > 2);
  }

  #lookUp(sum: Sum): Genus | undefined {
    const core = this.#coreOf(sum);
    const genus = this.#tameSum(core) ?? this.#known.get(core.join());
    if (!genus || core.length === sum.length) return genus;
    const star = Number(sum[0] === STAR);
    const twos = sum.length - core.length - star;
    const exponents = genus.exponents.map((_, index) => exponentAt(genus, index + twos) ^ star);
    return genusOf(genus.value ^ star ^ (2 * (twos % 2)), exponents);
  }

  /** Tame games add as the Nim positions do whose genus they have. */
  #tameSum(sum: Sum): Genus | undefined {
    let value = 0;
    let hasLarge = false;
    for (const atom of sum) {
      const genus = this.#tame[atom];
      if (!genus) return undefined;
      value ^= genus.value;
      hasLarge ||= genus.exponents.length === 2;
    }
    return nimGenus(value, hasLarge);
  }

  *#optionsOf(sum: Sum): Generator<Sum> {
    for (const [index, atom] of sum.entries()) {
      if (atom === sum[index - 1]) continue;
      const others = sum.toSpliced(index, 1);
      for (const option of this.#forms.atoms[atom].options) yield joinSums([others, option]);
    }
  }

  #frameOf(whole: Sum): Frame {
    if (this.#known.size >= MOST_SUMS) throw new LimitReached("the search has met 2^21 sums");
    const sum = this.#coreOf(whole);
    return { sum, options: this.#optionsOf(sum), found: [] };
  }

  *#search(root: Sum): Work<Genus> {
    const path = this.#lookUp(root) ? [] : [this.#frameOf(root)];
    while (path.length > 0) {
      if (++this.steps % STEPS_PER_PAUSE === 0) yield;
      const frame = path[path.length - 1];
      const option: Sum | undefined = frame.awaited ?? frame.options.next().value;
      if (option) {
        const genus = this.#lookUp(option);
        frame.awaited = genus ? undefined : option;
        if (genus) frame.found.push(genus);
        else path.push(this.#frameOf(option));
        continue;
      }
      const genus = genusFrom(frame.found);
      const name = spellGenus(genus);
      if (!this.#genera.has(name)) this.#genera.set(name, genus);
      this.#known.set(frame.sum.join(), this.#genera.get(name) as Genus);
      path.pop();
    }
    return this.#lookUp(root) as Genus;
  }

  /** If this is left half-way, what it has learnt is kept. */
  *genusAt(heap: number): Work<Genus> {
    const { atoms } = this.#forms;
    while (this.#heaps.length <= heap) {
      this.#heaps.push(yield* this.#forms.next(this.#game, this.#heaps));
      yield;
    }
    while (this.#tame.length < atoms.length) {
      const atom = this.#tame.length;
      const genus = yield* this.#search([atom]);
      const hasTameOptions = atoms[atom].options.every((option) => this.#tameSum(option));
      this.#tame.push(hasTameOptions && isLikeNim(genus) ? genus : undefined);
    }
    return yield* this.#search(this.#heaps[heap]);
  }
}
