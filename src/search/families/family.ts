// What a search needs to know of its games: how many, how to cut them up, and how to solve a cut.

import type { Rules } from "../../game/ruleset.js";
import type { SearchChunk } from "../chunk.js";
import type { Criteria } from "../criteria.js";
import type { SearchPlan, SearchVariant } from "../plan.js";
import type { Results } from "../results.js";
import type { SetSolver } from "../setSolver.js";
import type { Named } from "../summary.js";

/** What a family is told of its search. */
export interface FamilyContext {
  readonly plan: SearchPlan;
  readonly variant: SearchVariant;
  readonly criteria: Criteria;
}

/** Some results, and their games. A batch is valid until the next. */
export interface Batch {
  readonly results: Results;
  /** Whether all its games have the same moves. */
  readonly isOneSet?: boolean;
  /** A result's games, in the order of their moves or else of the family. */
  games(index: number, order: "moves" | "family"): Iterable<Named>;
  /** As many of its moves as the search's condition looks at. */
  moves(index: number): ArrayLike<number>;
  parameters(index: number): readonly number[] | undefined;
  /** The one game of a result that is not solved yet. */
  rules(index: number): Rules;
}

export interface Entry {
  readonly moves: ArrayLike<number>;
  readonly parameters?: number[];
  /** Only if the game is not a plain set in the search's variant. */
  readonly rules?: Rules;
}

/** The games from index `from` to `to`, of `total`. */
export type IndexRange = Readonly<Record<"from" | "to" | "total", number>>;

/** The checked names of a list's games. The length of a list that is not an array is unknown. */
export type GameNames = Iterable<string> & { readonly length?: number };

export interface GameFamily {
  readonly parameterNames: readonly string[];
  /** The first column of its CSV, if it is not `moves`. */
  readonly heading?: string;
  readonly listsSaltus?: boolean;
  /** The family's order, if its batches come in another. */
  readonly compare?: (a: Named, b: Named) => number;
  /** Undefined for a list of unknown length. */
  count(list?: GameNames): number | undefined;
  /** Every game, in order. */
  entries(list?: GameNames): Iterable<Entry>;
  chunks(range: IndexRange, chunking: Chunking, list?: GameNames): Iterable<SearchChunk>;
  /** Whether a chunk from another machine lies in the family. */
  holds(chunk: SearchChunk): boolean;
  /** It also pauses every few milliseconds, with nothing. */
  batches(chunk: SearchChunk, solver: SetSolver): Iterable<Batch | undefined>;
}

/** How to cut a search. It changes no result. */
export interface Chunking {
  /** A chunk has one in so many of the games that are left, so that the threads end together. */
  readonly ofRest: number;
  /** But it has at least one in so many of them all, since each chunk has a cost. */
  readonly ofAll: number;
  readonly most: number;
  /** The most for a lazy search, whose games share more work in a greater chunk. */
  readonly mostLazy: number;
  /** The least for a lazy search, as a share of the most that its kind allows. */
  readonly leastLazy?: number;
}

/** A chunk for another machine costs more to send. A lazy one of this size takes up to a second. */
export const MOST_CHUNK_GAMES = { local: 2 ** 18, remote: 2 ** 21, lazy: 2 ** 26 };
/** A chunk's rows are held as text. */
const MOST_HELD = { games: 2 ** 15, moves: 2 ** 18 };

/** How many of the `rest` to take next. `rowMoves` is the size of a set, if its row is written. */
export function chunkSize(
  rest: number,
  total: number,
  chunking: Chunking,
  rowMoves?: number,
): number {
  const most = rowMoves ? Math.min(MOST_HELD.games, MOST_HELD.moves / rowMoves) : chunking.most;
  return Math.ceil(
    Math.min(Math.max(rest / chunking.ofRest, total / chunking.ofAll, 1), most, rest),
  );
}
