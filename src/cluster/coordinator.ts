// Hands a search's chunks to a cluster, a window at a time, and takes their results in order.
//
// Nothing rests on events, or on Redis keeping anything. The oldest chunk is polled by its id, and
// whatever is missing is added again. An id is the chunk's content, so one that ran twice is still
// read once, and a job is removed only after its result has been stored.

import { setTimeout as sleep } from "node:timers/promises";
import type { Queue } from "bullmq";
import { DeviceMismatch, InputError, RunError } from "../base/errors.js";
import { fingerprint, fromCheckedJson, toCheckedJson } from "../base/storedJson.js";
import { earlierIdOf, idOf } from "../io/searchId.js";
import { MOST_CHUNK_GAMES } from "../search/families/family.js";
import type { SearchChunk, SearchPlan } from "../search/plan.js";
import type { ChunkResult, ResultStore, Runner, Search, SearchRequest } from "../search/search.js";
import { CHUNK_RESULT, parseShape } from "../search/shapes.js";
import type { Summary } from "../search/summary.js";
import {
  BAD_INPUT,
  type Connection,
  connect,
  QUEUE,
  redisError,
  SUMMARIES,
  WRONG_DEVICE,
} from "./connection.js";
import type { ClusterOptions } from "./options.js";
import { countSlots } from "./slots.js";

export interface CoordinatorOptions extends ClusterOptions {
  readonly signal?: AbortSignal;
  readonly gpu?: boolean;
}

interface Entry {
  readonly id: string;
  readonly data: SearchRequest;
}

const STATE_FORMAT = "grundy-search-summary";
const POLL_MS = 10;
const CENSUS_MS = 1000;
/** The window has so many chunks for each that the workers can run at once. */
const WINDOW_PER_SLOT = 4;
const LEAST_WINDOW = 16;
const MOST_WINDOW = 16384;
const RETRIES = { attempts: 4, backoff: { type: "exponential", delay: 250 } };

function prefixOf({ shard, plan }: Search, id: string): string {
  return `s${fingerprint(JSON.stringify([id, shard, plan.rows]))}-`;
}

class Coordinator implements Runner {
  /** It does not depend on the workers, so that a search is cut the same when it is picked up. */
  readonly chunking = {
    ofRest: Infinity,
    ofAll: 128,
    most: MOST_CHUNK_GAMES.remote,
    mostLazy: MOST_CHUNK_GAMES.lazy,
  };

  readonly #connection: Connection;
  readonly #options: CoordinatorOptions;
  readonly #queue: Queue;
  /** What the ids of this search's jobs start with. */
  readonly #prefix: string;
  readonly #earlierPrefix: string;
  /** Jobs whose results are taken, and maybe not stored yet. */
  #taken: string[] = [];
  #swept = false;
  #census = { at: -Infinity, slots: -1 };

  constructor(connection: Connection, search: Search, options: CoordinatorOptions) {
    this.#connection = connection;
    this.#options = options;
    this.#prefix = prefixOf(search, idOf(search));
    this.#earlierPrefix = prefixOf(search, earlierIdOf(search) ?? idOf(search));
    this.#queue = new connection.bullmq.Queue(QUEUE, {
      connection: connection.client,
      streams: { events: { maxLen: 100 } },
    });
    // A lost connection has its own notice.
    this.#queue.on("error", () => {});
  }

  /** A command waits for ever while Redis is away, but cancelling must not. */
  #ask<T>(command: Promise<T>): Promise<T> {
    const { signal } = this.#options;
    return new Promise((resolve, reject) => {
      const abort = (): void => reject(signal?.reason);
      signal?.addEventListener("abort", abort);
      command
        .then(resolve, (error) => reject(redisError(this.#connection.place, error)))
        .finally(() => signal?.removeEventListener("abort", abort));
      if (signal?.aborted) abort();
    });
  }

  /** How many chunks the workers can run at once. */
  async #slots(): Promise<number> {
    if (performance.now() - this.#census.at < CENSUS_MS) return this.#census.slots;
    const slots = await this.#ask(countSlots(this.#connection.client));
    if (slots === 0 && this.#census.slots !== 0) {
      this.#options.onNotice?.(
        `Waiting for a worker. Start one, of this version of grundy, with: grundy worker --redis URL (for ${this.#connection.place})`,
      );
    }
    this.#census = { at: performance.now(), slots };
    return slots;
  }

  async #submit(entries: Entry[]): Promise<void> {
    const jobs = entries.map(({ id, data }) => ({
      name: "chunk",
      data,
      opts: { ...RETRIES, jobId: id },
    }));
    if (jobs.length > 0) await this.#ask(this.#queue.addBulk(jobs));
  }

  async #remove(ids: string[]): Promise<void> {
    await this.#ask(Promise.all(ids.map((id) => this.#queue.remove(id))));
  }

  /** The result of the window's first chunk, if it has one. */
  async #poll(window: Entry[]): Promise<ChunkResult | undefined> {
    const [{ id, data }] = window;
    const job = await this.#ask(this.#queue.getJob(id));
    if (!job) await this.#submit(window);
    if (!job?.finishedOn) return undefined;
    const { from, count } = data.chunk;
    let reason = job.failedReason;
    try {
      const result = job.returnvalue && parseShape(CHUNK_RESULT, job.returnvalue, "result");
      if (result?.summary.games === count) return result;
      if (result) reason = "its result is of another number of games";
    } catch (error) {
      reason = (error as Error).message;
    }
    // With the job gone, the same command tries it afresh.
    await this.#remove(window.map((entry) => entry.id));
    if (reason?.startsWith(BAD_INPUT)) throw new InputError(reason.slice(BAD_INPUT.length));
    if (reason?.startsWith(WRONG_DEVICE))
      throw new DeviceMismatch(reason.slice(WRONG_DEVICE.length));
    throw new RunError(
      `The chunk of games ${from} to ${from + count - 1} failed, after ${job.attemptsMade} attempts: ${reason}. The same command goes on from there.`,
    );
  }

  async *results(plan: SearchPlan, chunks: Iterable<SearchChunk>): AsyncGenerator<ChunkResult> {
    if (plan.rows !== "objects") return yield* this.#results(plan, chunks);
    // Redis holds only text.
    for await (const { rows, ...rest } of this.#results({ ...plan, rows: "jsonl" }, chunks))
      yield { ...rest, rows: JSON.parse(`[${String(rows).trimEnd().replaceAll("\n", ",")}]`) };
  }

  async *#results(plan: SearchPlan, chunks: Iterable<SearchChunk>): AsyncGenerator<ChunkResult> {
    const source = chunks[Symbol.iterator]();
    const window: Entry[] = [];
    for (let ended = false; ; ) {
      const size = Math.min(
        Math.max(WINDOW_PER_SLOT * (await this.#slots()), LEAST_WINDOW),
        MOST_WINDOW,
      );
      const held = window.length;
      // The window is topped up in batches, each of which is one round trip.
      while (!ended && held <= 0.75 * size && window.length < size) {
        const next = source.next();
        ended = Boolean(next.done);
        if (next.done) break;
        const data = { plan, chunk: next.value };
        window.push({
          id: `${this.#prefix}${next.value.from}-${fingerprint(JSON.stringify(data))}`,
          data,
        });
      }
      await this.#submit(window.slice(held));
      if (window.length === 0) return;
      const result = await this.#poll(window);
      if (!result) {
        await this.#ask(sleep(POLL_MS));
        continue;
      }
      this.#taken.push((window.shift() as Entry).id);
      yield result;
    }
  }

  async stored(done: number): Promise<void> {
    const ids = this.#taken.splice(0);
    if (!this.#swept) {
      // A coordinator that was killed may have stored results, and not yet removed their jobs.
      const left = await this.#ask(this.#queue.getRanges(["completed"], 0, -1));
      ids.push(
        ...left.filter((id) => id.startsWith(this.#prefix) && Number(id.split("-")[1]) < done),
      );
      this.#swept = true;
    }
    await this.#remove(ids);
  }

  /** For a search that stores nothing itself: its summary, in Redis until it ends. */
  async store(): Promise<ResultStore> {
    const { client } = this.#connection;
    const key = `${SUMMARIES}:${this.#prefix}summary`;
    const keys = [key, `${SUMMARIES}:${this.#earlierPrefix}summary`];
    const [own, earlier] = await this.#ask(client.mget(keys));
    const text = own ?? earlier;
    return {
      summary: text === null ? undefined : fromCheckedJson<Summary>(STATE_FORMAT, 1, text),
      save: async (summary, finished) => {
        await this.#ask<unknown>(
          finished ? client.del(keys) : client.set(key, toCheckedJson(STATE_FORMAT, 1, summary)),
        );
      },
    };
  }

  async close(): Promise<void> {
    const closing = this.#queue.close();
    this.#connection.client.disconnect();
    await closing.catch(() => {});
  }
}

export async function coordinate(
  search: Search,
  options: CoordinatorOptions,
): Promise<Coordinator> {
  if (options.gpu)
    throw new InputError(
      "On a cluster the workers compute, so ask for the GPU when you start them.",
    );
  return new Coordinator(await connect(options), search, options);
}
