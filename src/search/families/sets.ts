// The family of all sets of a given size or greatest move, or a sample of them.

import type { SearchChunk } from "../chunk.js";
import { MOST_SIZE, type SearchVariant } from "../plan.js";
import type { SetSolver } from "../setSolver.js";
import {
  type Batch,
  chunkSize,
  type Entry,
  type FamilyContext,
  type GameFamily,
} from "./family.js";
import { entriesOfNodes, lazyMembers, MOST_LAZY_MOVE } from "./lazy.js";
import { batchesOf, solveListed, suitsKernel } from "./setBySet.js";
import { countSubsets, type Subsets, setAt, subsetAt } from "./subsets.js";

/** Sets with fewer moves share too little, and eight at a time in lanes is quicker. */
const LEAST_LAZY_SIZE = { values: 6, outcomes: 4 };

function isLazy(
  { size, max, symmetric, sample }: Subsets,
  { plan, variant, criteria }: FamilyContext,
): boolean {
  const pays = size === 0 || size >= LEAST_LAZY_SIZE[plan.outcomes ? "outcomes" : "values"];
  return (
    pays &&
    max <= MOST_LAZY_MOVE &&
    !symmetric &&
    !sample &&
    !plan.rows &&
    plan.figure === undefined &&
    !variant.hasPass &&
    !criteria.namesMoves
  );
}

function* entriesOf(sets: Subsets, from: number, count: number): Generator<Entry> {
  for (let index = from; index < from + count; index++) yield { moves: setAt(sets, index) };
}

function* listedByKernel(
  { size, max }: Subsets,
  chunk: SearchChunk,
  variant: SearchVariant,
  solver: SetSolver,
): Generator<Batch | undefined> {
  for (let first = chunk.from, end = first + chunk.count; first < end; ) {
    const count = Math.min(solver.room(size || max), end - first);
    if (size > 0) solver.listSubsets(subsetAt(first, size, max), max, count);
    else solver.listMasks(first, max, count);
    yield* solveListed(count, variant, solver);
    first += count;
  }
}

export function subsetFamily(sets: Subsets, setting: FamilyContext): GameFamily {
  const { plan, variant } = setting;
  const { size, max, symmetric, sample } = sets;
  const family: GameFamily = {
    parameterNames: [],
    count: () => countSubsets(sets),
    entries: () => entriesOf(sets, 0, countSubsets(sets)),
    *chunks({ from, to, total }, chunking) {
      for (let first = from; first < to; ) {
        const count = chunkSize(to - first, total, chunking, plan.rows && (size || max));
        yield { kind: "indexes", from: first, count };
        first += count;
      }
    },
    holds: ({ kind, from, count }) =>
      kind === "indexes" &&
      (size || max) <= Math.min(max, MOST_SIZE) &&
      from + count <= countSubsets(sets),
    batches: (chunk, solver) =>
      symmetric || sample || variant.hasPass || !suitsKernel(size, max)
        ? batchesOf(entriesOf(sets, chunk.from, chunk.count), variant, solver)
        : listedByKernel(sets, chunk, variant, solver),
  };
  const whole = isLazy(sets, setting) ? { ...family, ...lazyMembers(sets, setting) } : family;
  return {
    ...whole,
    batches: (chunk, solver) =>
      chunk.kind === "nodes"
        ? batchesOf(entriesOfNodes(chunk.nodes, size), variant, solver)
        : whole.batches(chunk, solver),
  };
}
