// Places many tasks of one call on the cores, each whole on one thread.

import { mayBePage } from "../base/platform.js";
import type { Progress } from "../base/work.js";
import type { Task } from "../engine/task.js";
import { type RunOptions, workersFor } from "./options.js";
import { resultOf } from "./runTask.js";

/** A job that ends sooner starts no worker. */
const ALONE_MS = 100;
/** After this, the caller's thread leaves its share to a worker too. */
const HERE_MS = 10_000;

/** Outside a page, the caller's thread is one of the threads at first, since workers are slow to start. */
export class Cores {
  readonly threads: number;
  /** Called when more workers have come to be running. */
  onRoom: (() => void) | undefined;
  /** Hears how far all its tasks have come together, while any is under way. */
  onDone: ((done: number) => void) | undefined;

  readonly #pool: RunOptions["pool"];
  readonly #timers: ReturnType<typeof setTimeout>[] = [];
  #workers = 0;
  #running = 0;
  #done = 0;
  #isBusyHere = false;

  /** With `staysFree`, the caller's thread computes nothing. */
  constructor(options: RunOptions, staysFree = false) {
    const { workers, threads } = workersFor(options);
    this.threads = threads;
    this.#pool = options.pool;
    if (staysFree || mayBePage) this.#workers = threads;
    if (this.#workers > 0 || threads === 1) return;
    const start = (wanted: number): void => {
      const use = (): void => {
        this.#workers = Math.max(this.#workers, wanted);
        this.onRoom?.();
      };
      // If they fail to start, the first task says why.
      workers.start(wanted).then(use, use);
    };
    this.#timers.push(setTimeout(start, ALONE_MS, threads - 1));
    this.#timers.push(setTimeout(start, HERE_MS, threads));
  }

  /** A second task for each worker fills the time that a result takes to come back. */
  get hasRoom(): boolean {
    return this.#running < 2 * this.#workers + Number(this.#workers < this.threads);
  }

  /** A task's last item. */
  async run<Request, Item>(
    task: Task<Request, Item>,
    request: Request,
    signal: AbortSignal,
  ): Promise<Item> {
    const isHere = this.#workers < this.threads && !this.#isBusyHere;
    let before = 0;
    const onProgress = ({ done }: Progress): void => {
      this.#done += done - before;
      before = done;
      this.onDone?.(this.#done);
    };
    const options = { signal, onProgress, pool: this.#pool, threads: Math.max(this.#workers, 1) };
    this.#isBusyHere ||= isHere;
    this.#running++;
    try {
      return await resultOf(task, request, options, { isShort: isHere, alone: true });
    } finally {
      this.#running--;
      if (isHere) this.#isBusyHere = false;
    }
  }

  close(): void {
    for (const timer of this.#timers) clearTimeout(timer);
  }
}
