// The one loop of every search: it takes the chunks' results in order, merges them, and saves them.

import { DeviceMismatch } from "../base/errors.js";
import { progressReporter } from "../base/work.js";
import { type BackEnds, lastOf, solveChunks, throttleOf } from "./backEnds/backEnd.js";
import { type LocalOptions, openLocal } from "./backEnds/local.js";
import type { ChunkResult, SearchChunk } from "./chunk.js";
import { floorsOf } from "./gpu/reach.js";
import { addPoints, noPoints, type Points } from "./points.js";
import type { Search } from "./search.js";
import { type Summary, SummaryBuilder } from "./summary.js";

/** Where a search's results go, so that it can go on from them. */
export interface ResultStore {
  /** Of the games that an earlier run has stored. */
  readonly summary?: Summary;
  /** Takes the next chunk's rows. */
  add?(rows: ChunkResult["rows"]): Promise<void> | void;
  /** Resolves once the summary, and the rows so far, are safely stored. */
  save?(summary: Summary, finished: boolean): Promise<void>;
  close?(): Promise<void>;
}

export interface Gathered {
  readonly summary: Summary;
  /** Of a search that has a figure. */
  readonly points: Points | undefined;
  /** When the back ends were ready. A search's seconds leave out connecting to a Redis or a GPU. */
  readonly started: number;
}

export interface GatherOptions extends LocalOptions {
  /** By default, this machine's. */
  readonly openBackEnds?: () => Promise<BackEnds>;
  /** By default, the last back end's own, if it has one. */
  readonly openStore?: () => Promise<ResultStore> | ResultStore | undefined;
  /** Gets what there is so far, with each report of progress. */
  readonly onGathered?: (gathered: Gathered) => void;
}

/** A search is saved this often, unless that would take over a twentieth of its time. */
const SAVE_MS = 250;

/** For more work on this machine's cores alone, beside the search that these options are of. */
export function onCores({ signal, threads, pool }: LocalOptions): LocalOptions {
  return { signal, threads, pool };
}

/** No file stores points, so a search that goes on computes its earlier ones again. */
async function earlierPoints(
  search: Search,
  games: number,
  options: LocalOptions,
): Promise<Points | undefined> {
  const { plan, from } = search;
  if (plan.figure === undefined) return undefined;
  if (games === 0) return noPoints(plan);
  const earlier = { ...search, plan: { ...plan, rows: undefined }, to: from + games };
  return (await gather(earlier, onCores(options))).points;
}

function* withFloors(
  chunks: Iterable<SearchChunk>,
  summaries: SummaryBuilder,
): Generator<SearchChunk> {
  for (const { from, count } of chunks)
    yield { kind: "indexes", from, count, floors: floorsOf(summaries) };
}

async function merge(
  search: Search,
  backEnds: BackEnds,
  store: ResultStore,
  options: GatherOptions,
): Promise<Gathered> {
  const started = performance.now();
  const { plan, from, to } = search;
  const last = lastOf(backEnds);
  const summaries = new SummaryBuilder(plan.top);
  if (store.summary) summaries.merge(store.summary);
  const before = summaries.summary();
  const points = await earlierPoints(search, before.games, options);
  const total = to - from;
  const report = progressReporter(
    {
      onProgress(progress) {
        options.onProgress?.(progress);
        options.onGathered?.({ summary: summaries.summary(), points, started });
      },
    },
    total,
  );
  options.onProgress?.({ done: before.games, total });
  let due = performance.now() + SAVE_MS;
  async function save(finished: boolean): Promise<void> {
    const saving = performance.now();
    await store.save?.(summaries.summary(), finished);
    await last.stored?.(from + summaries.games);
    due = performance.now() + Math.max(SAVE_MS, 20 * (performance.now() - saving));
  }
  const plain = search.chunks(from + before.games, to, last.chunking);
  const chunks = last.mayHaveGpu && !search.obstacleToGpu ? withFloors(plain, summaries) : plain;
  // The end is reported only with the whole result.
  const onDone = (games: number): void => report(Math.min(before.games + games, total - 1));
  const throttle = throttleOf(search, backEnds, options.signal, onDone);
  try {
    for await (const next of solveChunks(search, chunks, backEnds, throttle)) {
      summaries.merge(next.summary);
      if (points) addPoints(points, next.points);
      await store.add?.(next.rows);
      if (performance.now() > due) await save(false);
      report(summaries.games);
    }
  } catch (error) {
    // The device's earlier chunks may be as wrong as the one that was checked.
    if (error instanceof DeviceMismatch) await store.save?.(before, false);
    throw error;
  }
  await save(true);
  return { summary: summaries.summary(), points, started };
}

export async function gather(search: Search, options: GatherOptions): Promise<Gathered> {
  options.signal?.throwIfAborted();
  const backEnds = await (options.openBackEnds?.() ?? openLocal(search, options));
  let store: ResultStore | undefined;
  try {
    store = await (options.openStore?.() ?? lastOf(backEnds).openStore?.());
    return await merge(search, backEnds, store ?? {}, options);
  } finally {
    await store?.close?.();
    for (const backEnd of backEnds) await backEnd.close();
  }
}
