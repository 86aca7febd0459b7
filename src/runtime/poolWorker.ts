// One worker of a pool, with calls that always settle.

import { type Remote, wrap } from "comlink";
import { WorkerError } from "../base/errors.js";
import { spawn, type Thread } from "../base/platform.js";
import { whenStillIdle } from "../engine/instance.js";
import type { Memory } from "../engine/wasm.js";
import { kernelsModule } from "./module.js";
import { fromReply, type Reply, type WorkerApi } from "./protocol.js";

export class PoolWorker {
  /** Settles once the worker has the module. */
  readonly started: Promise<void>;
  /** The memory that the worker last helped on. */
  memory: Memory | undefined;

  readonly #spawned: Promise<void>;
  #thread: Thread | undefined;
  #api: Remote<WorkerApi> | undefined;
  readonly #onEnd: () => void;
  /** comlink never settles a dead worker's calls, so each can be failed from here. */
  readonly #calls = new Set<(error: Error) => void>();
  /** How many of them keep the process alive. */
  #holding = 0;
  #tasks = 0;
  #end: Error | undefined;
  #idleTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(onEnd: () => void) {
    this.#onEnd = onEnd;
    this.#spawned = this.#spawn();
    this.started = this.call((api) => api.start(kernelsModule()));
    // Whoever needs this worker awaits `started`; if nobody does, its failure is nobody's.
    this.started.catch(() => {});
  }

  /** The source is a third of the library, so a program of short jobs never loads it. */
  async #spawn(): Promise<void> {
    const { workerSource } = await import("../generated/workerSource.js");
    if (this.#end) throw this.#end;
    this.#thread = spawn(workerSource, (cause) =>
      this.end(new WorkerError(`A worker died: ${cause}.`)),
    );
    this.#api = wrap<WorkerApi>(this.#thread.endpoint);
    this.#loadChanged();
  }

  /** How many calls and tasks it has under way. */
  get load(): number {
    return this.#calls.size + this.#tasks;
  }

  /** An idle worker lets the process end, and soon ends itself, which frees its memory. */
  #loadChanged(): void {
    clearTimeout(this.#idleTimer);
    if (this.#end) return;
    this.#thread?.hold(this.#holding > 0);
    if (this.load === 0)
      this.#idleTimer = whenStillIdle(() => this.end(new WorkerError("An idle worker ended.")));
  }

  /** Counts a task that lives in the worker between calls, until the result is called. */
  host(): () => void {
    this.#tasks++;
    this.#loadChanged();
    return () => {
      this.#tasks--;
      this.#loadChanged();
    };
  }

  async call<T>(send: (api: Remote<WorkerApi>) => Promise<Reply<T>>, holds = true): Promise<T> {
    if (this.#end) throw this.#end;
    let fail: (error: Error) => void = () => {};
    try {
      const reply = await new Promise<Reply<T>>((resolve, reject) => {
        fail = reject;
        this.#calls.add(fail);
        this.#holding += Number(holds);
        this.#loadChanged();
        // Once it can be, a call is sent at once: the caller may go on to compute beside it.
        const sendNow = (): Promise<Reply<T>> => send(this.#api as Remote<WorkerApi>);
        (this.#api ? sendNow() : this.#spawned.then(sendNow)).then(resolve, reject);
      });
      return fromReply(reply);
    } catch (error) {
      // After a trap or a bug, nothing in the worker can be trusted.
      if (error instanceof WorkerError) void this.end(error);
      throw error;
    } finally {
      this.#calls.delete(fail);
      this.#holding -= Number(holds);
      this.#loadChanged();
    }
  }

  /** Ends the worker, and fails its calls with `reason`. */
  async end(reason: Error): Promise<void> {
    if (this.#end) return;
    this.#end = reason;
    clearTimeout(this.#idleTimer);
    this.#onEnd();
    for (const fail of this.#calls) fail(reason);
    this.#thread?.hold(true);
    await this.#thread?.terminate();
  }
}
