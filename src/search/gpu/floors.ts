// What a game must reach to rank, given the games before it. A device need hand over no other.

import type { SearchChunk, SearchPlan } from "../plan.js";
import type { SummaryBuilder } from "../summary.js";
import { MOST_MOVE } from "./layout.js";
import { obstacleToGpu } from "./reach.js";

/** Gives each chunk, as it is taken, the floors of what has been gathered by then. */
export function* withFloors(
  plan: SearchPlan,
  chunks: Iterable<SearchChunk>,
  summaries: SummaryBuilder,
): Generator<SearchChunk> {
  if (obstacleToGpu(plan)) return yield* chunks;
  for (const chunk of chunks) {
    const floors = Array.from({ length: MOST_MOVE + 1 }, (_, max) =>
      Math.max(Math.min(summaries.records.get(max)?.period ?? 0, summaries.leastRank), 0),
    );
    yield { ...chunk, floors };
  }
}
