// Lets only so many tasks run at once, since each holds WebAssembly memory. The rest wait in order.

interface Waiter {
  /** How many may be running, this one included. */
  readonly most: number;
  readonly signal: AbortSignal | undefined;
  readonly start: () => void;
  readonly reject: (reason: unknown) => void;
  next: Waiter | undefined;
}

/** A signal gets one listener, however many calls share it. */
const waitersOf = new WeakMap<AbortSignal, Set<Waiter>>();

function watch(signal: AbortSignal): Set<Waiter> {
  const waiters = new Set<Waiter>();
  waitersOf.set(signal, waiters);
  signal.addEventListener("abort", () => {
    for (const { reject } of waiters) reject(signal.reason);
  });
  return waiters;
}

/** Work of `run` that lasts this long no longer holds up what waits behind it. */
const LONG_MS = 100;

export class TaskQueue {
  #running = 0;
  #first: Waiter | undefined;
  #last: Waiter | undefined;

  #add(waiter: Waiter): void {
    const { signal } = waiter;
    signal?.throwIfAborted();
    if (this.#first && this.#last) this.#last.next = waiter;
    else this.#first = waiter;
    this.#last = waiter;
    this.#admit();
    if (signal && this.#first && this.#last === waiter)
      (waitersOf.get(signal) ?? watch(signal)).add(waiter);
  }

  /** Resolves once the task may run, which must then `leave`. */
  enter(most: number, signal: AbortSignal | undefined): Promise<void> {
    return new Promise((start, reject) =>
      this.#add({ most, signal, start, reject, next: undefined }),
    );
  }

  /** Calls `prepare` at once, and the work that it gives once there is room. Waiting takes far less memory than work that has begun. */
  run<T>(
    most: number,
    options: { signal?: AbortSignal },
    prepare: () => () => Promise<T>,
  ): Promise<T> {
    return new Promise((resolve, reject) => {
      const start = this.#starter(prepare(), resolve, reject);
      this.#add({ most, signal: options.signal, start, reject, next: undefined });
    });
  }

  /** A separate method, so that a waiting call's closure holds only these arguments, and the rest can be collected. */
  #starter<T>(
    work: () => Promise<T>,
    resolve: (result: T) => void,
    reject: Waiter["reject"],
  ): () => void {
    return () => {
      let timer: ReturnType<typeof setTimeout> | undefined;
      const leave = (): void => {
        if (timer === undefined) return;
        clearTimeout(timer);
        timer = undefined;
        this.leave();
      };
      timer = setTimeout(leave, LONG_MS);
      work().then(resolve, reject).then(leave);
    };
  }

  leave(): void {
    this.#running--;
    this.#admit();
  }

  #admit(): void {
    for (let waiter = this.#first; waiter; waiter = this.#first) {
      const { most, signal, start } = waiter;
      if (this.#running >= most && !signal?.aborted) return;
      this.#first = waiter.next;
      // A link from an old waiter would keep every later one until a full collection.
      waiter.next = undefined;
      if (signal) waitersOf.get(signal)?.delete(waiter);
      if (signal?.aborted) continue;
      this.#running++;
      start();
    }
  }
}
