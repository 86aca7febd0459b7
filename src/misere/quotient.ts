// The misere quotient of one or more games, a heap at a time.

import type { Work } from "../base/work.js";
import type { Repeat } from "../engine/finalRepeat.js";
import { ExactSolver } from "./exact.js";
import { Forms, type HeapGame, type Sum } from "./forms.js";
import { LimitReached, MOST_HEAPS, upToLimits } from "./limits.js";
import { Monoid } from "./monoid.js";
import { Pretenders } from "./pretenders.js";

/** A quotient this large that has just grown mostly grows again, and it is slow to try its old elements. */
const LARGE_ORDER = 256;

/** What is known of one game's heaps. */
export class Pretending {
  readonly game: HeapGame;
  /** The last heap that is wanted. */
  readonly last: number;
  readonly forms: Sum[] = [[]];
  /** The element of each heap that is finished. */
  elements = [0];
  /** The least preperiod and period of those, if they are proven in the quotient as it stands. */
  repeat: Repeat | undefined;

  constructor(game: HeapGame, last: number) {
    this.game = game;
    this.last = last;
  }

  get isDone(): boolean {
    return this.repeat !== undefined || this.elements.length > this.last;
  }

  reaches(heap: number): boolean {
    return this.repeat !== undefined || heap < this.elements.length;
  }

  elementAt(heap: number): number {
    const { elements, repeat } = this;
    if (heap < elements.length || !repeat) return elements[heap];
    return elements[repeat.preperiod + ((heap - repeat.preperiod) % repeat.period)];
  }

  seekRepeat(): void {
    const { elements, game } = this;
    const count = elements.length;
    this.repeat = undefined;
    for (let period = 1; game.heapsToProve && 2 * period <= count && !this.repeat; period++) {
      if (game.heapsToProve({ preperiod: 0, period }) > count) continue;
      let preperiod = count - period;
      while (preperiod > 0 && elements[preperiod - 1] === elements[preperiod - 1 + period])
        preperiod--;
      if (game.heapsToProve({ preperiod, period }) <= count) this.repeat = { preperiod, period };
    }
  }
}

export class PartialQuotient {
  monoid = new Monoid([[]], Uint8Array.of(0));
  readonly games: readonly Pretending[];
  /** Each heap at which the quotient grew, and its order and losing elements then. */
  readonly growth: { heap: number; order: number; losing: number }[] = [];

  readonly #forms = new Forms();
  readonly #exact = new ExactSolver(this.#forms.atoms);
  /** The element of each atom that is finished. */
  #elements: number[] = [];
  #pretenders: Pretenders | undefined;
  #hasJustGrown = false;

  constructor(games: readonly Pretending[]) {
    this.games = games;
  }

  #elementOf(sum: Sum): number {
    let product = 0;
    for (const atom of sum) product = this.monoid.times(product, this.#elements[atom]);
    return product;
  }

  #optionsOf(atom: number): number[] {
    return this.#forms.atoms[atom].options.map((option) => this.#elementOf(option));
  }

  /** An element that the atom can pretend to be. */
  *#oldElementFor(atom: number): Work<number | undefined> {
    const pretenders = this.#pretenders ?? new Pretenders(this.monoid);
    if (!this.#pretenders)
      for (const [earlier, element] of this.#elements.entries())
        yield* pretenders.find(this.#optionsOf(earlier), [element]);
    this.#pretenders = pretenders;
    return yield* pretenders.find(this.#optionsOf(atom), this.monoid.losing.keys());
  }

  *#addAtom(heap: number): Work {
    const isSurging = this.#hasJustGrown && this.monoid.order > LARGE_ORDER;
    const old = isSurging ? undefined : yield* this.#oldElementFor(this.#elements.length);
    this.#hasJustGrown = false;
    if (old !== undefined) {
      this.#elements.push(old);
      return;
    }
    const { monoid, elements } = yield* this.#exact.quotient();
    this.#hasJustGrown = monoid.order > this.monoid.order;
    this.monoid = monoid;
    this.#elements = elements;
    this.#pretenders = undefined;
    const losing = monoid.losing.reduce((count, loses) => count + loses, 0);
    if (this.#hasJustGrown) this.growth.push({ heap, order: monoid.order, losing });
    for (const game of this.games) {
      game.elements = game.forms.map((form) => this.#elementOf(form));
      game.seekRepeat();
    }
  }

  *#addHeap(game: Pretending): Work {
    const heap = game.forms.length;
    if (heap > MOST_HEAPS) throw new LimitReached(`it goes up to heap ${MOST_HEAPS}`);
    const form = yield* this.#forms.next(game.game, game.forms);
    if (this.#elements.length < this.#forms.atoms.length) yield* this.#addAtom(heap);
    game.forms.push(form);
    game.elements.push(this.#elementOf(form));
    game.seekRepeat();
  }

  *#grow(): Work {
    while (!this.games.every(({ isDone }) => isDone)) {
      for (const game of this.games) if (!game.isDone) yield* this.#addHeap(game);
      const [{ elements, last }] = this.games;
      yield { done: elements.length - 1, total: Math.min(last, MOST_HEAPS) };
    }
  }

  /** Goes on until every game has a proven period or its last heap. Returns the limit that stopped it sooner, if one did. */
  solve(seconds: number): Work<string | undefined> {
    return upToLimits(this.#grow(), seconds);
  }
}
