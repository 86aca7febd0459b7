// All work that runs on the page. A job holds its input and its result, whole or not, and is listed while it runs.

import { batch, signal } from "@preact/signals";
import type { InputError, Progress } from "grundy-wasm";
import type { Fields } from "./link.js";

export interface Work<Result> {
  /** For a call of the library. */
  readonly options: {
    readonly signal: AbortSignal;
    onProgress(progress: Progress): void;
    onNotice(notice: string): void;
  };
  /** Shows a result that is not yet whole. */
  show(result: Result): void;
}

export interface Task<Result> {
  /** What the list of running work calls it. */
  readonly name: string;
  compute(input: Fields, work: Work<Result>): Promise<Result>;
  /** The control that answers for a field of the library's, or for none. */
  controlOf?(field: string | undefined, input: Fields): string | undefined;
  /** What to do about an error with one of these codes. */
  readonly cures?: Partial<Record<InputError["code"], string>>;
}

/** An error or a note. One with no control shows in the status line. */
export interface Fault {
  readonly control?: string;
  readonly message: string;
}

export const running = signal<readonly Job<unknown>[]>([]);

export class Job<Result> {
  readonly input: Fields;
  readonly phase = signal<"running" | "done" | "cancelled" | "failed">("running");
  readonly progress = signal<Progress | undefined>(undefined);
  readonly result = signal<Result | undefined>(undefined);
  readonly fault = signal<Fault | undefined>(undefined);
  readonly notes = signal<readonly string[]>([]);
  /** How many status lines show it now. */
  readonly watchers = signal(0);
  readonly #task: Task<Result>;
  #stop = new AbortController();

  constructor(task: Task<Result>, input: Fields) {
    this.#task = task;
    this.input = input;
    this.#runSoon();
  }

  get name(): string {
    return this.#task.name;
  }

  /** A job is made while a view is drawn, which is no time to change signals. A turn of its own also keeps each short. */
  #runSoon(): void {
    const stop = this.#stop.signal;
    setTimeout(() => this.#run(stop));
  }

  #workOf(stop: AbortSignal): Work<Result> {
    return {
      options: {
        signal: stop,
        onProgress: (progress) => {
          if (!stop.aborted) this.progress.value = progress;
        },
        onNotice: (message) => {
          if (stop.aborted || this.notes.value.includes(message)) return;
          this.notes.value = [...this.notes.value, message];
        },
      },
      show: (result) => {
        stop.throwIfAborted();
        this.result.value = result;
      },
    };
  }

  async #run(stop: AbortSignal): Promise<void> {
    if (stop.aborted) return;
    batch(() => {
      this.phase.value = "running";
      this.progress.value = undefined;
      this.fault.value = undefined;
      this.notes.value = [];
      running.value = [...running.value.filter((job) => job !== this), this];
    });
    const work = this.#workOf(stop);
    try {
      work.show(await this.#task.compute(this.input, work));
      this.#end("done");
    } catch (error) {
      if (stop.aborted) return;
      const { message, code, field, name } = error as InputError;
      const { controlOf, cures } = this.#task;
      const isInput = name === "InputError" || field !== undefined;
      if (name === "InputError") this.result.value = undefined;
      this.fault.value = {
        control: isInput ? controlOf?.(field, this.input) : undefined,
        message: `${message} ${cures?.[code] ?? ""}`.trim(),
      };
      this.#end("failed");
    }
  }

  #end(phase: "done" | "cancelled" | "failed"): void {
    batch(() => {
      this.phase.value = phase;
      running.value = running.value.filter((job) => job !== this);
    });
  }

  get isUnfinished(): boolean {
    return this.#stop.signal.aborted || this.phase.peek() === "failed";
  }

  /** What it has shown stays. */
  cancel(): void {
    const stop = this.#stop;
    if (this.phase.peek() !== "running" && !stop.signal.aborted) return;
    stop.abort();
    queueMicrotask(() => this.#stop === stop && this.#end("cancelled"));
  }

  startAgain(): void {
    this.#stop.abort();
    this.#stop = new AbortController();
    this.#runSoon();
  }
}

export function cancelAll(except?: Job<unknown>): void {
  for (const job of running.peek()) if (job !== except) job.cancel();
}

/** The latest jobs of one task, so that going back to an input shows its result again. One runs at a time. */
export class Jobs<Result> {
  readonly #jobs = new Map<string, Job<Result>>();
  readonly #task: Task<Result>;
  readonly #kept: number;
  #latest: Job<Result> | undefined;

  constructor(task: Task<Result>, kept: number) {
    this.#task = task;
    this.#kept = kept;
  }

  /** The job for this input. It is started if there is none, or if it was left with nothing to show. */
  of(input: Fields): Job<Result> {
    const jobs = this.#jobs;
    const key = JSON.stringify(input);
    const job = jobs.get(key) ?? new Job(this.#task, input);
    if (job === this.#latest) return job;
    this.#latest?.cancel();
    this.#latest = job;
    if (job.isUnfinished && job.result.peek() === undefined) job.startAgain();
    jobs.delete(key);
    jobs.set(key, job);
    for (const oldest of jobs.keys()) if (jobs.size > this.#kept) jobs.delete(oldest);
    return job;
  }

  /** For an input that the reader has asked for anew. */
  retry(input: Fields): void {
    const job = this.#jobs.get(JSON.stringify(input));
    if (job?.isUnfinished) job.startAgain();
  }
}

export const pause = (milliseconds: number): Promise<void> =>
  new Promise((resolve) => setTimeout(resolve, milliseconds));

const TURN_MS = 12;

/** Calls `work` on each stretch of a long loop, and lets the page draw in between. */
export async function inStretches(
  count: number,
  size: number,
  work: (from: number, to: number) => void,
  stop?: AbortSignal,
): Promise<void> {
  let due = performance.now() + TURN_MS;
  for (let from = 0; from < count; from += size) {
    if (performance.now() > due) {
      await pause(0);
      due = performance.now() + TURN_MS;
    }
    stop?.throwIfAborted();
    work(from, Math.min(from + size, count));
  }
}
