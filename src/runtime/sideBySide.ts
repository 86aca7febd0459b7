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

/** A job that fails does so in its place, after every result before it. */
export async function* sideBySide<Item, Result>(
  items: Iterable<Item>,
  run: (item: Item, signal: AbortSignal) => Promise<Result>,
  throttle: Throttle,
): AsyncGenerator<Result, void> {
  const stop = new AbortController();
  const signal = throttle.signal ? AbortSignal.any([throttle.signal, stop.signal]) : stop.signal;
  const source = items[Symbol.iterator]();
  const places: Promise<Result>[] = [];
  const openPlaces: ((job: Promise<Result>) => void)[] = [];
  let running = 0;
  let ended = false;

  function start(): void {
    while (!ended && !signal.aborted && throttle.hasRoom({ running, untaken: places.length })) {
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
      const place = throttle.anyOrder ? new Promise<Result>((fill) => openPlaces.push(fill)) : job;
      places.push(place);
      // A failure is thrown when its place is awaited.
      place.catch(() => {});
      job
        .catch(() => {
          ended = true;
        })
        .then(() => {
          running--;
          openPlaces.shift()?.(job);
          start();
        });
    }
  }

  throttle.wake = start;
  try {
    for (start(); places.length > 0; start()) {
      const result = await keepAlive(places[0]);
      places.shift();
      yield result;
    }
    signal.throwIfAborted();
  } finally {
    stop.abort();
    await keepAlive(Promise.allSettled(places));
    source.return?.();
  }
}
