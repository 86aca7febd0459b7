// A search, or one shard of it.

import type { SearchChunk } from "./chunk.js";
import { type Compiled, compile } from "./compile.js";
import type { Chunking, GameNames } from "./families/family.js";
import type { SearchPlan } from "./plan.js";
import { checkPoints } from "./points.js";

export interface Search extends Compiled {
  /** Which of how many consecutive parts this is, from 1. */
  readonly shard: readonly [number, number];
  readonly from: number;
  /** Infinity for a list of unknown length. */
  readonly to: number;
  readonly list?: GameNames;
  /** Its games from index `first` to `end`. */
  chunks(first: number, end: number, chunking: Chunking): Iterable<SearchChunk>;
}

export function searchOf(
  plan: SearchPlan,
  list?: GameNames,
  shard: Search["shard"] = [1, 1],
): Search {
  const compiled = compile(plan);
  const { family } = compiled;
  const total = family.count(list) ?? Infinity;
  const [index, shards] = shard;
  if (plan.figure !== undefined) checkPoints(plan, total / shards);
  const endOf = (part: number): number => Number((BigInt(total) * BigInt(part)) / BigInt(shards));
  const [from, to] = total === Infinity ? [0, total] : [endOf(index - 1), endOf(index)];
  return {
    ...compiled,
    shard,
    from,
    to,
    list,
    chunks: (first, end, chunking) =>
      family.chunks({ from: first, to: end, total: to - from }, chunking, list),
  };
}
