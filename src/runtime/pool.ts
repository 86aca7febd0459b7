// Workers that start when first needed, and are replaced when they die.

import { RunError } from "../base/errors.js";
import type { KernelInstance } from "../engine/instance.js";
import type { Helpers } from "../engine/scheduler.js";
import { type Slice, stopSlice } from "../engine/slice.js";
import type { Step } from "../engine/task.js";
import { PoolWorker } from "./poolWorker.js";
import type { Advance } from "./protocol.js";

let lastTaskId = 0;

/** Jobs that run at the same time share the workers. Each job says how many it may use. */
export class Workers {
  readonly #workers = new Set<PoolWorker>();
  #closed = false;

  checkOpen(): void {
    if (this.#closed) throw new RunError("The pool is closed.");
  }

  async close(): Promise<void> {
    this.#closed = true;
    await Promise.all(
      [...this.#workers].map((worker) => worker.end(new RunError("The pool is closed."))),
    );
  }

  /** Up to `wanted` idle workers among the first `threads`, or else the least busy of those. */
  #pick(wanted: number, threads: number): PoolWorker[] {
    this.checkOpen();
    const workers = [...this.#workers].slice(0, threads);
    const idle = workers.filter((worker) => worker.load === 0).slice(0, wanted);
    for (let count = workers.length; idle.length < wanted && count < threads; count++) {
      const worker = new PoolWorker(() => this.#workers.delete(worker));
      this.#workers.add(worker);
      idle.push(worker);
    }
    return idle.length > 0 ? idle : workers.sort((a, b) => a.load - b.load).slice(0, 1);
  }

  async #help(workers: PoolWorker[], instance: KernelInstance, slice: Slice): Promise<number> {
    await Promise.all(workers.map((worker) => worker.started));
    // Every worker gets the slices of different jobs in one order, so their turns cannot deadlock.
    const shares = workers.map(async (worker, rank) => {
      const memory = worker.memory === instance.memory ? undefined : instance.memory;
      worker.memory = instance.memory;
      try {
        return await worker.call((api) => api.help(slice, rank, workers.length, memory));
      } catch (error) {
        // The memory may never have got there.
        worker.memory = undefined;
        stopSlice(instance);
        throw error;
      }
    });
    await Promise.allSettled(shares);
    return Math.max(...(await Promise.all(shares)));
  }

  /** Resolves once the workers that `wanted` jobs would be given are running. */
  async start(wanted: number, threads = wanted): Promise<void> {
    await Promise.all(this.#pick(wanted, threads).map((worker) => worker.started));
  }

  /** Up to `sharing` workers to compute on the caller's memory. */
  helpers(threads: number, sharing: number): Helpers {
    return {
      threads: sharing,
      start: (wanted) => this.start(wanted, threads),
      run: (instance, slice, wanted) => this.#help(this.#pick(wanted, threads), instance, slice),
    };
  }

  /** Runs a whole task in one worker. It computes only while its steps are being asked for. Unless it `holds`, it lets the process end. */
  async *host<Item>(
    name: string,
    request: unknown,
    threads: number,
    holds = true,
  ): AsyncGenerator<Step<Item>> {
    const [worker] = this.#pick(1, threads);
    const id = ++lastTaskId;
    const release = worker.host();
    let finished = false;
    try {
      await worker.started;
      for (
        let task: { name: string; request: unknown } | undefined = { name, request };
        !finished;
        task = undefined
      ) {
        const advance: Advance = await worker.call((api) => api.advance(id, task), holds);
        finished = advance.finished;
        yield* advance.steps as Step<Item>[];
      }
    } finally {
      // If this fails the worker is gone, and the task with it.
      if (!finished) await worker.call((api) => api.abandon(id)).catch(() => {});
      release();
    }
  }
}
