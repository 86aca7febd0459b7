// Writes each heap as a sum of atoms, so that heaps which are plainly the same game in misere play
// are worked on once. Three facts of Conway's are used, each true in any sum:
//
//   A game whose options are all Nim heaps, *0 or *1 among them, is the Nim heap of their mex.
//   *1 + *1 is 0.
//   An even Nim heap and *1 make the next Nim heap.

import { mexOf } from "../base/lists.js";
import type { Work } from "../base/work.js";
import type { Repeat } from "../engine/finalRepeat.js";

/** A game on one heap. Heap 0 has no move, and each move leaves smaller heaps. */
export interface HeapGame {
  /** Each as the heaps that it leaves. */
  options(heap: number): Iterable<readonly number[]>;
  /** How many heaps, from 0, prove a repeat of the pretending function. Without it, none do. */
  readonly heapsToProve?: (repeat: Repeat) => number;
}

export const NIM: HeapGame = {
  options: (heap) => Array.from({ length: heap }, (_, left) => [left]),
};

/** Atoms, by their numbers, ascending. */
export type Sum = readonly number[];

export interface Atom {
  /** Sums of earlier atoms. */
  readonly options: readonly Sum[];
  /** If it is a Nim heap, its size: 1, or an even number. */
  readonly nimHeap?: number;
}

/** No game has an atom before it has *1. */
export const STAR = 0;

export function joinSums(sums: readonly Sum[]): Sum {
  const atoms = ([] as number[]).concat(...sums).sort((a, b) => a - b);
  const stars = atoms.lastIndexOf(STAR) + 1;
  return atoms.slice(stars - (stars % 2));
}

export class Forms {
  readonly atoms: Atom[] = [];
  readonly #byOptions = new Map<string, number>();
  readonly #nimHeaps: Sum[] = [[]];

  #nimHeapOf(sum: Sum): number | undefined {
    if (sum.length === 0) return 0;
    if (sum.length > 2 || (sum.length === 2 && sum[0] !== STAR)) return undefined;
    const size = this.atoms[sum[sum.length - 1]].nimHeap;
    return size && size + sum.length - 1;
  }

  /** Every smaller one is already known. */
  #nim(size: number): Sum {
    const known = this.#nimHeaps;
    if (size < known.length) return known[size];
    if (size > 1 && size % 2 === 1) known.push([STAR, ...known[size - 1]]);
    else known.push([this.atoms.push({ options: [...known], nimHeap: size }) - 1]);
    return known[size];
  }

  /** The next heap of a game, given the forms of all the smaller ones. It adds at most one atom. */
  *next(game: HeapGame, smaller: readonly Sum[]): Work<Sum> {
    const options = new Map<string, Sum>();
    let listed = 0;
    for (const parts of game.options(smaller.length)) {
      const sum = parts.length === 1 ? smaller[parts[0]] : joinSums(parts.map((at) => smaller[at]));
      options.set(sum.join(), sum);
      if (++listed % 1024 === 0) yield;
    }
    const sizes = new Set(Array.from(options.values(), (sum) => this.#nimHeapOf(sum)));
    if (!sizes.has(undefined) && (sizes.size === 0 || sizes.has(0) || sizes.has(1))) {
      const mex = mexOf(sizes);
      while (this.#nimHeaps.length < mex) this.#nim(this.#nimHeaps.length);
      return this.#nim(mex);
    }
    const key = [...options.keys()].sort().join(" ");
    const atom =
      this.#byOptions.get(key) ?? this.atoms.push({ options: [...options.values()] }) - 1;
    this.#byOptions.set(key, atom);
    return [atom];
  }
}
