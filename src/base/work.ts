// Work that pauses often, and the one way to run it: with progress, and so that it can be cancelled.

import { isYieldDue, yieldToEventLoop } from "./platform.js";

export interface Progress {
  readonly done: number;
  /** Infinity if it is not known. */
  readonly total: number;
}

/** It pauses every few milliseconds, and may then say how far it has come. */
export type Work<Result = void> = Generator<Progress | undefined, Result>;

/** Whoever waits for some work. */
export interface Watcher {
  /** Cancels the call, which then rejects with the signal's reason. */
  readonly signal?: AbortSignal;
  /** Called several times a second, and at the end. */
  readonly onProgress?: (progress: Progress) => void;
}

const PROGRESS_MS = 50;
/** Work that has come no further says so this often, to show that it goes on. */
const REPEAT_MS = 400;

/** Reports progress at once, then at intervals, and on reaching the total. */
export function progressReporter({ onProgress }: Watcher, total: number): (done: number) => void {
  let last = { at: -Infinity, done: -1 };
  return (done) => {
    const at = performance.now();
    const wait = done > last.done ? PROGRESS_MS : REPEAT_MS;
    const isEnd = done >= total && done > last.done;
    if (!isEnd && at - last.at < wait) return;
    last = { at, done: Math.max(done, last.done) };
    onProgress?.({ done: last.done, total });
  };
}

/** Runs work to its end, and lets the event loop run. Long work that does not say how far it has come counts its pauses. */
export async function runWork<Result>(work: Work<Result>, watcher: Watcher): Promise<Result> {
  let due = performance.now() + REPEAT_MS;
  let progress: Progress | undefined;
  for (let pauses = 1; ; pauses++) {
    const next = work.next();
    if (next.done) return next.value;
    progress = next.value ?? progress;
    if (!isYieldDue()) continue;
    await yieldToEventLoop(watcher.signal);
    if (performance.now() < due) continue;
    due = performance.now() + 2 * PROGRESS_MS;
    watcher.onProgress?.(progress ?? { done: pauses, total: Infinity });
  }
}

/** Runs work to its end with no pause, for a caller that cannot wait. */
export function finishWork<Result>(work: Work<Result>): Result {
  for (;;) {
    const next = work.next();
    if (next.done) return next.value;
  }
}

/** Some other generator as work, which says the same at each of its pauses. */
export function* asWork<Result>(
  steps: Iterator<unknown, Result>,
  progress?: Progress,
): Work<Result> {
  for (let next = steps.next(); ; next = steps.next()) {
    if (next.done) return next.value;
    yield progress;
  }
}

export function secondsSince(started: number): number {
  return Math.round(1000 * (performance.now() - started)) / 1e6;
}
