// The quotient of some atoms, with no guessing. The losing sums are found as one set of lists.ts,
// and the quotient's elements are the sets that it turns into as atoms are added to the sums.

import { commonMultiple } from "../base/arithmetic.js";
import type { Work } from "../base/work.js";
import type { Atom } from "./forms.js";
import { LimitReached, MOST_ATOMS, MOST_BYTES, MOST_ELEMENTS } from "./limits.js";
import { ALL, endless, Lists, LONGEST_LIST, NONE } from "./lists.js";
import { Monoid } from "./monoid.js";
import { MISSING, PairMap } from "./pairMap.js";

/** Thrown to pause. Every finished step is remembered, so the work is simply begun again. */
const PAUSE = Symbol();
const STEPS_PER_PAUSE = 2 ** 14;

export class ExactSolver {
  readonly #atoms: readonly Atom[];
  readonly #lists = new Lists(MOST_ATOMS);
  readonly #unions = new PairMap();
  readonly #shifts = new PairMap();
  readonly #solved = new PairMap();
  #steps = 0;

  /** The list may grow between calls. */
  constructor(atoms: readonly Atom[]) {
    this.#atoms = atoms;
  }

  #remember(map: PairMap, first: number, second: number, set: number): number {
    map.add(first, second, set);
    if (++this.#steps === STEPS_PER_PAUSE) throw PAUSE;
    return set;
  }

  #union(one: number, other: number): number {
    const first = Math.min(one, other);
    const second = Math.max(one, other);
    if (first === NONE || first === second) return second;
    if (first === ALL) return ALL;
    const known = this.#unions.get(first, second);
    if (known !== MISSING) return known;
    const lists = this.#lists;
    const level = Math.max(lists.level(first), lists.level(second));
    const preperiod = Math.max(lists.preperiod(first, level), lists.preperiod(second, level));
    const length =
      preperiod + commonMultiple(lists.period(first, level), lists.period(second, level));
    if (length > LONGEST_LIST) throw endless();
    const base = lists.top;
    for (let copies = 0; copies < length; copies++) {
      const entry = this.#union(
        lists.entry(first, level, copies),
        lists.entry(second, level, copies),
      );
      lists.stack[lists.top++] = entry;
    }
    return this.#remember(this.#unions, first, second, lists.close(level, base, preperiod));
  }

  /** The sums that belong to the set once this atom is added. */
  #shift(set: number, atom: number): number {
    const lists = this.#lists;
    const level = lists.level(set);
    if (level <= atom) return set;
    const known = this.#shifts.get(set, atom);
    if (known !== MISSING) return known;
    const preperiod = lists.preperiod(set, level);
    const length = preperiod + lists.period(set, level);
    const base = lists.top;
    for (let copies = 0; copies < length; copies++) {
      const entry =
        level === atom + 1
          ? lists.entry(set, level, copies + 1)
          : this.#shift(lists.entry(set, level, copies), atom);
      lists.stack[lists.top++] = entry;
    }
    return this.#remember(this.#shifts, set, atom, lists.close(level, base, preperiod));
  }

  /** The losing sums of the first `level` atoms, if those of `won` are declared to win. */
  #solve(level: number, won: number): number {
    if (won === ALL) return NONE;
    if (level === 0) return ALL;
    const known = this.#solved.get(level, won);
    if (known !== MISSING) return known;
    const lists = this.#lists;
    const { stack, top: base } = lists;
    const preperiod = lists.preperiod(won, level);
    const period = lists.period(won, level);
    let previous = NONE;
    for (let copies = 0; copies < LONGEST_LIST; copies++) {
      // An entry follows from the one before it and from its place in `won`.
      for (let earlier = copies - period; earlier >= preperiod; earlier -= period) {
        if (previous !== (earlier === 0 ? NONE : stack[base + earlier - 1])) continue;
        return this.#remember(this.#solved, level, won, lists.close(level, base, earlier));
      }
      const winning = this.#withMovesInto(previous, level - 1, lists.entry(won, level, copies));
      previous = this.#solve(level - 1, winning);
      stack[lists.top++] = previous;
    }
    throw endless();
  }

  /** Adds to `won` the sums that, beside this atom, have a move in it that leaves a sum of `losing`. */
  #withMovesInto(losing: number, atom: number, won: number): number {
    const { options } = this.#atoms[atom];
    let winning = won;
    for (let index = 0; index < options.length && losing !== NONE; index++) {
      const option = options[index];
      let shifted = losing;
      for (let part = option.length - 1; part >= 0; part--)
        shifted = this.#shift(shifted, option[part]);
      winning = this.#union(winning, shifted);
    }
    return winning;
  }

  *#withPauses<T>(work: () => T): Work<T> {
    for (;;) {
      try {
        this.#lists.top = 0;
        return work();
      } catch (thrown) {
        if (thrown !== PAUSE) throw thrown;
      }
      this.#steps = 0;
      const tables = [this.#lists, this.#unions, this.#shifts, this.#solved];
      if (tables.reduce((sum, { bytes }) => sum + bytes, 0) > MOST_BYTES)
        throw new LimitReached("it needs more than 512 MB");
      yield;
    }
  }

  #emptySumAlone(levels: number): number {
    const lists = this.#lists;
    let set = ALL;
    for (let level = 1; level <= levels; level++) {
      lists.stack.set([set, NONE]);
      lists.top = 2;
      set = lists.close(level, 0, 1);
    }
    return set;
  }

  /** The quotient, and the element of each atom. */
  *quotient(): Work<{ monoid: Monoid; elements: number[] }> {
    const atoms = [...this.#atoms.keys()];
    if (atoms.length > MOST_ATOMS)
      throw new LimitReached(`over ${MOST_ATOMS} of its heaps differ as games`);
    const won = this.#emptySumAlone(atoms.length);
    const sets = [yield* this.#withPauses(() => this.#solve(atoms.length, won))];
    const numbers = new Map([[sets[0], 0]]);
    function numberOf(set: number): number {
      if (!numbers.has(set)) numbers.set(set, sets.push(set) - 1);
      return numbers.get(set) as number;
    }
    const steps: number[][] = [];
    for (const set of sets) {
      const shifted = yield* this.#withPauses(() => atoms.map((atom) => this.#shift(set, atom)));
      steps.push(shifted.map(numberOf));
      if (sets.length > MOST_ELEMENTS)
        throw new LimitReached(`the quotient has more than ${MOST_ELEMENTS} elements`);
    }
    const losing = Uint8Array.from(sets, (set) => Number(this.#lists.hasEmptySum(set)));
    return { monoid: new Monoid(steps, losing), elements: [...steps[0]] };
  }
}
