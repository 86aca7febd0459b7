// The options that every long call takes, and pools.

import { InputError, quote } from "../base/errors.js";
import { checkKeys } from "../base/optionKeys.js";
import { coreCount } from "../base/platform.js";
import type { Watcher } from "../base/work.js";
import { parseCount } from "../text/numbers.js";
import { Workers } from "./pool.js";

/** Workers that several calls share. */
export interface Pool {
  readonly threads: number;
  /** Ends the workers. Calls that are still running on the pool reject. */
  close(): Promise<void>;
}

export interface RunOptions extends Watcher {
  /** Hears of what the caller should know, though the call goes on: a lost GPU, say. */
  readonly onNotice?: (notice: string) => void;
  /** The most threads to compute on. The default is every core, or the pool's size. */
  readonly threads?: number;
  readonly pool?: Pool;
  /** Forces a kernel, to confirm a result by a second method. Kernel names are diagnostics. */
  readonly kernel?: string;
}

const MOST_THREADS = 1024;
const workersOfPool = new WeakMap<Pool, Workers>();
const defaultWorkers = new Workers();

export function parseThreads(threads: unknown): number {
  return threads === undefined
    ? coreCount()
    : parseCount(threads, "The number of threads", 1, MOST_THREADS);
}

/**
 * A pool of its own for some calls. Its workers start when needed, and keep no script alive.
 * @example
 * const pool = createPool({ threads: 4 });
 * await table("squares", 1e7, { pool });
 * await pool.close();
 */
export function createPool(options: { readonly threads?: number } = {}): Pool {
  checkKeys(options);
  const workers = new Workers();
  const pool = Object.freeze({
    threads: parseThreads(options.threads),
    close: () => workers.close(),
  });
  workersOfPool.set(pool, workers);
  return pool;
}

/** The workers that a call runs on, and how many of them it may use. More than the cores gain nothing. */
export function workersFor({ pool, threads }: RunOptions): { workers: Workers; threads: number } {
  if (pool === undefined)
    return { workers: defaultWorkers, threads: Math.min(parseThreads(threads), coreCount()) };
  const workers = workersOfPool.get(pool);
  if (!workers)
    throw new InputError(`The pool option takes the result of createPool(); got ${quote(pool)}.`);
  return {
    workers,
    threads: Math.min(parseThreads(threads ?? pool.threads), pool.threads, coreCount()),
  };
}
