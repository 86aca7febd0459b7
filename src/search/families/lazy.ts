// Solves many sets at once, by deciding a move only when a heap depends on it (assembly/search/tree.ts).
//
// A chunk is still a stretch of the family. It is cut into boxes, and each box is the root of a tree.

import type { SearchChunk } from "../chunk.js";
import type { SearchVariant } from "../plan.js";
import type { SetSolver, TreeNode } from "../setSolver.js";
import { compareMoves, type Named } from "../summary.js";
import {
  type Batch,
  chunkSize,
  type Entry,
  type FamilyContext,
  type GameFamily,
} from "./family.js";
import { batchesOf, namedSet, rulesOfSet } from "./setBySet.js";
import { choose, type Subsets, subsetAt } from "./subsets.js";

/** The moves and the heap itself must fit in a word, with a bit to spare. */
export const MOST_LAZY_MOVE = 62;

/** Chunks of up to a second or so. Fixing more moves would lose much of what the sets share. */
const MOST_LAZY_GAMES = { outcomes: 2 ** 26, values: 2 ** 22 };
/** Sets of one size share less, and so cost more each. */
const FEWER_OF_A_SIZE = 4;

/** Consecutive sets: those that have `moves` and some of `optional`. Bit s stands for move s. */
interface Box {
  readonly moves: bigint;
  readonly optional: bigint;
  readonly count: number;
}

function maskOf(moves: number[]): bigint {
  return moves.reduce((mask, move) => mask | (1n << BigInt(move)), 0n);
}

/** The greatest box that starts at this index and has at most so many sets. */
function boxAt({ size, max }: Subsets, index: number, most: number): Box {
  if (size === 0) {
    let count = 1;
    while (2 * count <= most && index % (2 * count) === 0) count *= 2;
    return {
      moves: (BigInt(index) << 1n) | maskOf([max]),
      optional: BigInt(count - 1) << 1n,
      count,
    };
  }
  const set = subsetAt(index, size, max);
  const countFrom = (place: number): number => choose(max + 1 - set[place], size - place);
  let box: Box = { moves: maskOf(set), optional: 0n, count: 1 };
  // The set is the first that has these earlier moves and no other below the one at `place`.
  for (let place = size - 1; place >= 0 && countFrom(place) <= most; place--) {
    const optional = maskOf([max + 1]) - maskOf([set[place]]);
    box = { moves: maskOf(set.slice(0, place)), optional, count: countFrom(place) };
    if (set[place - 1] + 1 !== set[place]) break;
  }
  return box;
}

export function* boxesOf(sets: Subsets, { from, count }: SearchChunk): Generator<Box> {
  for (let first = from; first < from + count; ) {
    const box = boxAt(sets, first, from + count - first);
    yield box;
    first += box.count;
  }
}

/** Decides each move in turn, as `isInFirst` says and then the other way. `size` is 0 for any. */
function* completions(
  moves: number[],
  undecided: number[],
  size: number,
  isInFirst: boolean,
): Generator<number[]> {
  if (size > 0 && (moves.length > size || moves.length + undecided.length < size)) return;
  if (undecided.length === 0) return yield moves.toSorted((a, b) => a - b);
  const [next, ...later] = undecided;
  for (const isIn of [isInFirst, !isInFirst])
    yield* completions(isIn ? [...moves, next] : moves, later, size, isInFirst);
}

export function* entriesOfNodes(nodes: readonly TreeNode[], size: number): Generator<Entry> {
  for (const { moves, undecided } of nodes)
    for (const set of completions(moves, undecided, size, true)) yield { moves: set };
}

function leavesOf({ size }: Subsets, variant: SearchVariant, solver: SetSolver): Batch {
  function* games(index: number, order: "moves" | "family"): Generator<Named> {
    const { moves, undecided } = solver.leaf(index);
    const isBinary = order === "family" && size === 0;
    for (const set of completions(
      moves,
      isBinary ? undecided.reverse() : undecided,
      size,
      !isBinary,
    ))
      yield namedSet(variant, set);
  }
  return {
    results: solver,
    games,
    moves: (index) => [solver.greatestMove(index)],
    parameters: () => undefined,
    rules: (index) => rulesOfSet(variant, solver.leaf(index).moves),
  };
}

/** What a lazy family does in its own way. */
export function lazyMembers(
  sets: Subsets,
  { plan, variant }: FamilyContext,
): Pick<GameFamily, "compare" | "chunks" | "batches"> {
  const { size } = sets;
  const most =
    MOST_LAZY_GAMES[plan.outcomes ? "outcomes" : "values"] / (size > 0 ? FEWER_OF_A_SIZE : 1);
  return {
    compare: ({ moves: a }, { moves: b }) =>
      size > 0 ? compareMoves(a, b) : compareMoves(a.toReversed(), b.toReversed()),
    *chunks({ from, to, total }, chunking) {
      const lazyChunking = { ...chunking, most: Math.min(most, chunking.mostLazy) };
      for (let first = from; first < to; ) {
        const least = Math.min(most * (chunking.leastLazy ?? 0), to - first);
        const room = Math.max(chunkSize(to - first, total, lazyChunking), Math.floor(least));
        let count = 0;
        // Stopping half way leaves the next chunk to start at a great box.
        while (count < room && (2 * count <= room || first + room === to))
          count += boxAt(sets, first + count, room - count).count;
        yield { kind: "indexes", from: first, count };
        first += count;
      }
    },
    *batches(chunk, solver) {
      const leaves = leavesOf(sets, variant, solver);
      solver.weighLeaves(size, (moves, undecided) =>
        size > 0 ? choose(undecided, size - moves) : 2 ** undecided,
      );
      for (const box of boxesOf(sets, chunk)) {
        for (const deferred of solver.walk(box.moves, box.optional)) {
          yield leaves;
          yield* batchesOf(entriesOfNodes(deferred, size), variant, solver);
        }
      }
    },
  };
}
