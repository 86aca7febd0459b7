// The periods of a whole family of games.

import { InputError, quote } from "../base/errors.js";
import { checkFields, checkKeys } from "../base/optionKeys.js";
import { secondsSince } from "../base/work.js";
import { provenFit } from "../laws/provenFit.js";
import type { GameInput } from "../rulesets/parse.js";
import type { RunOptions } from "../runtime/options.js";
import { namesOf } from "../search/families/list.js";
import type { Fitted } from "../search/fit/index.js";
import { fitPoints } from "../search/fit/run.js";
import { type Gathered, type GatherOptions, gather, onCores } from "../search/gather.js";
import {
  FAMILY_FIELDS,
  type Family,
  planOf,
  QUESTION_FIELDS,
  type Question,
} from "../search/plan.js";
import type { Points } from "../search/points.js";
import type { SearchRow } from "../search/rows.js";
import { type Search, searchOf } from "../search/search.js";
import type { Summary } from "../search/summary.js";

export { FIGURES } from "../search/figures.js";

export interface SearchOptions
  extends Omit<RunOptions, "kernel">,
    Question,
    Pick<Family, "allSeeds"> {
  /** Gets every game that is kept or unresolved, some at a time, in the family's order. */
  readonly onRows?: (rows: SearchRow[]) => void | Promise<void>;
  /** Gets the result so far, several times a second. */
  readonly onUpdate?: (result: SearchResult) => void;
  /** Computes on the GPU as well as the cores, with the same result. In Node it needs the package `webgpu`. */
  readonly gpu?: boolean;
}

/** It has `fit` if one was asked for, as each group then does. */
export interface SearchResult extends Summary, Partial<Fitted> {
  groups?: ({ key: number; games: number } & Partial<Fitted>)[];
  /** If they were asked for. They grow while the search runs. */
  readonly points?: Points;
  readonly seconds: number;
}

type Untimed = Omit<SearchResult, "seconds">;

async function withFit(
  { plan }: Search,
  result: Untimed,
  points: Points,
  options: RunOptions,
): Promise<Untimed> {
  const { byKey, ...fitted } = await fitPoints(plan, points, result.games, options);
  const proven = await provenFit(plan, points, onCores(options));
  if (proven) {
    const isSame = proven.formula === fitted.fit?.formula;
    return { ...result, fit: { ...proven, gamesBeyond: (isSame && fitted.fit?.gamesBeyond) || 0 } };
  }
  const groups = result.groups?.map((group) => ({ ...group, ...byKey.get(group.key) }));
  return { ...result, ...(groups && { groups }), ...fitted };
}

/** The body of every search: a program's or the command's, here or on a cluster. */
export async function runSearch(
  search: Search,
  options: SearchOptions & GatherOptions,
): Promise<SearchResult> {
  const { onRows, onUpdate } = options;
  const shown = ({ summary, points }: Gathered): Untimed => ({
    ...(search.plan.groupBy !== undefined && { groups: [] }),
    ...summary,
    ...(options.points && { points }),
  });
  const timed = (result: Untimed, { started }: Gathered): SearchResult => ({
    ...result,
    seconds: secondsSince(started),
  });
  const add = (rows: SearchRow[]) => (rows.length > 0 ? onRows?.(rows) : undefined);
  const gathered = await gather(search, {
    ...options,
    ...(onRows && { openStore: () => ({ add }) }),
    onGathered: onUpdate && ((sofar) => onUpdate(timed(shown(sofar), sofar))),
  });
  const { points } = gathered;
  const result = shown(gathered);
  const whole = options.fit && points ? await withFit(search, result, points, options) : result;
  return timed(whole, gathered);
}

export type FamilyInput = Family | Iterable<GameInput>;

/** The search that a program asks for. `own` are the options that say where it runs. */
export function askedSearch(input: FamilyInput, options: SearchOptions, ...own: string[]): Search {
  if (typeof input !== "object" || input === null)
    throw new InputError(
      `A family is an object, such as { size: 3, max: 60 }, or a list of games; got ${quote(input)}.`,
    );
  checkKeys(options, ...QUESTION_FIELDS, "onRows", "onUpdate", "gpu", ...own);
  const family: Family = Symbol.iterator in input ? { games: input } : input;
  checkFields("A family", family, FAMILY_FIELDS);
  const { onRows, allSeeds = family.allSeeds } = options;
  const plan = planOf({ ...options, ...family, allSeeds }, onRows && "objects");
  return searchOf(plan, family.games === undefined ? undefined : namesOf(family.games, plan));
}

/**
 * The proven periods of every game of a family, on all cores, in bounded memory.
 * @throws {@link InputError} on a bad family, condition or game.
 * @example
 * const { games, top } = await search({ size: 3, max: 60 }); // 34220, [{ moves, preperiod, period }, ...]
 */
export async function search(
  family: FamilyInput,
  options: SearchOptions = {},
): Promise<SearchResult> {
  return runSearch(askedSearch(family, options), options);
}
