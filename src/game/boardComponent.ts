// Sums of positions on two or three heaps, from the board that holds them and their options.

import { cellsOf, indexIn, type Shape } from "../base/board.js";
import type { Work } from "../base/work.js";
import { countBelow } from "../text/moves.js";
import { movesOf } from "./registry.js";
import type { Rules } from "./ruleset.js";
import type { Component, Context } from "./solver.js";
import { componentByValues } from "./walk.js";

/** A greater board is not held. Only the values that are needed are picked from it. */
const MOST_HELD = 2 ** 22;
const MOVES_PER_PAUSE = 2 ** 10;

export function shapeHolding(positions: Iterable<readonly bigint[]>): number[] {
  const shape: number[] = [];
  for (const at of positions)
    for (const [axis, heap] of at.entries())
      shape[axis] = Math.max(shape[axis] ?? 0, Number(heap) + 1);
  return shape;
}

/** The positions, and all their options. */
function* withOptions(rules: Rules, positions: readonly bigint[][]): Work<bigint[][]> {
  const all = [...positions];
  for (const at of positions)
    for (const { to } of movesOf({ rules, at }))
      if (all.push(to as bigint[]) % MOVES_PER_PAUSE === 0) yield;
  return all;
}

/** `closed` is a board that holds all that play can reach, and the rules to compute it by. */
export async function componentByBoard(
  rules: Rules,
  positions: readonly bigint[][],
  context: Context,
  closed?: { readonly rules: Rules; readonly shape: Shape },
): Promise<Component<bigint[]>> {
  context.checkBoard(rules, closed?.shape ?? shapeHolding(positions));
  const needed = await context.runWork(withOptions(rules, positions));
  const { rules: computed = rules, shape = shapeHolding(needed) } = closed ?? {};
  const indexOf = (at: bigint[]): number => indexIn(shape, at.map(Number));
  if (cellsOf(shape) <= MOST_HELD) {
    const board = await context.board(computed, shape);
    return componentByValues(rules, (at) => BigInt(board[indexOf(at)]));
  }
  const indexes = Float64Array.from(needed, indexOf).sort();
  const values = await context.valuesAt(computed, indexes, shape);
  return componentByValues(rules, (at) => BigInt(values[countBelow(indexes, indexOf(at))]));
}
