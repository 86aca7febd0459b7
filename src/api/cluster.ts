// The two ends of a cluster.

import { checkKeys } from "../base/optionKeys.js";
import { coordinate } from "../cluster/coordinator.js";
import type { ClusterOptions } from "../cluster/options.js";
import { type ClusterWorker, joinCluster, type WorkerOptions } from "../cluster/worker.js";
import {
  askedSearch,
  type FamilyInput,
  runSearch,
  type SearchOptions,
  type SearchResult,
} from "./search.js";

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
  const search = askedSearch(family, options, "redis");
  return runSearch(search, { ...options, openBackEnds: () => coordinate(search, options) });
}

/**
 * Joins a cluster, and computes its searches until it is closed, or its GPU gives a wrong answer.
 * @throws {@link RunError} if a package is missing, or the Redis or the GPU cannot be used.
 * @example
 * const worker = await startWorker({ redis: "redis://localhost:6379" });
 */
export async function startWorker(options: WorkerOptions = {}): Promise<ClusterWorker> {
  checkKeys(options, "redis", "gpu");
  return joinCluster(options);
}
