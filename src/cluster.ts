// `grundy-wasm/cluster`: searches across many machines. It needs Node, bullmq and ioredis.

import {
  callerSearch,
  type FamilyInput,
  runSearch,
  type SearchOptions,
  type SearchResult,
} from "./api/search.js";
import { coordinate } from "./cluster/coordinator.js";
import type { ClusterOptions } from "./cluster/options.js";

export { type ClusterWorker, startWorker, type WorkerOptions } from "./cluster/worker.js";

export interface ClusterSearchOptions
  extends Omit<SearchOptions, "threads" | "pool" | "gpu">,
    ClusterOptions {}

/**
 * `search`, computed by the workers of a cluster, with the same result. Called again after it was
 * stopped, it goes on from where it was, unless it has `onRows` or a list that is not an array.
 * @throws {@link RunError} if the Redis cannot be used, or a chunk keeps failing.
 * @example
 * const { top } = await searchCluster({ size: 5, max: 100 }, { redis: "redis://localhost:6379" });
 */
export async function searchCluster(
  family: FamilyInput,
  options: ClusterSearchOptions = {},
): Promise<SearchResult> {
  const [search, own] = callerSearch(family, options);
  const cluster = await coordinate(search, options);
  try {
    const store = own ?? (search.to < Infinity ? await cluster.store() : undefined);
    return await runSearch(search, cluster, store, options);
  } finally {
    await cluster.close();
  }
}
