// A cluster as a back end. It hands out a search's chunks a window at a time, and takes their results in order.
//
// Nothing rests on events, or on Redis keeping anything. The oldest chunk is polled by its id, and
// whatever is missing is added again. An id is the chunk's content, so one that ran twice is still
// read once, and a job is removed only after its result has been stored.

import { setTimeout as sleep } from "node:timers/promises";
import type { Job, Queue } from "bullmq";
import { DeviceMismatch, InputError, RunError } from "../base/errors.js";
import { parseShape } from "../base/shapes.js";
import { fingerprint, fromCheckedJson, toCheckedJson } from "../base/storedJson.js";
import { earlierIdOf, idOf } from "../io/searchId.js";
import type { BackEnds, LastBackEnd } from "../search/backEnds/backEnd.js";
import type { ChunkResult, SearchRequest } from "../search/chunk.js";
import { MOST_CHUNK_GAMES } from "../search/families/family.js";
import type { ResultStore } from "../search/gather.js";
import type { Search } from "../search/search.js";
import { CHUNK_RESULT } from "../search/shapes.js";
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
const RECOUNT_MS = 1000;
/** The window has so many chunks for each that the workers can run at once. */
const WINDOW_PER_SLOT = 4;
const LEAST_WINDOW = 16;
const MOST_WINDOW = 16384;
const RETRIES = { attempts: 4, backoff: { type: "exponential", delay: 250 } };

function prefixOf({ shard, plan }: Search, id: string): string {
  return `s${fingerprint(JSON.stringify([id, shard, plan.rows]))}-`;
}

class Coordinator implements LastBackEnd {
  /** How many chunks the workers can run at once, or -1 until they are counted. */
  threads = -1;
  readonly mayHaveGpu = true;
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
  readonly #isEndless: boolean;
  /** The chunks whose results are awaited, the oldest first. So many of them have been sent. */
  readonly #window: Entry[] = [];
  #sent = 0;
  /** Those whose results are taken, and maybe not stored yet. */
  readonly #taken: Entry[] = [];
  #latest: Promise<unknown> = Promise.resolve();
  #swept = false;
  #countedAt = -Infinity;
  #onRoom: (() => void) | undefined;

  constructor(connection: Connection, search: Search, options: CoordinatorOptions) {
    this.#connection = connection;
    this.#options = options;
    this.#isEndless = search.to === Infinity;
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
  #ask<T>(command: Promise<T>, signal = this.#options.signal): Promise<T> {
    return new Promise((resolve, reject) => {
      const abort = (): void => reject(signal?.reason);
      signal?.addEventListener("abort", abort);
      command
        .then(resolve, (error) => reject(redisError(this.#connection.place, error)))
        .finally(() => signal?.removeEventListener("abort", abort));
      if (signal?.aborted) abort();
    });
  }

  get ahead(): number {
    return Math.min(Math.max(WINDOW_PER_SLOT * this.threads, LEAST_WINDOW), MOST_WINDOW);
  }

  hasRoom(): boolean {
    return true;
  }

  listen(onRoom: () => void): void {
    this.#onRoom = onRoom;
  }

  async #countWorkers(): Promise<void> {
    const slots = await countSlots(this.#connection.client);
    if (slots === 0 && this.threads !== 0)
      this.#options.onNotice?.(
        `Waiting for a worker. Start one, of this version of grundy, with: grundy worker --redis URL (for ${this.#connection.place})`,
      );
    this.threads = slots;
    this.#countedAt = performance.now();
    this.#onRoom?.();
  }

  /** Sends the window from this place on, in one round trip. */
  async #send(first: number): Promise<void> {
    const jobs = this.#window
      .slice(first)
      .map(({ id, data }) => ({ name: "chunk", data, opts: { ...RETRIES, jobId: id } }));
    this.#sent = this.#window.length;
    if (jobs.length > 0) await this.#queue.addBulk(jobs);
  }

  async #remove(ids: string[]): Promise<void> {
    await this.#ask(Promise.all(ids.map((id) => this.#queue.remove(id))));
  }

  /** The job of the window's first chunk, once it has ended. */
  async #poll(): Promise<Job | undefined> {
    if (performance.now() - this.#countedAt > RECOUNT_MS) await this.#countWorkers();
    if (this.#sent <= 0.75 * this.ahead) await this.#send(this.#sent);
    const job = await this.#queue.getJob(this.#window[0].id);
    if (job?.finishedOn) return job;
    if (!job) await this.#send(0);
    return sleep(POLL_MS, undefined);
  }

  async #takeFirst(signal: AbortSignal): Promise<ChunkResult> {
    let job: Job | undefined;
    while (!job) job = await this.#ask(this.#poll(), signal);
    const [entry] = this.#window;
    const { from, count } = entry.data.chunk;
    let reason = job.failedReason;
    try {
      const result = job.returnvalue && parseShape(CHUNK_RESULT, job.returnvalue, "result");
      if (result?.summary.games === count) {
        this.#taken.push(entry);
        this.#window.shift();
        this.#sent--;
        return result;
      }
      if (result) reason = "its result is of another number of games";
    } catch (error) {
      reason = (error as Error).message;
    }
    // With the job gone, the same command tries it afresh.
    await this.#remove(this.#window.map(({ id }) => id));
    if (reason?.startsWith(BAD_INPUT)) throw new InputError(reason.slice(BAD_INPUT.length));
    if (reason?.startsWith(WRONG_DEVICE))
      throw new DeviceMismatch(reason.slice(WRONG_DEVICE.length));
    throw new RunError(
      `The chunk of games ${from} to ${from + count - 1} failed, after ${job.attemptsMade} attempts: ${reason}. The same command goes on from there.`,
    );
  }

  async solve({ plan, chunk }: SearchRequest, signal: AbortSignal): Promise<ChunkResult> {
    // Redis holds only text.
    const isOfObjects = plan.rows === "objects";
    const data: SearchRequest = { plan: isOfObjects ? { ...plan, rows: "jsonl" } : plan, chunk };
    const id = `${this.#prefix}${chunk.from}-${fingerprint(JSON.stringify(data))}`;
    this.#window.push({ id, data });
    const taking = this.#latest.then(() => this.#takeFirst(signal));
    this.#latest = taking;
    const result = await taking;
    if (!isOfObjects) return result;
    const lines = String(result.rows).trimEnd();
    return { ...result, rows: JSON.parse(`[${lines.replaceAll("\n", ",")}]`) };
  }

  async stored(done: number): Promise<void> {
    const count = this.#taken.findLastIndex(({ data }) => data.chunk.from < done) + 1;
    const ids = this.#taken.splice(0, count).map(({ id }) => id);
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

  /** The summary stays in Redis until the search ends. */
  async openStore(): Promise<ResultStore | undefined> {
    if (this.#isEndless) return undefined;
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

export async function coordinate(search: Search, options: CoordinatorOptions): Promise<BackEnds> {
  if (options.gpu)
    throw new InputError(
      "On a cluster the workers compute, so ask for the GPU when you start them.",
    );
  return [new Coordinator(await connect(options), search, options)];
}
