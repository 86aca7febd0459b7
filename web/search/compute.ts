// What the Search view computes.

import {
  type Family,
  type SearchOptions,
  type SearchResult,
  type SearchRow,
  search,
} from "grundy-wasm";
import { hasGpu } from "../gpu.js";
import type { Task, Work } from "../job.js";
import { type Fields, splitRanges } from "../link.js";

export interface Found {
  readonly summary: SearchResult;
  /** Every game so far that is kept or unresolved, in the family's order, unless there are too many. */
  readonly all?: readonly SearchRow[];
}

export const MOST_ROWS = 2 ** 18;
const TOP_ROWS = 1000;
/** Each update sorts and draws the rows again, so it waits this long for each of them. */
const UPDATE_MS_PER_ROW = 0.01;

/** The fields of the Table view for a game. */
export function tableOfGame(row: SearchRow, input: Fields): Fields {
  const count = Math.min(Math.max((row.preperiod ?? 0) + 8 * (row.period ?? 0), 1000), 1e7);
  return { game: row.game, count: String(count), outcomes: input.outcomes };
}

export function familyOf(input: Fields): Family {
  if (input.kind === "subsets") return { size: input.size, max: input.max };
  if (input.kind === "greatest") return { max: input.max };
  if (input.kind === "octal") return { octal: input.octal };
  const ranges = splitRanges(input.ranges);
  return { family: input.family, ranges };
}

export function searchFor(input: Fields, options: SearchOptions): Promise<SearchResult> {
  return search(familyOf(input), {
    outcomes: input.outcomes !== "" || undefined,
    where: input.where || undefined,
    sort: input.sort || undefined,
    groupBy: input.groupBy || undefined,
    limit: input.limit || undefined,
    ...options,
  });
}

/** A search says how many games it has before it computes any. */
async function gamesIn(input: Fields): Promise<number> {
  const stop = new AbortController();
  const onProgress = ({ total }: { total: number }): void => stop.abort(total);
  await searchFor(input, { signal: stop.signal, onProgress }).catch((error: unknown) => {
    if (!stop.signal.aborted) throw error;
  });
  return stop.signal.reason;
}

async function compute(input: Fields, { options, show }: Work<Found>): Promise<Found> {
  // A search that hands over every row is several times slower, and no GPU takes it.
  const isFormulas = familyOf(input).family !== undefined;
  const wantsRows = isFormulas || (await gamesIn(input)) <= MOST_ROWS;
  // A link may ask for a GPU that this browser lacks.
  const gpu = input.gpu !== "" && !wantsRows && (await hasGpu());
  if (input.gpu !== "" && wantsRows)
    options.onNotice("A search that lists every game runs on the cores alone.");
  let all: SearchRow[] | undefined = wantsRows ? [] : undefined;
  function onRows(rows: SearchRow[]): void {
    for (const row of rows) if (all && all.push(row) > MOST_ROWS) all = undefined;
  }
  let due = 0;
  function onUpdate(summary: SearchResult): void {
    if (performance.now() < due) return;
    show({ summary, all: all?.slice() });
    due = performance.now() + UPDATE_MS_PER_ROW * (all?.length ?? 0);
  }
  const summary = await searchFor(input, {
    ...options,
    gpu,
    top: TOP_ROWS,
    fit: input.fit !== "" && (input.sort || true),
    onUpdate,
    onRows: wantsRows ? onRows : undefined,
  });
  return { summary, all };
}

function controlOf(field: string | undefined, input: Fields): string | undefined {
  const controls = [...Object.keys(familyOf(input)), "where", "sort", "groupBy", "limit"];
  const own = { figure: "sort", sample: "max" }[field ?? ""] ?? field;
  return controls.find((control) => control === own);
}

export const SEARCH: Task<Found> = {
  name: "Search",
  compute,
  controlOf,
  cures: {
    "no-values": 'Tick "Outcomes only".',
    "past-limit": 'A greater "Limit in heaps" looks further.',
  },
};
