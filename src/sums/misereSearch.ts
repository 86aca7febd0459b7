// Misere play of any sum, by a search that remembers who wins each sum that it has met.

import { type InputError, tooBig } from "../base/errors.js";
import type { Left } from "../game/ruleset.js";
import { movesOf, type Position, positionsAfter, spellPlace } from "../rulesets/index.js";
import type { Algebra } from "./algebra.js";

export const MOST_SUMS = 2 ** 21;
/** A step is about one component of a sum that is looked up. */
const MOST_STEPS = 2 ** 25;
const STEPS_TO_LIST_A_MOVE = 8;
const STEPS_PER_PAUSE = 2 ** 13;

function pastLimits(): InputError {
  return tooBig(
    "This sum is too big for misere play. Sums of Nim, all-but and plain subtraction games have a rule for any size, as do heaps of a game whose quotient is solved. Others are searched, up to 2^21 positions and 2^25 steps.",
    "position",
  );
}

/** A sum being looked at: its components' numbers, ascending, and the next move to try. */
interface Frame {
  readonly sum: number[];
  readonly key: string;
  component: number;
  move: number;
}

class MisereSearch {
  /** For each game, the number of each of its positions; -1 for one that has no move. */
  readonly #numbers = new Map<object, Map<string, number>>();
  readonly #positions: Position[] = [];
  readonly #options: number[][][] = [];
  /** Whoever cannot move has won. */
  readonly #loses = new Map([["", false]]);
  #steps = 0;

  #spend(steps: number): void {
    this.#steps += steps;
    if (this.#steps > MOST_STEPS || this.#loses.size > MOST_SUMS) throw pastLimits();
  }

  #numberOf(position: Position): number {
    const game = position.rules;
    const name = spellPlace(position);
    const numbers = this.#numbers.get(game) ?? new Map<string, number>();
    let number = numbers.get(name);
    if (number !== undefined) return number;
    const isOver = movesOf(position)[Symbol.iterator]().next().done;
    number = isOver ? -1 : this.#positions.push(position) - 1;
    this.#numbers.set(game, numbers.set(name, number));
    return number;
  }

  /** The numbers of those positions that have a move. */
  numbersOf(positions: readonly Position[]): number[] {
    this.#spend(STEPS_TO_LIST_A_MOVE);
    return positions.map((position) => this.#numberOf(position)).filter((number) => number >= 0);
  }

  *#listOptions(number: number): Generator<undefined> {
    const options: number[][] = [];
    const position = this.#positions[number];
    for (const move of movesOf(position)) {
      options.push(this.numbersOf(positionsAfter(position, move)));
      if (options.length % 1024 === 0) yield;
    }
    this.#options[number] = options;
  }

  #frameOf(numbers: number[]): Frame {
    const sum = numbers.sort((a, b) => a - b);
    this.#spend(1 + sum.length);
    return { sum, key: sum.join(), component: 0, move: 0 };
  }

  /** Whether the player to move loses. It pauses every few milliseconds. */
  *loses(numbers: number[]): Generator<undefined, boolean> {
    const root = this.#frameOf(numbers);
    const path = this.#loses.has(root.key) ? [] : [root];
    let due = 0;
    while (path.length > 0) {
      const frame = path[path.length - 1];
      if (this.#steps > due) {
        due = this.#steps + STEPS_PER_PAUSE;
        yield;
      }
      const { sum, key, component } = frame;
      if (component === sum.length) {
        this.#loses.set(key, true);
        path.pop();
        continue;
      }
      if (!this.#options[sum[component]]) yield* this.#listOptions(sum[component]);
      const left = this.#options[sum[component]][frame.move];
      if (!left || sum[component] === sum[component - 1]) {
        frame.component++;
        frame.move = 0;
        continue;
      }
      const next = this.#frameOf(sum.toSpliced(component, 1, ...left));
      const loses = this.#loses.get(next.key);
      if (loses === undefined) path.push(next);
      else if (!loses) frame.move++;
      else {
        this.#loses.set(key, false);
        path.pop();
      }
    }
    return this.#loses.get(root.key) === true;
  }
}

export const bySearch: Algebra = async (sum, context) => {
  if (sum.some(({ at }) => typeof at === "bigint" && at > MOST_SUMS)) throw pastLimits();
  const search = new MisereSearch();
  const numbers = sum.map((position) => search.numbersOf([position]));
  function* winningMoves(component: number): Generator<Left | undefined> {
    const others = numbers.toSpliced(component, 1).flat();
    for (const move of movesOf(sum[component])) {
      const left = search.numbersOf(positionsAfter(sum[component], move));
      if (yield* search.loses([...others, ...left])) yield move;
    }
  }
  return {
    loses: await context.runWork(search.loses(numbers.flat())),
    winningMoves,
    reason: "In misere play no rule covers this sum, so it was searched.",
  };
};
