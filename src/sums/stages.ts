// One component of a sum, laid out for the verifier: every position at and below it, and their moves.

import { InputError, tooBig } from "../base/errors.js";
import type { Work } from "../base/work.js";
import { resolve } from "../game/jobs.js";
import type { Context, Extent } from "../game/solver.js";
import { leftBy, movesOf, type Position, solverOf, spellPlace } from "../rulesets/index.js";
import { componentsOf } from "./components.js";

/** Positions are numbered so that every move leads to a lower one. */
export interface Stage {
  /** Where each position's options start in `options`, and at the last where they all end. */
  readonly starts: Uint32Array;
  readonly options: Uint32Array;
  /** What the engine's tables say of each position. */
  readonly values: Uint32Array;
  readonly names: readonly string[];
}

const MOST_STAGE_POSITIONS = 2 ** 22;
const MOST_STAGE_MOVES = 2 ** 25;
const MOVES_PER_PAUSE = 2 ** 11;

/** Some positions of one game, played side by side. */
type Parts = readonly unknown[];

function checkSize(positions: number, moves: () => number): void {
  if (positions > MOST_STAGE_POSITIONS || moves() > MOST_STAGE_MOVES)
    throw tooBig(
      "It is too big to walk: the limit for one component is 2^22 positions and 2^25 moves.",
    );
}

function nameOf({ rules }: Position, parts: Parts): string {
  if (parts.length === 1) return spellPlace({ rules, at: parts[0] });
  const names = parts.map((at) => spellPlace({ rules, at }));
  return names.sort().join("+") || "0";
}

function* optionsOf({ rules }: Position, parts: Parts): Generator<Parts> {
  for (const [index, at] of parts.entries()) {
    if (at === parts[index - 1]) continue;
    for (const move of movesOf({ rules, at }))
      yield parts.toSpliced(index, 1, ...leftBy({ rules, at }, move));
  }
}

/** All that play can reach, depth first. */
function* reachedFrom(start: Position): Work<Extent<unknown>> {
  const sums: Parts[] = [];
  const met = new Set([nameOf(start, [start.at])]);
  const path = [{ parts: [start.at] as Parts, options: optionsOf(start, [start.at]) }];
  let moves = 0;
  while (path.length > 0) {
    const { parts, options } = path[path.length - 1];
    const next = options.next();
    if (next.done) {
      sums.push(parts);
      path.pop();
      continue;
    }
    if (++moves % MOVES_PER_PAUSE === 0) yield;
    checkSize(met.size, () => moves);
    const name = nameOf(start, next.value);
    if (!met.has(name)) path.push({ parts: next.value, options: optionsOf(start, next.value) });
    met.add(name);
  }
  return { count: sums.length, moves, sums: () => sums };
}

/** It refuses a component past the limits. */
export function* extentOf(position: Position): Work<Extent<unknown>> {
  const { rules } = resolve(position.rules, "values");
  const extent = solverOf(rules).sums.extent(rules, position.at) ?? (yield* reachedFrom(position));
  checkSize(extent.count, () => extent.moves);
  return extent;
}

function* layOut(start: Position, sums: Parts[], valueAt: (at: unknown) => bigint): Work<Stage> {
  const numbers = new Map<string, number>();
  const starts = new Uint32Array(sums.length + 1);
  const values = new Uint32Array(sums.length);
  const options: number[] = [];
  for (const [index, parts] of sums.entries()) {
    for (const option of optionsOf(start, parts)) {
      const number = numbers.get(nameOf(start, option));
      if (number === undefined)
        throw new InputError(
          `A move from ${nameOf(start, parts)} leaves more tokens than it had, and verify walks only the multisets with as many or fewer.`,
        );
      if (options.push(number) % MOVES_PER_PAUSE === 0) yield;
    }
    starts[index + 1] = options.length;
    for (const at of parts) values[index] ^= Number(valueAt(at));
    numbers.set(nameOf(start, parts), index);
  }
  return { starts, options: Uint32Array.from(options), values, names: [...numbers.keys()] };
}

export async function stageOf(
  start: Position,
  extent: Extent<unknown>,
  context: Context,
): Promise<Stage> {
  const { rules } = start;
  const sums = [...extent.sums()];
  const positions = sums.flatMap((parts) => parts.map((at) => ({ rules, at })));
  const component = (await componentsOf(positions, context)).get(rules);
  return context.runWork(layOut(start, sums, (at) => component?.valueAt(at) ?? 0n));
}
