// Some consecutive games of a search, as plain data, and what solving them gives.

import type { SearchPlan } from "./plan.js";
import type { SearchRow } from "./rows.js";
import type { TreeNode } from "./setSolver.js";
import type { Summary } from "./summary.js";

export interface SeededSet {
  readonly moves: number[];
  readonly parameters?: number[];
}

/** The ways that a chunk says which games it has. */
interface Kinds {
  /** By `from` alone. A GPU uses the floors: for each greatest move, a period below which no game ranks in the whole search. */
  indexes: { readonly floors?: readonly number[] };
  /** The place of each of the first game's parameters in its range. */
  places: { readonly start: readonly number[] };
  /** The parameters of every game, which need not lie in the ranges. */
  tuples: { readonly tuples: readonly number[][] };
  names: { readonly games: readonly string[] };
  /** The sets, and the seed that the first of them starts at. */
  seeds: { readonly sets: readonly SeededSet[]; readonly firstSeed: number };
  /** The games that a GPU has left of a chunk. */
  nodes: { readonly nodes: readonly TreeNode[] };
}

/** `from` is the index of its first game. */
export type SearchChunk<Kind extends keyof Kinds = keyof Kinds> = {
  [Each in Kind]: {
    readonly kind: Each;
    readonly from: number;
    readonly count: number;
  } & Kinds[Each];
}[Kind];

export interface SearchRequest {
  readonly plan: SearchPlan;
  readonly chunk: SearchChunk;
}

export interface ChunkResult {
  readonly summary: Summary;
  /** Lines of a file, or objects for a caller. */
  readonly rows: string | SearchRow[];
  /** Of a search that has a figure, as points.ts reads them. */
  readonly points: number[];
}
