// The periods of a whole family of games.

import { DeviceMismatch, InputError, quote } from "../errors.js";
import type { GameInput } from "../rulesets/parse.js";
import { progressReporter, secondsSince } from "../run/execute.js";
import { localRunner } from "../run/localRunner.js";
import { checkKeys } from "../run/optionKeys.js";
import type { RunOptions } from "../run/options.js";
import { familyOf } from "../search/families/index.js";
import { namesOf } from "../search/families/list.js";
import { type Family, planOf, QUESTION_FIELDS, type Question } from "../search/plan.js";
import type { SearchRow } from "../search/rows.js";
import type { Ledger, Runner, Search } from "../search/search.js";
import { searchOf } from "../search/search.js";
import { Gatherer, type Summary } from "../search/summary.js";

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

export interface SearchResult extends Summary {
  readonly seconds: number;
}

/** A search is saved this often, unless that would take over a twentieth of its time. */
const SAVE_MS = 250;

export async function runSearch(
  { plan, from, to, list }: Search,
  runner: Runner,
  ledger: Ledger | undefined,
  options: SearchOptions,
): Promise<SearchResult> {
  const started = performance.now();
  options.signal?.throwIfAborted();
  const gatherer = new Gatherer(plan.top);
  if (ledger?.summary) gatherer.merge(ledger.summary);
  const result = (): SearchResult => ({ ...gatherer.summary(), seconds: secondsSince(started) });
  const report = progressReporter(
    {
      onProgress(progress) {
        options.onProgress?.(progress);
        options.onUpdate?.(result());
      },
    },
    to - from,
  );
  options.onProgress?.({ done: gatherer.games, total: to - from });
  let due = performance.now() + SAVE_MS;
  const save = async (finished: boolean): Promise<void> => {
    const before = performance.now();
    await ledger?.save?.(gatherer.summary(), finished);
    await runner.stored?.(from + gatherer.games);
    due = performance.now() + Math.max(SAVE_MS, 20 * (performance.now() - before));
  };
  const stretch = { from: from + gatherer.games, to, total: to - from };
  const chunks = familyOf(plan).chunks(stretch, runner.grain, list);
  const before = gatherer.summary();
  try {
    for await (const { summary, rows } of runner.results(plan, chunks)) {
      gatherer.merge(summary);
      await ledger?.add?.(rows);
      if (performance.now() > due) await save(false);
      report(gatherer.games);
    }
  } catch (error) {
    // The device's earlier chunks may be as wrong as the one that was checked.
    if (error instanceof DeviceMismatch) await ledger?.save?.(before, false);
    throw error;
  }
  await save(true);
  return result();
}

export type FamilyInput = (Family & Question) | Iterable<GameInput>;

/** A caller's search, and a ledger that hands its rows to the caller. */
export function callerSearch(
  input: FamilyInput,
  options: SearchOptions,
): [Search, Ledger | undefined] {
  if (typeof input !== "object" || input === null)
    throw new InputError(
      `A family is an object, such as { size: 3, max: 60 }, or a list of games; got ${quote(input)}.`,
    );
  checkKeys(options, ...QUESTION_FIELDS, "onRows", "onUpdate", "gpu", "redis");
  const family: Family & Question = Symbol.iterator in input ? { games: input } : input;
  const { onRows } = options;
  const asked = QUESTION_FIELDS.map((field) => [field, options[field] ?? family[field]]);
  const plan = planOf({ ...family, ...Object.fromEntries(asked) }, onRows && "objects");
  const ledger: Ledger | undefined = onRows && {
    async add(rows) {
      if (rows.length > 0) await onRows(rows as SearchRow[]);
    },
  };
  const list = family.games === undefined ? undefined : namesOf(family.games, plan);
  return [searchOf(plan, list), ledger];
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
  const [checked, ledger] = callerSearch(family, options);
  return runSearch(checked, localRunner(options), ledger, options);
}
