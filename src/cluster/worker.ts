// A machine of a cluster. It takes chunks from the queue, and computes them as a local search does.

import { once } from "node:events";
import { DeviceMismatch, InputError, messageOf } from "../base/errors.js";
import { Cores } from "../runtime/cores.js";
import { createPool } from "../runtime/options.js";
import { type BackEnds, solveChunks } from "../search/backEnds/backEnd.js";
import { processorBackEnd, suitsGpu } from "../search/backEnds/local.js";
import type { ChunkResult, SearchChunk } from "../search/chunk.js";
import type { Compiled } from "../search/compile.js";
import type { GpuOptions } from "../search/gpu/options.js";
import { parseRequest } from "../search/shapes.js";
import { SummaryBuilder } from "../search/summary.js";
import { BAD_INPUT, causeOf, connect, QUEUE, redisError, WRONG_DEVICE } from "./connection.js";
import type { ClusterOptions } from "./options.js";
import { enrol } from "./slots.js";

export interface WorkerOptions extends ClusterOptions {
  /** By default, every core. */
  readonly threads?: number;
  /** Computes on the GPU too. It needs the package `webgpu`. */
  readonly gpu?: boolean;
}

export interface ClusterWorker {
  /** How many chunks it has finished. */
  readonly chunks: number;
  /** Resolves once it is closed, and rejects if its GPU gave a wrong answer. */
  readonly ended: Promise<void>;
  /** Leaves at once. Other workers take over its chunks when their locks run out. */
  close(): Promise<void>;
}

/** A timer renews a chunk's lock, which it can because chunks are computed only in the pool. */
const LOCK_MS = 10_000;
const STALLED_CHECK_MS = 2500;
/** Workers may come and go, so a chunk fails only once this many have died on it. */
const MOST_STALLS = 10;
/** An error that keeps coming is logged this often. */
const REPEAT_MS = 60_000;

/** The back ends may cut a chunk smaller. They take its parts one after another. */
async function solveWhole(
  search: Compiled,
  chunk: SearchChunk,
  backEnds: BackEnds,
  signal: AbortSignal,
): Promise<ChunkResult> {
  const summaries = new SummaryBuilder(search.plan.top);
  const parts: ChunkResult[] = [];
  const throttle = { hasRoom: ({ running = 0 }) => running === 0, signal };
  for await (const part of solveChunks(search, [chunk], backEnds, throttle)) {
    summaries.merge(part.summary);
    parts.push(part);
  }
  return {
    summary: summaries.summary(),
    rows: parts.map(({ rows }) => rows).join(""),
    points: parts.flatMap(({ points }) => points),
  };
}

export async function joinCluster(options: WorkerOptions & GpuOptions): Promise<ClusterWorker> {
  const pool = createPool({ threads: options.threads });
  const processor = processorBackEnd(new Cores({ pool }, true));
  const gpu = options.gpu
    ? await (await import("../search/backEnds/gpuBackEnd.js")).openGpu(processor, options)
    : undefined;
  const { bullmq, client, place } = await connect(options).catch(async (error: unknown) => {
    await gpu?.close();
    throw error;
  });
  const stop = new AbortController();
  const underWay = new Set<Promise<unknown>>();
  let chunks = 0;
  let lastPlan = "";
  let mismatch: DeviceMismatch | undefined;
  async function compute(data: unknown): Promise<ChunkResult> {
    try {
      const [search, chunk] = parseRequest(data);
      const plan = JSON.stringify(search.plan);
      if (gpu && plan !== lastPlan) suitsGpu(search, options);
      lastPlan = plan;
      const result = await solveWhole(
        search,
        chunk,
        gpu ? [gpu, processor] : [processor],
        stop.signal,
      );
      if (mismatch) throw mismatch;
      chunks++;
      return result;
    } catch (error) {
      if (error instanceof InputError)
        throw new bullmq.UnrecoverableError(BAD_INPUT + error.message);
      if (!(error instanceof DeviceMismatch)) throw error;
      mismatch = error;
      throw new bullmq.UnrecoverableError(WRONG_DEVICE + error.finding);
    }
  }
  function take(data: unknown): Promise<ChunkResult> {
    const work = compute(data).finally(() => underWay.delete(work));
    underWay.add(work);
    return work;
  }
  // A second chunk for each thread, and for a GPU, fills the time that Redis takes to answer.
  const concurrency = 2 * pool.threads + (gpu ? 2 : 0);
  let logged = { cause: "", at: 0 };
  function log(error: unknown): void {
    const cause = causeOf(error);
    const at = performance.now();
    if (stop.signal.aborted || (cause === logged.cause && at - logged.at < REPEAT_MS)) return;
    logged = { cause, at };
    options.onNotice?.(`An error of the Redis at ${place}: ${cause}.`);
  }
  client.on("error", log);
  const leave = await enrol(client, concurrency, log).catch(async (error: unknown) => {
    client.disconnect();
    await gpu?.close();
    throw redisError(place, error);
  });
  const worker = new bullmq.Worker(QUEUE, (job) => take(job.data), {
    connection: client,
    concurrency,
    lockDuration: LOCK_MS,
    stalledInterval: STALLED_CHECK_MS,
    maxStalledCount: MOST_STALLS,
    runRetryDelay: 1000,
  });
  worker.on("error", log);
  worker.on("failed", (_job, error) => {
    options.onNotice?.(`A chunk failed: ${messageOf(error)}`);
    if (error.message.startsWith(WRONG_DEVICE)) stop.abort();
  });
  options.onNotice?.(
    `Working for the Redis at ${place}, on ${pool.threads} thread${pool.threads > 1 ? "s" : ""}.`,
  );
  const closed = once(stop.signal, "abort").then(async () => {
    void leave();
    const closing = worker.close(true);
    // Cut off first, so that the chunks which end with the pool are not counted as failures.
    client.disconnect();
    await Promise.allSettled([closing, pool.close(), ...underWay]);
    await gpu?.close();
  });
  return {
    get chunks(): number {
      return chunks;
    },
    get ended(): Promise<void> {
      return closed.then(() => mismatch && Promise.reject(mismatch));
    },
    close() {
      stop.abort();
      return closed;
    },
  };
}
