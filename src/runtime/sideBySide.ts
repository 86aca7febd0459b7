// Runs many jobs side by side, and hands their results on.

import { keepAlive } from "../base/platform.js";

export interface Throttle {
  /** Whether another job may start. Those that have started are `untaken` until their results are. */
  hasRoom(jobs: { readonly running: number; readonly untaken: number }): boolean;
  /** Hands the results on as they come, and not in the order of their items. */
  readonly anyOrder?: boolean;
  readonly signal: AbortSignal | undefined;
  /** Set by `sideBySide`, to be called when more jobs may run. */
  wake?(): void;
}

/** A job that fails does so in its turn, after every result before it. */
export async function* sideBySide<Item, Result>(
  items: Iterable<Item>,
  run: (item: Item, signal: AbortSignal) => Promise<Result>,
  throttle: Throttle,
): AsyncGenerator<Result, void> {
  const stop = new AbortController();
  const signal = throttle.signal ? AbortSignal.any([throttle.signal, stop.signal]) : stop.signal;
  const source = items[Symbol.iterator]();
  const turns: Promise<Result>[] = [];
  const openTurns: ((job: Promise<Result>) => void)[] = [];
  let running = 0;
  let ended = false;

  function start(): void {
    while (!ended && !signal.aborted && throttle.hasRoom({ running, untaken: turns.length })) {
      let job: Promise<Result>;
      try {
        const next = source.next();
        ended = Boolean(next.done);
        if (next.done) return;
        job = run(next.value, signal);
      } catch (error) {
        job = Promise.reject(error);
      }
      running++;
      const turn = throttle.anyOrder ? new Promise<Result>((fill) => openTurns.push(fill)) : job;
      turns.push(turn);
      // A failure is thrown when its turn is awaited.
      turn.catch(() => {});
      job
        .catch(() => {
          ended = true;
        })
        .then(() => {
          running--;
          openTurns.shift()?.(job);
          start();
        });
    }
  }

  throttle.wake = start;
  try {
    for (start(); turns.length > 0; start()) {
      const result = await keepAlive(turns[0]);
      turns.shift();
      yield result;
    }
    signal.throwIfAborted();
  } finally {
    stop.abort();
    await keepAlive(Promise.allSettled(turns));
    source.return?.();
  }
}
