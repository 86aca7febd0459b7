// Drives assembly/product.ts over a sum: the order of its rows, its memory and its slices.

import { InputError } from "../base/errors.js";
import type { Engine } from "../engine/driver.js";
import { Arena, type KernelInstance, roundUp, withInstance } from "../engine/instance.js";
import { type SliceScheduler, TimedScheduler } from "../engine/scheduler.js";
import type { Step, Task } from "../engine/task.js";
import { PRODUCT_STAMP_BYTES, STRUCTS } from "../generated/layout.js";
import { Comparison, type Mismatch } from "./comparison.js";
import type { Stage } from "./stages.js";

export interface Walked {
  readonly positions: number;
  readonly mismatches: number;
  /** The first ten that were met. */
  readonly examples: Mismatch[];
}

const MOST_RING_BYTES = 2 ** 30;
/** A block and a slice have about so many positions. */
const BLOCK_POSITIONS = 2 ** 14;
const SLICE_POSITIONS = 2 ** 22;
const MOST_THREADS = 4;

/** The longest play from each position; the most that a move shortens it; and the most options. */
function lengthsOf({ starts, options }: Stage): {
  lengths: Uint32Array;
  drop: number;
  most: number;
} {
  const lengths = new Uint32Array(starts.length - 1);
  let drop = 0;
  let most = 0;
  for (let position = 0; position < lengths.length; position++) {
    let shortest = Infinity;
    for (let at = starts[position]; at < starts[position + 1]; at++) {
      lengths[position] = Math.max(lengths[position], lengths[options[at]] + 1);
      shortest = Math.min(shortest, lengths[options[at]]);
    }
    drop = Math.max(drop, lengths[position] - shortest);
    most = Math.max(most, starts[position + 1] - starts[position]);
  }
  return { lengths, drop, most };
}

/** For each row, one number from each of the other components, joined. */
function perRow(columns: Uint32Array[], join: (a: number, b: number) => number): Uint32Array {
  return columns.reduce((earlier, column) => {
    const joined = new Uint32Array(earlier.length * column.length);
    for (let row = 0, position = 0; position < column.length; position++)
      for (let index = 0; index < earlier.length; index++)
        joined[row++] = join(earlier[index], column[position]);
    return joined;
  }, Uint32Array.of(0));
}

/** The rows by length, their groups as the kernel takes them, and how many rows back an option can lie. */
function rank(
  lengths: Uint32Array,
  drop: number,
): { rows: Uint32Array; groups: number[]; rowsBack: number } {
  const firsts = new Uint32Array(lengths.reduce((a, b) => Math.max(a, b)) + 2);
  for (const length of lengths) firsts[length + 1]++;
  const groups: number[] = [];
  let rowsBack = 0;
  for (let length = 0; length + 1 < firsts.length; length++) {
    firsts[length + 1] += firsts[length];
    for (
      let first = firsts[length], earliest = groups.length / 2;
      first < firsts[length + 1];
      first += 8
    )
      groups.push(first, earliest);
    rowsBack = Math.max(rowsBack, firsts[length + 1] - firsts[Math.max(length - drop, 0)]);
  }
  const rows = new Uint32Array(lengths.length);
  for (let row = 0; row < rows.length; row++) rows[firsts[lengths[row]]++] = row;
  return { rows, groups: [...groups, rows.length, 0], rowsBack };
}

async function* walkOn(
  stages: readonly Stage[],
  instance: KernelInstance,
  scheduler: SliceScheduler,
): AsyncGenerator<Step<Walked>> {
  const first = stages.reduce((a, b) => (b.values.length > a.values.length ? b : a));
  const others = stages.toSpliced(stages.indexOf(first), 1);
  const measures = others.map(lengthsOf);
  const drop = Math.max(0, ...measures.map((measure) => measure.drop));
  const { rows, groups, rowsBack } = rank(
    perRow(
      measures.map(({ lengths }) => lengths),
      (a, b) => a + b,
    ),
    drop,
  );
  const nimSums = perRow(
    others.map(({ values }) => values),
    (a, b) => a ^ b,
  );
  const oneHot = stages.every(({ values }) => values.every((value) => value < 16));

  const length = first.values.length;
  const groupCount = groups.length / 2 - 1;
  const rowBytes = roundUp(2 * length, 64);
  const block = Math.ceil(BLOCK_POSITIONS / (8 * length) / (oneHot ? 1 : 8));
  const sliceGroups = roundUp(SLICE_POSITIONS / (8 * length), block);
  const slots = Math.min(rowsBack + 8 * sliceGroups, rows.length);
  if (slots * rowBytes > MOST_RING_BYTES)
    throw new InputError(
      "This sum is too big to walk: over 2^29 of its positions must be in memory at once.",
    );
  const mostOptions = measures.reduce((sum, { most }) => sum + most, 0);
  const scratchBytes =
    PRODUCT_STAMP_BYTES + roundUp(4 * mostOptions, 128) + (oneHot ? 16 * rowBytes : 0);
  const threadsAtMost = rows.length > 4 * groupCount ? MOST_THREADS : 1;

  const arena = new Arena(instance);
  const laidOut = arena.structs(
    "Stage",
    [first, ...others].map(({ values, starts, options }) => ({
      count: values.length,
      starts: arena.put(starts),
      options: arena.put(options),
    })),
  );
  const ring = arena.take(slots * rowBytes);
  const places = arena.words(rows.length);
  for (let index = 0; index < rows.length; index++)
    places[rows[index]] = ring + (index % slots) * rowBytes;
  const product = arena.struct("Product", {
    stages: laidOut,
    stagesEnd: laidOut + STRUCTS.Stage.bytes * stages.length,
    rows: arena.put(rows),
    places: places.byteOffset,
    groups: arena.put(groups),
    groupCount,
    block,
    rowBytes,
    oneHot: Number(oneHot),
    mostOptions,
  });
  const scratch = arena.take(threadsAtMost * scratchBytes);
  for (let thread = 0; !oneHot && thread < threadsAtMost; thread++)
    new Uint8Array(
      instance.memory.buffer,
      scratch + thread * scratchBytes,
      PRODUCT_STAMP_BYTES,
    ).fill(0);

  const comparison = new Comparison(stages, first, oneHot, instance);
  for (let from = 0; from < groupCount; ) {
    const to = Math.min(from + Math.min(from + block, sliceGroups), groupCount);
    const slice = {
      kernel: "product",
      block,
      setup: { shared: product.address, scratch, scratchBytes },
      from,
      to,
      prepare: false,
    } as const;
    const threads = scheduler.threadsFor(threadsAtMost, groupCount - from);
    const { reached } = await scheduler.run(
      instance,
      { ...slice, milliseconds: scheduler.sliceMs },
      threads,
    );
    for (let index = groups[2 * from]; index < groups[2 * reached]; index++)
      comparison.check(rows[index], places[rows[index]], nimSums[rows[index]]);
    from = reached;
    yield { done: groups[2 * from] * length };
  }
  const positions = rows.length * length;
  const { mismatches, examples } = comparison;
  yield { done: positions, item: { positions, mismatches, examples } };
}

export function walk(
  stages: readonly Stage[],
  { module, scheduler }: Engine,
): AsyncGenerator<Step<Walked>> {
  return withInstance(module, (instance) =>
    walkOn(stages, instance, scheduler ?? new TimedScheduler()),
  );
}

/** So many positions take less time than starting a worker. */
const FEW_POSITIONS = 1e6;

export const verifyTask: Task<{ stages: readonly Stage[]; positions: number }, Walked> = {
  name: "verify",
  steps: ({ stages }, engine) => walk(stages, engine),
  total: ({ positions }) => positions,
  isShort: ({ positions }) => positions < FEW_POSITIONS,
};
