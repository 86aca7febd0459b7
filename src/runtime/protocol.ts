// What passes between the pool and a worker.

import { type ErrorDetails, InputError, messageOf, RunError, WorkerError } from "../base/errors.js";
import type { Slice } from "../engine/slice.js";
import type { Step } from "../engine/task.js";
import type { Memory } from "../engine/wasm.js";

/** comlink drops an error's class, so errors travel as data. */
export type Reply<T> =
  { readonly result: T } | ({ readonly error: string; readonly message: string } & ErrorDetails);

export interface Advance {
  readonly steps: Step<object>[];
  readonly finished: boolean;
}

export interface WorkerApi {
  /** Comes first. */
  start(module: WebAssembly.Module): Promise<Reply<void>>;
  /** Does one thread's share of a slice, on the memory that came last. */
  help(slice: Slice, rank: number, threads: number, memory?: Memory): Promise<Reply<number>>;
  /** Runs a task for a short while. The first call for an `id` says which. */
  advance(id: number, task?: { name: string; request: unknown }): Promise<Reply<Advance>>;
  abandon(id: number): Promise<Reply<void>>;
}

export async function toReply<T>(work: () => Promise<T>): Promise<Reply<T>> {
  try {
    return { result: await work() };
  } catch (error) {
    const { name = "Error", code, field } = error as Partial<InputError>;
    return { error: name, message: messageOf(error), code, field };
  }
}

export function fromReply<T>(reply: Reply<T>): T {
  if ("result" in reply) return reply.result;
  if (reply.error === "InputError") throw new InputError(reply.message, reply);
  if (reply.error === "RunError") throw new RunError(reply.message, reply);
  throw new WorkerError(`A worker failed: ${reply.error}: ${reply.message}`);
}
