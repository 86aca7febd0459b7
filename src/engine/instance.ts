// An instance of the kernels on a memory of its own.

import { RunError } from "../base/errors.js";
import type { Exports } from "../generated/bindings.js";
import { SETTINGS, SETTINGS_BYTES, STRUCTS } from "../generated/layout.js";
import { type Fields, Struct, type StructName } from "./struct.js";
import type { CompiledModule, Memory } from "./wasm.js";

type NameBefore<Export> = Export extends `${infer Name}Finish` ? Name : never;
export type KernelName = NameBefore<keyof Exports>;

export interface KernelInstance {
  readonly memory: Memory;
  /** What assembly/index.ts exports. Results are i32s, so an address or a heap needs `>>> 0`. */
  readonly exports: Exports;
  /** The most that was asked for when the memory was made. */
  readonly mostPages?: number;
}

export const FIRST_FREE_BYTE = roundUp(SETTINGS + SETTINGS_BYTES, 128);

const PAGE_BYTES = 65536;
/** Pages cost nothing until they are touched, while growing costs a short job a millisecond or more. */
const FIRST_PAGES = 256;
/**
 * A shared memory reserves its maximum at once. WebKit takes that from one region for all of a
 * page's buffers (bmalloc's Gigacage.h), which on iOS has been as small as 2 GiB. So a job that is
 * known to be small asks for little, and a refused memory is asked for again, smaller.
 */
const MAXIMA = [65536, 16384, 4096, 1024];
const SMALL_PAGES = 4096;
/** On one thread, a job that keeps only so many heaps is small. */
export const SMALL_HEAPS = 2 ** 22;
const IDLE_MS = 2000;

/** Each memory reserves 10 GiB of address space and never shrinks, so jobs hand theirs on. */
const idle = new Map<KernelInstance, ReturnType<typeof setTimeout>>();

export function roundUp(amount: number, unit: number): number {
  return Math.ceil(amount / unit) * unit;
}

export function roundDown(amount: number, unit: number): number {
  return Math.floor(amount / unit) * unit;
}

/** Calls `action` later, without keeping a Node process alive until then. */
export function whenStillIdle(action: () => void): ReturnType<typeof setTimeout> {
  const timer = setTimeout(action, IDLE_MS);
  timer.unref?.();
  return timer;
}

export function attachInstance(module: CompiledModule, memory: Memory): KernelInstance {
  const { exports } = new WebAssembly.Instance(module, { env: { memory } });
  return { memory, exports: exports as unknown as Exports };
}

function createMemory(mostPages: number): Memory {
  let cause: unknown;
  for (const maximum of MAXIMA.filter((pages) => pages <= mostPages)) {
    try {
      return new WebAssembly.Memory({ initial: FIRST_PAGES, maximum, shared: true });
    } catch (error) {
      cause = error;
    }
  }
  throw new RunError(
    "WebAssembly could not reserve its address space. Under a limit such as ulimit -v, set NODE_OPTIONS=--disable-wasm-trap-handler.",
    { cause },
  );
}

/** An instance for one job, which if it `isSmall` needs under 256 MiB. Its memory holds whatever the last job left there. */
export function acquireInstance(module: CompiledModule, isSmall = false): KernelInstance {
  const mostPages = isSmall ? SMALL_PAGES : MAXIMA[0];
  const spare = [...idle.keys()].find((instance) => instance.mostPages === mostPages);
  if (spare === undefined) return { ...attachInstance(module, createMemory(mostPages)), mostPages };
  clearTimeout(idle.get(spare));
  idle.delete(spare);
  return spare;
}

export function releaseInstance(instance: KernelInstance): void {
  idle.set(
    instance,
    whenStillIdle(() => idle.delete(instance)),
  );
}

/** Grows the memory to at least `bytes`. Views made before this may then be too short. */
export function reserve({ memory }: KernelInstance, bytes: number): void {
  const pages = Math.ceil(bytes / PAGE_BYTES) - memory.buffer.byteLength / PAGE_BYTES;
  try {
    if (pages > 0) memory.grow(pages);
  } catch (cause) {
    throw new RunError(
      `This job needs ${Math.ceil(bytes / 2 ** 20)} MiB of WebAssembly memory, which was refused.`,
      { cause },
    );
  }
}

/** Hands out an instance's memory in order. The memory is shared, so growing leaves views valid. */
export class Arena {
  readonly #instance: KernelInstance;
  #next: number;

  constructor(instance: KernelInstance, start = FIRST_FREE_BYTE) {
    this.#instance = instance;
    this.#next = start;
  }

  /** The address of so many bytes, which hold whatever was left there. */
  take(bytes: number): number {
    const address = roundUp(this.#next, 128);
    this.#next = address + bytes;
    reserve(this.#instance, this.#next + 128);
    return address;
  }

  words(count: number): Uint32Array {
    const address = this.take(4 * count);
    return new Uint32Array(this.#instance.memory.buffer, address, count);
  }

  floats(count: number): Float64Array {
    const address = this.take(8 * count);
    return new Float64Array(this.#instance.memory.buffer, address, count);
  }

  /** A struct, with every field given, and room for `bytes` from its start. */
  struct<Name extends StructName>(
    name: Name,
    fields: Fields<Name>,
    bytes: number = STRUCTS[name].bytes,
  ): Struct<Name> {
    const address = this.take(bytes);
    return new Struct(name, this.#instance.memory, address).set(fields);
  }

  /** The address of some structs, side by side. */
  structs<Name extends StructName>(name: Name, list: readonly Fields<Name>[]): number {
    const { bytes } = STRUCTS[name];
    const address = this.take(bytes * list.length);
    for (const [index, fields] of list.entries())
      new Struct(name, this.#instance.memory, address + bytes * index).set(fields);
    return address;
  }

  /** The address of a copy of the numbers, as u32s. */
  put(numbers: ArrayLike<number>): number {
    const words = this.words(numbers.length);
    words.set(numbers);
    return words.byteOffset;
  }
}

/** Lends an instance to a generator, for as long as it runs. */
export async function* withInstance<T, Result = void>(
  module: CompiledModule,
  work: (instance: KernelInstance) => AsyncIterable<T, Result> | Iterable<T, Result>,
  isSmall = false,
): AsyncGenerator<T, Result> {
  const instance = acquireInstance(module, isSmall);
  try {
    return yield* work(instance);
  } finally {
    releaseInstance(instance);
  }
}
