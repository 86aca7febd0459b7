// A task is work that can run on any thread, in short steps. Its request and its items are plain data.

import type { Work } from "../base/work.js";
import type { Engine } from "./driver.js";

/** What a task reports after each short stretch of work. */
export interface Step<Item> {
  /** How far it has come, in the task's own unit. */
  readonly done: number;
  /** What `--explain` prints. */
  readonly notes?: readonly string[];
  /** Part or all of the result. The buffers of its arrays belong to whoever gets it. */
  readonly item?: Item;
}

export interface Task<Request, Item> {
  /** A worker knows it by this. src/worker.ts lists those that a worker may be sent. */
  readonly name: string;
  steps(request: Request, engine: Engine): AsyncGenerator<Step<Item>>;
  /** What its steps count up to. */
  total(request: Request): number;
  /** Whether it would be over before a worker has started. Without this, it may be long. */
  isShort?(request: Request): boolean;
}

/** A worker takes about so long to start. */
export const SHORT_MS = 30;

/** A step for each pause of some work, and then its result. */
export function* stepsOf<Result>(work: Work<Result>): Generator<Step<never>, Result> {
  for (let done = 0; ; ) {
    const next = work.next();
    if (next.done) return next.value;
    done = next.value?.done ?? done;
    yield { done };
  }
}

/** A task whose one item is the result of some work that needs no engine. */
export function taskOf<Request, Item>(
  own: Omit<Task<Request, Item>, "steps">,
  work: (request: Request) => Work<Item>,
): Task<Request, Item> {
  return {
    ...own,
    async *steps(request) {
      yield { done: 0, item: yield* stepsOf(work(request)) };
    },
  };
}
