// All that differs between Node and a browser.

import type { Endpoint } from "comlink";
import nodeEndpoint from "comlink/dist/esm/node-adapter.mjs";
import { messageOf, RunError } from "./errors.js";

export interface Thread {
  readonly endpoint: Endpoint;
  /** Says whether the thread should keep the process alive. */
  hold(busy: boolean): void;
  terminate(): Promise<unknown>;
}

const node = globalThis.process?.getBuiltinModule === undefined ? undefined : process;

let cores: number | undefined;

export function coreCount(): number {
  cores ??=
    node?.getBuiltinModule("node:os").availableParallelism() ?? navigator.hardwareConcurrency;
  return cores;
}

/**
 * In bytes. A browser does not say, and refuses what it cannot grant. On macOS, and in a cgroup, the
 * system counts its caches as taken, so there only this process's own memory is set against the limit.
 */
export function freeMemory(): number {
  if (!node) return Infinity;
  const { freemem, totalmem } = node.getBuiltinModule("node:os");
  const limit = Math.min(node.constrainedMemory() || Infinity, totalmem());
  return Math.min(
    limit - node.memoryUsage.rss(),
    node.platform === "darwin" ? Infinity : freemem(),
  );
}

/** Of text that has a character for each byte. Node's own decoder saves a short job two milliseconds. */
export function fromLatin1(text: string): Uint8Array<ArrayBuffer> {
  return node ? Buffer.from(text, "latin1") : Uint8Array.from(text, (char) => char.charCodeAt(0));
}

/** Whether the caller's thread may be one that draws a page. */
export const mayBePage = node === undefined;

/** A page can hand memory to a worker only if it is cross-origin isolated, and not always then. */
export function canShareMemory(): boolean {
  return (
    node !== undefined || (globalThis.crossOriginIsolated && "SharedArrayBuffer" in globalThis)
  );
}

/**
 * How many long tasks may run on this thread, and how many may wait for their callers. WebKit has
 * address space for only 15 memories of the largest size.
 */
export const MOST_RUNNING = node ? 16 : 3;
export const MOST_PAUSED = node ? 512 : 4;

/** Keeps a Node process alive until the promise settles. */
export function keepAlive<T>(promise: Promise<T>): Promise<T> {
  const timer = setInterval(() => {}, 2 ** 30);
  return promise.finally(() => clearInterval(timer));
}

/** Resolves once the event loop has run. A timer would idle for a millisecond or more. */
function eventLoopPass(): Promise<unknown> {
  return new Promise((resolve) => {
    if (node) {
      setImmediate(resolve);
      return;
    }
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(undefined);
  });
}

/** Starts a worker from its source. `onDeath` is told why it ended, maybe more than once. */
export function spawn(source: string, onDeath: (cause: string) => void): Thread {
  if (node) {
    const { Worker } = node.getBuiltinModule("node:worker_threads");
    // A worker would inherit flags such as --input-type, which change how its source is read.
    const worker = new Worker(source, { eval: true, execArgv: [] });
    worker.on("error", (error: Error) => onDeath(error.message));
    worker.on("exit", (code) => onDeath(`it exited with code ${code}`));
    // comlink adds a listener for each call under way.
    worker.setMaxListeners(0);
    return {
      endpoint: nodeEndpoint(worker),
      hold: (busy) => (busy ? worker.ref() : worker.unref()),
      terminate: () => worker.terminate(),
    };
  }
  const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  const worker = new Worker(url, { type: "module" });
  worker.onerror = (event) =>
    onDeath(event.message ?? "its script was refused; a page's policy needs worker-src blob:");
  return {
    endpoint: worker,
    hold: () => {},
    terminate: async () => {
      worker.terminate();
      URL.revokeObjectURL(url);
    },
  };
}

/** The way into WebGPU. Node's is an optional package, whose name is hidden from bundlers. */
export async function webGpu(): Promise<GPU> {
  if (globalThis.navigator?.gpu) return navigator.gpu;
  if (!node)
    throw new RunError("This browser has no WebGPU, or the page is not served over HTTPS.");
  const name = "webgpu";
  try {
    const dawn: { create(flags: string[]): GPU } = await import(
      /* @vite-ignore */ /* webpackIgnore: true */ name
    );
    return dawn.create([]);
  } catch (cause) {
    const isMissing = (cause as NodeJS.ErrnoException).code === "ERR_MODULE_NOT_FOUND";
    throw new RunError(
      isMissing
        ? "A search on the GPU needs the package webgpu. Run: npm install webgpu@0.6"
        : `The package webgpu does not load here: ${messageOf(cause)}`,
      { cause },
    );
  }
}

/** Inside a worker: the way to its parent. */
export function parentEndpoint(): Endpoint {
  const port = node?.getBuiltinModule("node:worker_threads").parentPort;
  return port ? nodeEndpoint(port) : (globalThis as Endpoint);
}

const YIELD_MS = 6;
/** When the event loop last ran. Jobs share it, so that a run of short ones also yields. */
let lastYield = performance.now();

export const isYieldDue = (): boolean => performance.now() - lastYield >= YIELD_MS;

/** Lets the event loop run, if it has not lately, and then throws if the signal has aborted. */
export async function yieldToEventLoop(signal?: AbortSignal): Promise<void> {
  if (isYieldDue()) {
    await eventLoopPass();
    lastYield = performance.now();
  }
  signal?.throwIfAborted();
}
