// The periods of a whole family of games.

import { DeviceMismatch, InputError, quote } from "../base/errors.js";
import { checkFields, checkKeys } from "../base/optionKeys.js";
import { progressReporter } from "../base/work.js";
import type { GameInput } from "../rulesets/parse.js";
import type { RunOptions } from "../runtime/options.js";
import { secondsSince } from "../runtime/runTask.js";
import { localRunner } from "../search/backEnds/localRunner.js";
import { familyOf } from "../search/families/index.js";
import { namesOf } from "../search/families/list.js";
import type { Fitted } from "../search/fit/index.js";
import { withFloors } from "../search/gpu/floors.js";
import type { SearchPlan } from "../search/plan.js";
import {
  FAMILY_FIELDS,
  type Family,
  planOf,
  QUESTION_FIELDS,
  type Question,
} from "../search/plan.js";
import type { Points } from "../search/points.js";
import { addPoints } from "../search/points.js";
import type { SearchRow } from "../search/rows.js";
import type { ResultStore, Runner, Search } from "../search/search.js";
import { searchOf } from "../search/search.js";
import { type Summary, SummaryBuilder } from "../search/summary.js";
import { fitPoints, pointsOf } from "./fit.js";
import { provenFit } from "./provenFit.js";

export type { SearchRow };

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

/** A search is saved this often, unless that would take over a twentieth of its time. */
const SAVE_MS = 250;

/** No file stores points, so a search that goes on computes its earlier ones again. */
async function earlierPoints(
  { plan, from }: Search,
  games: number,
  options: RunOptions,
): Promise<Points | undefined> {
  if (plan.figure === undefined) return undefined;
  const stretch = { from, to: from + games, total: games };
  return pointsOf(plan, familyOf(plan).chunks(stretch, localRunner(options).chunking), options);
}

async function withFit(
  plan: SearchPlan,
  result: Omit<SearchResult, "seconds">,
  points: Points,
  options: RunOptions,
): Promise<typeof result> {
  const { byKey, ...fitted } = await fitPoints(plan, points, result.games, options);
  const proven = await provenFit(plan, points, options);
  if (proven) {
    const isSame = proven.formula === fitted.fit?.formula;
    return { ...result, fit: { ...proven, gamesBeyond: (isSame && fitted.fit?.gamesBeyond) || 0 } };
  }
  const groups = result.groups?.map((group) => ({ ...group, ...byKey.get(group.key) }));
  return { ...result, ...(groups && { groups }), ...fitted };
}

export async function runSearch(
  search: Search,
  runner: Runner,
  store: ResultStore | undefined,
  options: SearchOptions,
): Promise<SearchResult> {
  const { plan, from, to, list } = search;
  const started = performance.now();
  const here = { signal: options.signal, threads: options.threads, pool: options.pool };
  options.signal?.throwIfAborted();
  const summaries = new SummaryBuilder(plan.top);
  if (store?.summary) summaries.merge(store.summary);
  const points = await earlierPoints(search, summaries.games, here);
  const result = (): Omit<SearchResult, "seconds"> => ({
    ...(plan.groupBy !== undefined && { groups: [] }),
    ...summaries.summary(),
    ...(options.points && { points }),
  });
  const report = progressReporter(
    {
      onProgress(progress) {
        options.onProgress?.(progress);
        options.onUpdate?.({ ...result(), seconds: secondsSince(started) });
      },
    },
    to - from,
  );
  options.onProgress?.({ done: summaries.games, total: to - from });
  let due = performance.now() + SAVE_MS;
  const save = async (finished: boolean): Promise<void> => {
    const before = performance.now();
    await store?.save?.(summaries.summary(), finished);
    await runner.stored?.(from + summaries.games);
    due = performance.now() + Math.max(SAVE_MS, 20 * (performance.now() - before));
  };
  const stretch = { from: from + summaries.games, to, total: to - from };
  const chunks = withFloors(plan, familyOf(plan).chunks(stretch, runner.chunking, list), summaries);
  const before = summaries.summary();
  // The end is reported only with the whole result.
  const onDone = (games: number): void => report(Math.min(before.games + games, to - from - 1));
  try {
    for await (const next of runner.results(plan, chunks, onDone)) {
      summaries.merge(next.summary);
      if (points) addPoints(points, next.points);
      await store?.add?.(next.rows);
      if (performance.now() > due) await save(false);
      report(summaries.games);
    }
  } catch (error) {
    // The device's earlier chunks may be as wrong as the one that was checked.
    if (error instanceof DeviceMismatch) await store?.save?.(before, false);
    throw error;
  }
  await save(true);
  const whole = options.fit && points ? await withFit(plan, result(), points, here) : result();
  return { ...whole, seconds: secondsSince(started) };
}

export type FamilyInput = Family | Iterable<GameInput>;

/** A caller's search, and a store that hands its rows to the caller. */
export function callerSearch(
  input: FamilyInput,
  options: SearchOptions,
): [Search, ResultStore | undefined] {
  if (typeof input !== "object" || input === null)
    throw new InputError(
      `A family is an object, such as { size: 3, max: 60 }, or a list of games; got ${quote(input)}.`,
    );
  checkKeys(options, ...QUESTION_FIELDS, "onRows", "onUpdate", "gpu", "redis");
  const family: Family = Symbol.iterator in input ? { games: input } : input;
  checkFields("A family", family, FAMILY_FIELDS);
  const { onRows, allSeeds = family.allSeeds } = options;
  const plan = planOf({ ...options, ...family, allSeeds }, onRows && "objects");
  const store: ResultStore | undefined = onRows && {
    async add(rows) {
      if (rows.length > 0) await onRows(rows as SearchRow[]);
    },
  };
  const list = family.games === undefined ? undefined : namesOf(family.games, plan);
  return [searchOf(plan, list), store];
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
  const [checked, store] = callerSearch(family, options);
  return runSearch(checked, localRunner(options), store, options);
}
