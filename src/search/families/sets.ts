// The family of all sets of a given size or greatest move, or a sample of them.

import { Criteria } from "../criteria.js";
import { MOST_SIZE, type SearchChunk, type SearchPlan } from "../plan.js";
import type { SetSolver } from "../setSolver.js";
import type { Entry } from "./family.js";
import { type Batch, chunkSize, type GameFamily } from "./family.js";
import { entriesOfNodes, LAZY_MAX, lazyMembers } from "./lazy.js";
import { batchesOf, isPassed, solveListed, suitsKernel } from "./setBySet.js";
import { countSubsets, type Subsets, setAt, subsetAt } from "./subsets.js";

/** Sets with fewer moves share too little, and eight at a time in lanes is quicker. */
const LEAST_LAZY_SIZE = { values: 6, outcomes: 4 };

function isLazy({ size, max, symmetric, sample }: Subsets, plan: SearchPlan): boolean {
  const pays = size === 0 || size >= LEAST_LAZY_SIZE[plan.outcomes ? "outcomes" : "values"];
  return (
    pays &&
    max <= LAZY_MAX &&
    !symmetric &&
    !sample &&
    !plan.rows &&
    plan.figure === undefined &&
    !isPassed(plan) &&
    !new Criteria(plan, []).namesMoves
  );
}

function* entriesOf(sets: Subsets, { from, count }: SearchChunk): Generator<Entry> {
  for (let index = from; index < from + count; index++) yield { moves: setAt(sets, index) };
}

function* listedByKernel(
  { size, max }: Subsets,
  chunk: SearchChunk,
  plan: SearchPlan,
  solver: SetSolver,
): Generator<Batch | undefined> {
  for (let first = chunk.from, end = first + chunk.count; first < end; ) {
    const count = Math.min(solver.room(size || max), end - first);
    if (size > 0) solver.listSubsets(subsetAt(first, size, max), max, count);
    else solver.listMasks(first, max, count);
    yield* solveListed(count, plan, solver);
    first += count;
  }
}

export function subsetFamily(sets: Subsets, plan: SearchPlan): GameFamily {
  const { size, max, symmetric, sample } = sets;
  const family: GameFamily = {
    parameterNames: [],
    columns: ["moves", "preperiod", "period"],
    count: () => countSubsets(sets),
    entries: () => entriesOf(sets, { from: 0, count: countSubsets(sets) }),
    *chunks({ from, to, total }, chunking) {
      for (let first = from; first < to; ) {
        const count = chunkSize(to - first, total, chunking, plan.rows && (size || max));
        yield { from: first, count };
        first += count;
      }
    },
    holds: ({ from, count }) =>
      (size || max) <= Math.min(max, MOST_SIZE) && from + count <= countSubsets(sets),
    batches: (chunk, solver) =>
      symmetric || sample || isPassed(plan) || !suitsKernel(size, max)
        ? batchesOf(entriesOf(sets, chunk), plan, solver)
        : listedByKernel(sets, chunk, plan, solver),
  };
  const whole = isLazy(sets, plan) ? { ...family, ...lazyMembers(sets, plan) } : family;
  return {
    ...whole,
    batches: (chunk, solver) =>
      chunk.nodes
        ? batchesOf(entriesOfNodes(chunk.nodes, size), plan, solver)
        : whole.batches(chunk, solver),
  };
}
