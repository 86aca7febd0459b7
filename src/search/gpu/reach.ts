// Which searches the shaders can do.

import { Criteria } from "../criteria.js";
import type { SearchPlan } from "../plan.js";
import { MOST_MOVE } from "./layout.js";

/** What keeps this search from the GPU, if anything does. */
export function obstacleToGpu(plan: SearchPlan): string | undefined {
  const { sets } = plan;
  if (sets.kind !== "sets" || sets.symmetric || sets.sample)
    return "it takes only all the sets of a size or of a greatest move";
  if (sets.max > MOST_MOVE) return `it takes moves up to ${MOST_MOVE}`;
  if (plan.variant || plan.allSeeds) return "it takes only normal play";
  if (plan.rows) return "it gives tallies, and no row for each game";
  if (plan.figure !== undefined) return "it keeps no point for each game";
  if (plan.groupBy !== undefined) return "it counts games only by their periods";
  if (plan.sort !== undefined) return "it ranks games only by their periods";
  const { namesMoves, namesGreatestMove } = new Criteria(plan, []);
  if (namesMoves || (namesGreatestMove && sets.size > 0))
    return "its conditions name only the period and the preperiod";
  return undefined;
}
