// Which searches the shaders can do, and which games they need not hand over.

import type { FamilyContext } from "../families/family.js";
import type { SummaryBuilder } from "../summary.js";
import { MOST_MOVE } from "./layout.js";

export function obstacleToGpu({ plan, criteria }: FamilyContext): string | undefined {
  const { sets } = plan;
  if (sets.kind !== "sets" || sets.symmetric || sets.sample)
    return "it takes only all the sets of a size or of a greatest move";
  if (sets.max > MOST_MOVE) return `it takes moves up to ${MOST_MOVE}`;
  if (plan.variant || plan.allSeeds) return "it takes only normal play";
  if (plan.rows) return "it gives tallies, and no row for each game";
  if (plan.figure !== undefined) return "it keeps no point for each game";
  if (plan.groupBy !== undefined) return "it counts games only by their periods";
  if (plan.sort !== undefined) return "it ranks games only by their periods";
  if (criteria.namesMoves || (criteria.namesGreatestMove && sets.size > 0))
    return "its conditions name only the period and the preperiod";
  return undefined;
}

/** For each greatest move, the period that a game must reach to rank, given the games so far. */
export function floorsOf({ records, leastRank }: SummaryBuilder): number[] {
  return Array.from({ length: MOST_MOVE + 1 }, (_, max) =>
    Math.max(Math.min(records.get(max)?.period ?? 0, leastRank), 0),
  );
}
