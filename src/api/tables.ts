// Many tables at once, each on one worker.

import { InputError, isList, quote, within } from "../base/errors.js";
import { checkKeys } from "../base/optionKeys.js";
import { progressReporter } from "../base/work.js";
import type { Job } from "../engine/job.js";
import { SHORT_MS } from "../engine/task.js";
import { roughMilliseconds } from "../game/jobs.js";
import type { GameInput } from "../rulesets/parse.js";
import { type RunOptions, workersFor } from "../runtime/options.js";
import { runTask } from "../runtime/runTask.js";
import { sideBySide, type Throttle } from "../runtime/sideBySide.js";
import { type CollectRequest, collectTask, type IndexedTable } from "../tables/collect.js";
import type { SizeInput } from "./size.js";
import { tableJob } from "./table.js";

export interface TablesOptions extends RunOptions {
  /** Yields the tables in the order of their games, and not as they finish. */
  readonly ordered?: boolean;
}

/** Short games go to a worker together, until they are worth a message. */
const BATCH_MS = 8;
/** No new game starts while finished tables of this size wait to be taken. */
const WAITING_BYTES = 2 ** 27;

/** The games in batches. Unless order is asked for, long ones go first, so none is left for last. */
function batchesOf(jobs: Job[], ordered: boolean): CollectRequest[] {
  const entries = jobs.map((job, index) => ({ job, index }));
  if (!ordered) entries.sort((a, b) => roughMilliseconds(b.job) - roughMilliseconds(a.job));
  const batches: (typeof entries)[] = [];
  let filled = Infinity;
  for (const entry of entries) {
    filled += roughMilliseconds(entry.job);
    if (filled > BATCH_MS) {
      batches.push([]);
      filled = roughMilliseconds(entry.job);
    }
    batches.at(-1)?.push(entry);
  }
  return batches;
}

/**
 * The tables of many games, each of `count` heaps, on all cores. Progress counts games.
 * @throws {@link InputError} naming the first bad game, before any is computed.
 * @example
 * for await (const { index, values } of tables(["2,5,7", "squares"], 1e6)) {
 *   console.log(index, values.at(-1));
 * }
 */
export async function* tables(
  games: Iterable<GameInput>,
  count: SizeInput,
  options: TablesOptions = {},
): AsyncGenerator<IndexedTable, void> {
  checkKeys(options, "ordered");
  if (!isList(games)) {
    throw new InputError(
      `The games are a list, such as ["2,5,7", "squares"]; got ${quote(games)}.`,
    );
  }
  const jobs = Array.from(games, (game, index) =>
    within(`Game ${index}`, () => tableJob(game, count, options)),
  );
  const { threads } = workersFor(options);
  const { pool, signal, ordered = false } = options;
  const isShort = jobs.reduce((sum, job) => sum + roughMilliseconds(job), 0) < SHORT_MS;
  const report = progressReporter(options, jobs.length);
  let given = 0;
  let waitingBytes = 0;

  async function run(request: CollectRequest, stop: AbortSignal): Promise<IndexedTable[]> {
    const batch: IndexedTable[] = [];
    for await (const table of runTask(
      collectTask,
      request,
      { signal: stop, pool, threads },
      { isShort, alone: true, ahead: true },
    )) {
      batch.push(table);
      waitingBytes += table.values.byteLength;
    }
    return batch;
  }

  const throttle: Throttle = {
    hasRoom: ({ running }) => running < threads && waitingBytes < WAITING_BYTES,
    anyOrder: !ordered,
    signal,
  };
  for await (const batch of sideBySide(batchesOf(jobs, ordered), run, throttle)) {
    for (const table of batch) {
      signal?.throwIfAborted();
      waitingBytes -= table.values.byteLength;
      throttle.wake?.();
      report(++given);
      yield table;
    }
  }
}
