// The formula that a search's figure follows, tried on games past the search's ranges too.

import { InputError } from "../base/errors.js";
import { runWork } from "../base/work.js";
import type { RunOptions } from "../runtime/options.js";
import { localRunner } from "../search/backEnds/localRunner.js";
import { tuplesBeyond } from "../search/fit/beyond.js";
import {
  confirmed,
  coveringEachRemainder,
  coveringNoUnresolved,
  type Fitted,
  fitRows,
  joinGroups,
  rowsByKey,
} from "../search/fit/index.js";
import type { FitOrReason } from "../search/fit/law.js";
import type { SearchChunk, SearchPlan } from "../search/plan.js";
import { addPoints, asFormulas, noPoints, type Points } from "../search/points.js";

/** Each formula is tried on about so many games past the ranges, or twice its modulus. */
const GAMES_BEYOND = 32;
const MOST_DRAWN = 2 ** 13;
const IN_A_CHUNK = 16;

/** The points of some chunks, computed on this machine. */
export async function pointsOf(
  plan: SearchPlan,
  chunks: Iterable<SearchChunk>,
  options: RunOptions,
): Promise<Points> {
  const points = noPoints(plan);
  for await (const result of localRunner(options).results({ ...plan, rows: undefined }, chunks))
    addPoints(points, result.points);
  return points;
}

async function pointsBeyond(
  plan: SearchPlan,
  { parameters, values }: Points,
  count: number,
  options: RunOptions,
): Promise<Points> {
  const sets = asFormulas(plan);
  const known = Array.from({ length: GAMES_BEYOND + 1 }, (_, step) => {
    const row = Math.floor((step * (values.length - 1)) / GAMES_BEYOND);
    return Object.values(parameters).map((column) => column[row]);
  });
  const all = count > 0 ? tuplesBeyond(sets, known, count) : [];
  const chunks = Array.from({ length: Math.ceil(all.length / IN_A_CHUNK) }, (_, index) => {
    const tuples = all.slice(index * IN_A_CHUNK, (index + 1) * IN_A_CHUNK);
    return { from: 0, count: tuples.length, tuples };
  });
  try {
    return await pointsOf({ ...plan, sets: { kind: "formulas", ...sets } }, chunks, options);
  } catch (error) {
    // The search's own formulas need not have values out there.
    if (error instanceof InputError) return noPoints(plan);
    throw error;
  }
}

/** `games` is how many the search looked at, of which the points are those that it kept. */
export async function fitPoints(
  plan: SearchPlan,
  points: Points,
  games: number,
  options: RunOptions,
): Promise<Fitted & { readonly byKey: Map<number, Fitted> }> {
  const verdicts = new Map<number, FitOrReason>();
  let wanted = 0;
  for (const [key, rows] of rowsByKey(points)) {
    const found = coveringNoUnresolved(await runWork(fitRows(points, rows), options), points);
    // A group's formula speaks only for its group.
    const verdict = plan.groupBy === undefined ? coveringEachRemainder(found) : found;
    verdicts.set(key, verdict);
    if (typeof verdict !== "string") wanted += Math.max(GAMES_BEYOND, 2 * verdict.modulus);
  }
  const drawn = Math.min(Math.ceil((wanted * games) / points.values.length), MOST_DRAWN);
  const beyond = await pointsBeyond(plan, points, drawn, options);
  const rows = rowsByKey(beyond);
  const byKey = new Map<number, Fitted>();
  for (const [key, verdict] of [...verdicts].sort(([a], [b]) => a - b))
    byKey.set(key, confirmed(verdict, beyond, rows.get(key) ?? []));
  if (byKey.size === 0) return { ...confirmed("no game is kept", beyond, []), byKey };
  if (plan.groupBy === undefined) return { ...(byKey.get(0) as Fitted), byKey };
  const groups = Array.from(byKey, ([key, fitted]) => ({ key, ...fitted }));
  return { ...joinGroups(plan.groupBy, groups, points), byKey };
}
