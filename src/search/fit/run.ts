// The formula that a search's figure follows, tried on games past the search's ranges too.

import { InputError } from "../../base/errors.js";
import type { RunOptions } from "../../runtime/options.js";
import { resultOf } from "../../runtime/runTask.js";
import type { SearchChunk } from "../chunk.js";
import { compile } from "../compile.js";
import { gather, onCores } from "../gather.js";
import type { SearchPlan } from "../plan.js";
import { asFormulas, noPoints, type Points } from "../points.js";
import { tuplesBeyond } from "./beyond.js";
import { confirmed, type Fitted, fitTask, joinGroups, rowsByKey } from "./index.js";

/** Each formula is tried on about so many games past the ranges, or twice its modulus. */
const GAMES_BEYOND = 32;
const MOST_DRAWN = 2 ** 13;
const IN_A_CHUNK = 16;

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
  function* chunks(): Generator<SearchChunk> {
    for (let from = 0; from < all.length; from += IN_A_CHUNK) {
      const tuples = all.slice(from, from + IN_A_CHUNK);
      yield { kind: "tuples", from, count: tuples.length, tuples };
    }
  }
  try {
    const compiled = compile({ ...plan, rows: undefined, sets: { kind: "formulas", ...sets } });
    const search = { ...compiled, shard: [1, 1] as const, from: 0, to: all.length, chunks };
    return (await gather(search, onCores(options))).points as Points;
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
  const request = { points, isGrouped: plan.groupBy !== undefined };
  // A short fit is no stage of the progress.
  const own = fitTask.isShort?.(request) ? onCores(options) : options;
  const formulas = await resultOf(fitTask, request, own);
  let wanted = 0;
  for (const found of formulas.values())
    if (typeof found !== "string") wanted += Math.max(GAMES_BEYOND, 2 * found.modulus);
  const drawn = Math.min(Math.ceil((wanted * games) / points.values.length), MOST_DRAWN);
  const beyond = await pointsBeyond(plan, points, drawn, options);
  const rows = rowsByKey(beyond);
  const byKey = new Map<number, Fitted>();
  for (const [key, found] of formulas)
    byKey.set(key, confirmed(found, beyond, rows.get(key) ?? []));
  if (byKey.size === 0) return { ...confirmed("no game is kept", beyond, []), byKey };
  if (plan.groupBy === undefined) return { ...(byKey.get(0) as Fitted), byKey };
  const groups = Array.from(byKey, ([key, fitted]) => ({ key, ...fitted }));
  return { ...joinGroups(plan.groupBy, groups, points), byKey };
}
