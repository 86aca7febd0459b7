// Decides which threads compute a table's slices, and how long a slice is.

import type { KernelInstance } from "./instance.js";
import { endOf, openSlice, runSlice, type Slice, type SliceEnd } from "./slice.js";

/** Workers that can share this thread's memory. */
export interface Helpers {
  readonly threads: number;
  /** Resolves once that many are running. */
  start(threads: number): Promise<void>;
  /** Runs a slice on up to that many. Resolves to the most time that one lost in waiting, in ms. */
  run(instance: KernelInstance, slice: Slice, threads: number): Promise<number>;
}

/** The caller's event loop runs this often. Short calls also let V8 swap in optimised code. */
const OWN_SLICE_MS = 8;
/** Workers that wake for a slice often share one core for their first 15 ms, so slices are long. */
const HELPED_SLICE_MS = 250;
/** A worker takes some 50 ms to start, so a job moves to workers only with this much left. */
const WORTH_HELP_MS = 250;
/** Until then the rate is that of unoptimised code, and a period may be about to show. */
const TRIAL_MS = 20;
/** Threads that take turns on too few cores are slower than one. After that, try again so soon. */
const CROWDED_MS = 2000;
/** Until helpers have been quicker than one thread, their slices are this short. */
const TRIED_SLICE_MS = 60;
/** If they are not, one thread goes on for so long, and twice as long each next time. */
const FIRST_ALONE_MS = 300;
/** The time of a shorter slice is mostly that of its messages. */
const LEAST_TELLING_MS = 2;

/** Whoever computes a table's slices. No choice that it makes changes a value. */
export interface SliceScheduler {
  /** How many threads the next slice may have, of the `useful` ones. */
  threadsFor(useful: number, heapsLeft: number): number;
  /** How long the next slice may run. */
  readonly sliceMs: number;
  run(instance: KernelInstance, slice: Slice, threads: number): Promise<SliceEnd>;
}

/** Goes by the clock: it starts on this thread, and moves to helpers once the job proves long. */
export class TimedScheduler implements SliceScheduler {
  readonly #helpers: Helpers | undefined;
  /** How many helpers have been asked for, and how many are running. */
  #asked = 0;
  #running = 0;
  #failure: { cause: unknown } | undefined;
  #computedMs = 0;
  #heapsPerMs = 0;
  #crowdedSlices = 0;
  #crowded = { threads: Infinity, until: 0 };
  /** The work that one thread last did in a millisecond. */
  #aloneRate = 0;
  #aloneMs = FIRST_ALONE_MS;
  #isHelpQuicker = true;

  constructor(helpers?: Helpers) {
    this.#helpers = helpers;
  }

  /** Helpers start while this thread goes on. */
  threadsFor(useful: number, heapsLeft: number): number {
    if (this.#failure) throw this.#failure.cause;
    const wanted = Math.min(useful, this.#helpers?.threads ?? 0);
    if (
      wanted > this.#asked &&
      this.#computedMs > TRIAL_MS &&
      heapsLeft > this.#heapsPerMs * WORTH_HELP_MS
    ) {
      this.#asked = wanted;
      this.#helpers?.start(wanted).then(
        () => {
          this.#running = Math.max(this.#running, wanted);
        },
        (cause: unknown) => {
          this.#failure = { cause };
        },
      );
    }
    return Math.max(1, Math.min(wanted, this.#running));
  }

  get sliceMs(): number {
    if (this.#running === 0) return OWN_SLICE_MS;
    return this.#isHelpQuicker || this.#running === 1 ? HELPED_SLICE_MS : TRIED_SLICE_MS;
  }

  #compare(rate: number, threads: number): void {
    if (threads === 1) {
      this.#aloneRate = (this.#aloneRate + rate) / 2;
      this.#isHelpQuicker = false;
      return;
    }
    this.#isHelpQuicker = rate > this.#aloneRate;
    if (!this.#isHelpQuicker)
      this.#crowded = { threads: 1, until: performance.now() + this.#aloneMs };
    this.#aloneMs = this.#isHelpQuicker ? FIRST_ALONE_MS : 2 * this.#aloneMs;
  }

  async run(instance: KernelInstance, slice: Slice, threads: number): Promise<SliceEnd> {
    const started = performance.now();
    const allowed = Math.min(
      threads,
      started < this.#crowded.until ? this.#crowded.threads : Infinity,
    );
    openSlice(instance, slice);
    const lost =
      this.#helpers && this.#running > 0
        ? await this.#helpers.run(instance, slice, allowed)
        : runSlice(instance, slice, 0, 1);
    // A browser's clock may tick only ten times a millisecond.
    const elapsed = Math.max(performance.now() - started, 0.05);
    this.#crowdedSlices = lost > elapsed / 2 ? this.#crowdedSlices + 1 : 0;
    if (this.#crowdedSlices > 1) {
      this.#crowded = { threads: Math.ceil(allowed / 2), until: performance.now() + CROWDED_MS };
    }
    const end = endOf(instance, slice);
    this.#computedMs += elapsed;
    if (!end.blocked) this.#heapsPerMs = (end.reached - slice.from) / elapsed;
    if (slice.weight && elapsed > LEAST_TELLING_MS)
      this.#compare((slice.weight * (end.reached - slice.from)) / elapsed, allowed);
    return end;
  }
}
