// A slice: some blocks of a table, computed without a pause by one thread or several.
//
// Thread r takes blocks r, r + threads, ... It gathers a block while others are still at the ones
// before, waits its turn, and finishes it. assembly/job.ts has the kernels' side of this.

import { KERNEL_SETUP, SETTINGS, SETTINGS_BYTES, TURN } from "../generated/layout.js";
import type { KernelInstance, KernelName } from "./instance.js";
import { type Fields, Struct, type StructName } from "./struct.js";

/** A kernel as it lies in memory. */
export interface Layout {
  readonly kernel: KernelName;
  readonly block: number;
  readonly setup: Fields<"KernelSetup">;
  readonly settings?: Settings;
}

/** A struct of the kernel's own. A field that is left out is 0. */
export type Settings = {
  [Name in StructName]: { readonly struct: Name; readonly fields: Partial<Fields<Name>> };
}[StructName];

/** `from` and `to` count from the table's first cell, and `from` is a multiple of the block. */
export interface Slice extends Layout {
  readonly from: number;
  readonly to: number;
  /** Whether the kernel must first build what it keeps beside the table. */
  readonly prepare: boolean;
  /** The slice ends early once it has run this long, since a table's pace can change at any heap. */
  readonly milliseconds: number;
  /** Of a board, whose cells cost about the same throughout: how many each block has. Its threads are then timed against one. */
  readonly weight?: number;
}

export interface SliceEnd {
  /** The first heap that was not finished. */
  readonly reached: number;
  /** Whether that is because the kernel met its limit. */
  readonly blocked: boolean;
}

/** The turn counts finished blocks, until the slice stops early. */
const STOPPED = -1;
/** The turn before block 0, in which the first thread prepares the kernel. */
const PREPARING = -2;
/** Waking a thread takes as long as several blocks, so a waiting one spins for this long first. */
const SPIN_MS = 0.3;

/** A look at the clock costs a quarter of the quickest block. */
const BLOCKS_PER_LOOK = 4;

/** The turn, and then the fields of `SliceEnd`. */
function turnOf({ memory }: KernelInstance): Int32Array {
  return new Int32Array(memory.buffer, TURN, 3);
}

export function openSlice(
  instance: KernelInstance,
  { to, prepare, setup, settings }: Pick<Slice, "to" | "prepare" | "setup" | "settings">,
): void {
  const { memory } = instance;
  new Uint8Array(memory.buffer, SETTINGS, SETTINGS_BYTES).fill(0);
  if (settings) new Struct(settings.struct, memory, SETTINGS).set(settings.fields);
  new Struct("KernelSetup", memory, KERNEL_SETUP).set(setup);
  turnOf(instance).set([prepare ? PREPARING : 0, to, 0]);
}

/** How the slice ended, once all its threads have returned. A block may run past the slice's end. */
export function endOf(instance: KernelInstance, { to }: Slice): SliceEnd {
  const [, stoppedAt, blocked] = turnOf(instance);
  const reached = Math.min(stoppedAt >>> 0, to);
  return { reached, blocked: blocked === 1 && reached < to };
}

/** Ends the slice for every thread, at its next block. */
export function stopSlice(instance: KernelInstance): void {
  const turn = turnOf(instance);
  Atomics.store(turn, 0, STOPPED);
  Atomics.notify(turn, 0);
}

/** Does nothing to a slice that has been stopped meanwhile. */
function passTurn(turn: Int32Array, from: number, to: number): void {
  Atomics.compareExchange(turn, 0, from, to);
  Atomics.notify(turn, 0);
}

/** Returns once the turn is `index` or the slice has stopped, with how long it slept. */
function awaitTurn(turn: Int32Array, index: number): number {
  let since = 0;
  for (let spins = 1, slept = false; ; spins++) {
    const now = Atomics.load(turn, 0);
    if (now === index || now === STOPPED) return slept ? performance.now() - since : 0;
    if (spins === 256) since = performance.now();
    if (slept || (spins % 256 === 0 && performance.now() - since > SPIN_MS)) {
      Atomics.wait(turn, 0, now);
      slept = true;
    }
  }
}

/** Does one thread's share. Returns the milliseconds that it lost in long waits for others. */
export function runSlice(
  instance: KernelInstance,
  slice: Slice,
  rank: number,
  threads: number,
): number {
  const { kernel, block, from, to } = slice;
  const gather = instance.exports[`${kernel}Gather`];
  const finish = instance.exports[`${kernel}Finish`];
  const turn = turnOf(instance);
  instance.exports.configure(rank);
  if (slice.prepare && rank === 0) {
    const preparers: Partial<Record<`${KernelName}Prepare`, (start: number) => void>> =
      instance.exports;
    preparers[`${kernel}Prepare`]?.(from);
    passTurn(turn, PREPARING, 0);
  }
  if (rank > 0) Atomics.wait(turn, 0, PREPARING);
  if (Atomics.load(turn, 0) === STOPPED) return 0;
  const deadline = performance.now() + slice.milliseconds;
  let lost = 0;
  for (let index = rank; from + index * block < to; index += threads) {
    const start = from + index * block;
    const known = Math.max(0, start - (threads - 1) * block);
    gather(start, known);
    if (threads > 1) {
      const waited = awaitTurn(turn, index);
      // The first wait is for the other threads to get their message.
      if (index > rank) lost += waited;
      if (Atomics.load(turn, 0) === STOPPED) break;
    }
    const reached = finish(start, known) >>> 0;
    const blocked = reached < start + block;
    if (blocked || (index % BLOCKS_PER_LOOK === 0 && performance.now() > deadline)) {
      turn.set([reached, Number(blocked)], 1);
      stopSlice(instance);
      break;
    }
    if (threads > 1) passTurn(turn, index, index + 1);
  }
  return lost;
}
