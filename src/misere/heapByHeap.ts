// What misere play makes of each heap alone. A search is quick for small heaps and for tame games,
// and a quotient reaches any heap if it is solved. So the search goes first, and has the last word
// where the quotient stops.

import type { Work } from "../base/work.js";
import { type HeapGame, NIM } from "./forms.js";
import { type Genus, GenusSearch, genusOf } from "./genusSearch.js";
import { PartialQuotient, Pretending } from "./quotient.js";

/** About a tenth of a second. */
const STEPS_BEFORE_QUOTIENT = 2 ** 17;
const QUOTIENT_SECONDS = 10;
/** With a greater Nim heap beside them, even the heaps of Kayles have no quotient in reach. */
const LAST_NIM_HEAP = 3;

export class MisereHeaps {
  readonly #search: GenusSearch;
  readonly #quotient: PartialQuotient;
  #mayGrow: boolean;
  #hasGrown = false;

  /** For genera, give the greatest value of the heaps. They need Nim heaps in the quotient, and outcomes need none. */
  constructor(game: HeapGame, count: number, greatestValue?: number) {
    const lastNimHeap = greatestValue === undefined ? 0 : LAST_NIM_HEAP;
    this.#mayGrow = (greatestValue ?? 0) <= LAST_NIM_HEAP;
    this.#search = new GenusSearch(game);
    this.#quotient = new PartialQuotient([
      new Pretending(game, count - 1),
      new Pretending(NIM, lastNimHeap),
    ]);
  }

  /** The heap's element, if the quotient has it. */
  *#elementAt(heap: number): Work<number | undefined> {
    if (this.#mayGrow && this.#search.steps > STEPS_BEFORE_QUOTIENT) {
      this.#mayGrow = false;
      this.#hasGrown = true;
      // Its heaps run ahead of those that are asked about, so they are no progress.
      for (const _ of this.#quotient.solve(QUOTIENT_SECONDS)) yield;
    }
    const [own] = this.#quotient.games;
    return this.#hasGrown && own.reaches(heap) ? own.elementAt(heap) : undefined;
  }

  *loses(heap: number): Work<boolean> {
    const element = yield* this.#elementAt(heap);
    if (element !== undefined) return this.#quotient.monoid.loses(element);
    return (yield* this.#search.genusAt(heap)).exponents[0] === 0;
  }

  /** A misere value is the one Nim heap that makes a sum lose. */
  #exponentsOf(element: number): number[] | undefined {
    const { monoid, games } = this.#quotient;
    const nimHeaps = games[1].elements;
    if (nimHeaps.length <= 2) return undefined;
    const sums = [element];
    while (sums.at(-1) !== sums.at(-3)) sums.push(monoid.times(sums[sums.length - 1], nimHeaps[2]));
    const exponents = sums.map((sum) =>
      nimHeaps.findIndex((nimHeap) => monoid.loses(monoid.times(sum, nimHeap))),
    );
    return exponents.includes(-1) ? undefined : exponents;
  }

  /** Given the heap's value in normal play. */
  *genusAt(heap: number, value: number): Work<Genus> {
    const element = yield* this.#elementAt(heap);
    const exponents = element === undefined ? undefined : this.#exponentsOf(element);
    return exponents ? genusOf(value, exponents) : yield* this.#search.genusAt(heap);
  }
}
