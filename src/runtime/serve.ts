// What runs in a worker.

import { expose, transfer } from "comlink";
import { parentEndpoint } from "../base/platform.js";
import { attachInstance, type KernelInstance } from "../engine/instance.js";
import { runSlice } from "../engine/slice.js";
import type { Step, Task } from "../engine/task.js";
import { type Advance, toReply, type WorkerApi } from "./protocol.js";

/** A task reports this often, which is also when it can be cancelled. */
const REPORT_MS = 40;
/** It also reports once its items are this large, and then waits to be asked for more. */
const REPORT_BYTES = 2 ** 20;

let module: WebAssembly.Module;
let instance: KernelInstance;
const known = new Map<string, Task<never, object>>();
const tasks = new Map<number, AsyncGenerator<Step<object>>>();

async function advance(id: number, buffers: ArrayBuffer[]): Promise<Advance> {
  const task = tasks.get(id);
  const steps: Step<object>[] = [];
  const deadline = performance.now() + REPORT_MS;
  for (let bytes = 0; bytes < REPORT_BYTES && performance.now() < deadline; ) {
    const next = await task?.next();
    if (next === undefined || next.done) {
      tasks.delete(id);
      return { steps, finished: true };
    }
    const step = next.value;
    const last = steps.at(-1);
    if (last && !last.item && !last.notes?.length) steps.pop();
    steps.push(step);
    for (const field of Object.values(step.item ?? {})) {
      if (!ArrayBuffer.isView(field)) continue;
      buffers.push(field.buffer as ArrayBuffer);
      bytes += field.byteLength;
    }
  }
  return { steps, finished: false };
}

const api: WorkerApi = {
  start: (compiled) =>
    toReply(async () => {
      module = compiled;
    }),
  help: (slice, rank, threads, memory) =>
    toReply(async () => {
      if (memory) instance = attachInstance(module, memory);
      // This thread learns that another has grown the memory only when it asks.
      instance.memory.grow(0);
      return runSlice(instance, slice, rank, threads);
    }),
  async advance(id, task) {
    const buffers: ArrayBuffer[] = [];
    const reply = await toReply(() => {
      const steps = task && known.get(task.name)?.steps(task.request as never, { module });
      if (steps) tasks.set(id, steps);
      return advance(id, buffers);
    });
    // Only the outermost value can be marked for transfer.
    return transfer(reply, buffers);
  },
  abandon: (id) =>
    toReply(async () => {
      await tasks.get(id)?.return(undefined);
      tasks.delete(id);
    }),
};

export function serve(all: readonly Task<never, object>[]): void {
  for (const task of all) known.set(task.name, task);
  expose(api, parentEndpoint());
}
