// The value of any position from its moves alone, depth first, remembering each position that it meets.

import { InputError, printable, RunError } from "../base/errors.js";
import { mexOf } from "../base/lists.js";
import type { Work } from "../base/work.js";
import { leftBy, movesOf, spellPlace } from "./registry.js";
import type { Left, Rules } from "./ruleset.js";
import type { Component } from "./solver.js";

export const MOST_WALKED = 2 ** 22;
const MOST_DEPTH = 2 ** 18;
/** An unfinished list of moves takes kilobytes. So only the last positions of the path keep theirs, and the others start again. */
const KEPT_DEPTH = 2 ** 10;
const MOVES_PER_PAUSE = 2 ** 5;
const CYCLE_SHOWN = 12;

/** A position on the path. */
interface Frame {
  readonly at: unknown;
  readonly key: string;
  tried: Tried | undefined;
}

/** How far its moves have been gone through. */
interface Tried {
  readonly moves: Iterator<Left>;
  readonly seen: Set<number>;
  /** What the latest move leaves, until each part has its value. */
  waiting?: readonly unknown[];
}

export interface WalkOptions {
  /** That of a position with no move. With 1, and moves that leave one position, the zeros lose in misere play. */
  readonly endValue?: number;
  /** The value of a position that a table already has. */
  readonly known?: (at: unknown) => number | undefined;
  /** The most moves to look at. */
  readonly mostMoves?: number;
}

export class Walk {
  readonly #rules: Rules;
  readonly #options: WalkOptions;
  readonly #values = new Map<string, number>();
  #moves = 0;

  constructor(rules: Rules, options: WalkOptions = {}) {
    this.#rules = rules;
    this.#options = options;
  }

  #keyOf(at: unknown): string {
    return spellPlace({ rules: this.#rules, at });
  }

  /** Undefined until the position has been walked. */
  lookUp(at: unknown): number | undefined {
    return this.#options.known?.(at) ?? this.#values.get(this.#keyOf(at));
  }

  /** Every part must have been walked. */
  valueOfAll(parts: readonly unknown[]): number {
    if (parts.length === 0) return this.#options.endValue ?? 0;
    return parts.reduce<number>((sum, part) => sum ^ (this.lookUp(part) ?? 0), 0);
  }

  #open(at: unknown, path: Set<string>): Frame {
    const key = this.#keyOf(at);
    if (path.has(key)) {
      const cycle = [...path].slice([...path].indexOf(key));
      const shown = cycle.length > CYCLE_SHOWN ? [...cycle.slice(0, CYCLE_SHOWN), "..."] : cycle;
      const words = printable([...shown, key].join(" -> "));
      throw new InputError(`Play could go on for ever, round the cycle ${words}.`, {
        field: "game",
      });
    }
    if (this.#values.size + path.size >= MOST_WALKED)
      throw new RunError(
        `Play can reach over 2^22 positions, too many to walk. It may not end: it has come to ${key.slice(0, 60)}.`,
        { code: "too-big" },
      );
    if (path.size >= MOST_DEPTH)
      throw new RunError(
        `Play can last over 2^18 moves, too long to walk. It may not end: it has come to ${key.slice(0, 60)}.`,
        { code: "too-big" },
      );
    path.add(key);
    return { at, key, tried: undefined };
  }

  *valueOf(start: unknown): Work<number> {
    const path = new Set<string>();
    const stack = this.lookUp(start) === undefined ? [this.#open(start, path)] : [];
    while (stack.length > 0) {
      const frame = stack[stack.length - 1];
      const position = { rules: this.#rules, at: frame.at };
      frame.tried ??= { moves: movesOf(position)[Symbol.iterator](), seen: new Set() };
      const { tried } = frame;
      if (!tried.waiting) {
        if (++this.#moves % MOVES_PER_PAUSE === 0) yield;
        if (this.#moves > (this.#options.mostMoves ?? Infinity))
          throw new RunError("Play can reach too many moves to walk.", { code: "too-big" });
        const next = tried.moves.next();
        if (next.done) {
          this.#values.set(
            frame.key,
            tried.seen.size > 0 ? mexOf(tried.seen) : this.valueOfAll([]),
          );
          path.delete(frame.key);
          stack.pop();
          continue;
        }
        tried.waiting = leftBy(position, next.value);
      }
      const fresh = tried.waiting.find((part) => this.lookUp(part) === undefined);
      if (fresh !== undefined) {
        stack.push(this.#open(fresh, path));
        if (stack.length > KEPT_DEPTH) stack[stack.length - 1 - KEPT_DEPTH].tried = undefined;
        continue;
      }
      tried.seen.add(this.valueOfAll(tried.waiting));
      tried.waiting = undefined;
    }
    return this.valueOfAll([start]);
  }
}

/** A component that goes through the ruleset's moves. `valueAt` must know every position one move away. */
export function componentByValues<P>(rules: Rules, valueAt: (at: P) => bigint): Component<P> {
  const valueAfter = (at: P, move: Left): bigint =>
    leftBy({ rules, at }, move).reduce<bigint>((sum, part) => sum ^ valueAt(part as P), 0n);
  return {
    valueAt,
    valueAfter,
    *movesTo(at, value) {
      for (const move of movesOf({ rules, at }))
        yield valueAfter(at, move) === value ? move : undefined;
    },
  };
}

export function* componentByWalk<P>(
  rules: Rules,
  positions: readonly P[],
  options?: WalkOptions,
): Work<Component<P>> {
  const walk = new Walk(rules, options);
  for (const at of positions) yield* walk.valueOf(at);
  return componentByValues(rules, (at) => BigInt(walk.valueOfAll([at])));
}
