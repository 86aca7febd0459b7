// Sums of heaps, from the value of each heap.

import { PatternTable } from "../../patterns/table.js";
import { fold } from "../../periods/finding.js";
import type { Rules } from "../ruleset.js";
import type { Component, Context, Located, SumSolver } from "../solver.js";
import { extentOfHeap } from "./extent.js";
import { distinctMoves, nimSumOf } from "./positions.js";

export const greatestOf = (heaps: readonly bigint[]): bigint =>
  // biome-ignore lint/complexity/useMathMinMax: Math.max takes no bigint.
  heaps.reduce((most, heap) => (heap > most ? heap : most));

/** The values of all the heaps up to the located one, or to the end of its first cycle. */
export function valuesFor(
  { rules, heap, proof }: Located<Rules>,
  context: Context,
): ReturnType<Context["values"]> {
  return context.values(rules, 0, proof ? proof.preperiod + proof.period : Number(heap) + 1);
}

/** What those values say of any heap, and of any move. */
export function valuedBy(
  values: ArrayLike<number>,
  { proof }: Located<Rules>,
): Omit<Component<bigint>, "movesTo"> {
  function valueAt(heap: bigint): bigint {
    const [near, lift] = fold(heap, proof);
    return BigInt(values[near]) + lift;
  }
  return {
    valueAt,
    valueAfter: (_, { to }) => to.reduce<bigint>((sum, left) => sum ^ valueAt(BigInt(left)), 0n),
  };
}

/** For a ruleset that can list a heap's moves as plain numbers, which is far quicker. */
export async function componentByMoves(
  located: Located<Rules>,
  context: Context,
  moves: (heap: number) => Iterable<readonly number[]>,
): Promise<Component<bigint>> {
  const values = await valuesFor(located, context);
  function* movesTo(heap: number, value: number): Generator<readonly number[]> {
    for (const move of moves(heap)) if (nimSumOf(move, values) === value) yield move;
  }
  return {
    ...valuedBy(values, located),
    movesTo: (heap, value) => distinctMoves(movesTo(Number(heap), Number(value))),
  };
}

/** It holds no more of the table than the one heap. */
export async function valueOfHeap(rules: Rules, heap: bigint, context: Context): Promise<bigint> {
  const located = await context.locate(rules, heap);
  if (located.pattern) return BigInt(new PatternTable(located.pattern).valueAt(heap));
  const [near, lift] = fold(heap, located.proof);
  const value = located.values?.[near] ?? (await context.values(located.rules, near, near + 1))[0];
  return BigInt(value) + lift;
}

/** The members that a game on one heap has, given its component at the greatest of some heaps. */
export function heapSums<R extends Rules>(
  component: (
    greatest: Located<R>,
    context: Context,
    heaps: readonly bigint[],
  ) => Promise<Component<bigint>>,
): Pick<SumSolver<R, bigint>, "component" | "value" | "extent"> {
  return {
    component: async (rules, heaps, context) =>
      component(await context.locate(rules, greatestOf(heaps)), context, heaps),
    value: valueOfHeap,
    extent: extentOfHeap,
  };
}
