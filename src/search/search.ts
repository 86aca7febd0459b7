// A search, or one shard of it, and the two ends that it runs between.

import { Criteria } from "./criteria.js";
import type { Chunking, Names } from "./families/family.js";
import { familyOf } from "./families/index.js";
import type { SearchChunk, SearchPlan } from "./plan.js";
import { checkPoints } from "./points.js";
import type { ChunkRows } from "./rows.js";
import type { Summary } from "./summary.js";

export interface Search {
  readonly plan: SearchPlan;
  /** Which of how many consecutive stretches this is, from 1. */
  readonly shard: readonly [number, number];
  readonly from: number;
  /** Infinity for a list of unknown length. */
  readonly to: number;
  readonly list?: Names;
}

/** Where a search's results go, so that it can go on from them. */
export interface ResultStore {
  /** Of the games that an earlier run has stored. */
  readonly summary?: Summary;
  /** Takes the next chunk's rows. */
  add?(rows: ChunkRows): Promise<void>;
  /** Resolves once the summary, and the rows so far, are safely stored. */
  save?(summary: Summary, finished: boolean): Promise<void>;
}

/** What computes the chunks. */
export interface Runner {
  readonly chunking: Chunking;
  /** `onDone` may hear how many of the chunks' games are solved, before their results come. */
  results(
    plan: SearchPlan,
    chunks: Iterable<SearchChunk>,
    onDone?: (games: number) => void,
  ): AsyncIterable<ChunkResult>;
  /** Hears that every game below this index is safely stored. */
  stored?(done: number): Promise<void>;
}

export function searchOf(
  plan: SearchPlan,
  list: Search["list"],
  shard: Search["shard"] = [1, 1],
): Search {
  const family = familyOf(plan);
  new Criteria(plan, family.parameterNames);
  const total = family.count(list) ?? Infinity;
  if (plan.figure !== undefined) checkPoints(plan, total / shard[1]);
  if (total === Infinity) return { plan, shard, from: 0, to: total, list };
  const [from, to] = [shard[0] - 1, shard[0]].map((part) =>
    Number((BigInt(total) * BigInt(part)) / BigInt(shard[1])),
  );
  return { plan, shard, from, to, list };
}

export interface SearchRequest {
  readonly plan: SearchPlan;
  readonly chunk: SearchChunk;
}

export interface ChunkResult {
  readonly summary: Summary;
  readonly rows: ChunkRows;
  /** Of a search that has a figure, as points.ts reads them. */
  readonly points: number[];
}
