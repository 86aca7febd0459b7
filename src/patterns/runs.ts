// Drives assembly/pattern.ts: one game's table, a run of equal values at a time.

import { Arena, type KernelInstance } from "../engine/instance.js";
import { LAST_HEAP_BITS, RUNS_ANCHORS_BYTES, STRUCTS } from "../generated/layout.js";
import { type Failure, failure } from "./cycle.js";
import { type ClassGame, firstHeap, valueBelow } from "./game.js";

/** Run i has `values[i]`, and ends before heap `ends[i]`. The first reaches down without end. */
export interface Runs {
  readonly ends: BigInt64Array;
  readonly values: Uint8Array;
}

/** Its runs lie in the instance's memory, and reach past the end of the first period. */
export interface RunsFound extends Runs {
  readonly kind: "runs";
  readonly preperiod: bigint;
  readonly period: bigint;
}

export interface RunsSoFar {
  readonly count: number;
  readonly heaps: number;
  /** How many runs lie within the greatest move. */
  readonly inWindow: number;
  /** That of the latest runs. */
  readonly meanLength: number;
  /** The median of a few in the window. */
  readonly usualLength: number;
}

/** The values fit one 64-bit word, beside that of an absent heap. */
export const MOST_RUN_MOVES = 62;
const ABSENT = 63;
const LEAST_READERS = 3;
/** At 9 bytes each. */
export const MOST_RUNS = 2 ** 24 + 2 ** 22;
/** Room for so many is taken first, since most games need no more. */
const FIRST_RUNS = 2 ** 20;

/** The heaps before the first that is computed. */
function firstRuns(game: ClassGame): [end: number, value: number][] {
  const runs: [number, number][] = [];
  function extend(end: number, value: number): void {
    const last = runs.at(-1);
    if (last?.[1] === value) last[0] = end;
    else if (end !== last?.[0]) runs.push([end, value]);
  }
  const below = valueBelow(game, ABSENT);
  for (const depth of game.seeds.toReversed()) {
    extend(-depth, below);
    extend(1 - depth, 0);
  }
  extend(firstHeap(game)[0], below);
  return runs;
}

function usualLengthOf({ ends }: Runs, oldest: number, last: number): number {
  const lengths = [1, 3, 5].map((sixths) => {
    const run = oldest + Math.ceil(((last - oldest) * sixths) / 6);
    return Number(ends[run] - ends[run - 1]);
  });
  return lengths.sort((a, b) => a - b)[1];
}

/** It gives up past heap `limit`, and pauses often. */
export function* findRuns(
  game: ClassGame,
  ascending: readonly number[],
  limit: number,
  instance: KernelInstance,
): Generator<RunsSoFar, RunsFound | Failure> {
  const moves = ascending.toReversed();
  while (moves.length < LEAST_READERS) moves.push(ascending[0]);
  const first = firstRuns(game);
  const arena = new Arena(instance);
  const { bytes, fields } = STRUCTS.Reader;
  const readers = arena.take(bytes * moves.length);
  const anchors = arena.words(RUNS_ANCHORS_BYTES / 4).fill(0).byteOffset;
  const preperiod = arena.take(8);
  const state = arena.struct("Runs", {
    readers,
    readerCount: moves.length,
    ends: 0,
    values: 0,
    last: first.length - 1,
    outcomes: Number(game.outcomes),
    anchors,
    nextAnchor: 0,
    repeated: 0,
    preperiod,
  });
  const free = arena.take(0);
  /** The values lie after the ends, so they move when there is more room. */
  function makeRoom(count: number, kept: ArrayLike<number>): Runs {
    const room = new Arena(instance, free);
    const [ends, values] = [room.take(8 * (count + 1)), room.take(count + 1)];
    const { buffer } = instance.memory;
    state.set({ ends, values });
    new Uint8Array(buffer).set(kept, values);
    return {
      ends: new BigInt64Array(buffer, ends, count + 1),
      values: new Uint8Array(buffer, values, count + 1),
    };
  }
  let runs = makeRoom(
    FIRST_RUNS + first.length,
    first.map(([, value]) => value),
  );
  runs.ends.set(first.map(([end]) => BigInt(end)));
  const view = new DataView(instance.memory.buffer);
  for (const [index, move] of moves.entries()) {
    const read = first.findIndex(([end]) => end + move >= first[first.length - 1][0]);
    view.setBigInt64(readers + bytes * index + fields.move[0], BigInt(move), true);
    view.setUint32(readers + bytes * index + fields.run[0], read, true);
  }
  for (let last = first.length - 1; last < MOST_RUNS; ) {
    // A call first goes through the window, so each has a share of the runs so far.
    const wanted = Math.min(last + Math.min(256 + (last >> 1), 2 ** 19), MOST_RUNS);
    if (wanted >= runs.ends.length) runs = makeRoom(MOST_RUNS, runs.values);
    instance.exports.extendRuns(state.address, wanted);
    const made = state.get("last") - last;
    last += made;
    const repeated = state.get("repeated");
    if (repeated > 0)
      return {
        kind: "runs",
        ends: runs.ends.subarray(0, last + 1),
        values: runs.values.subarray(0, last + 1),
        preperiod: view.getBigInt64(preperiod, true),
        period: runs.ends[last] - runs.ends[repeated],
      };
    const isPastLimit = runs.ends[last] > limit;
    if (isPastLimit || runs.ends[last] > 2 ** LAST_HEAP_BITS - 2 ** 10)
      return { ...failure(`no window came again up to heap ${runs.ends[last]}`), isPastLimit };
    const meanLength = Number(runs.ends[last] - runs.ends[last - made]) / made;
    const oldest = view.getUint32(readers + fields.run[0], true);
    yield {
      count: last,
      heaps: Number(runs.ends[last]),
      inWindow: last - oldest,
      meanLength,
      usualLength: usualLengthOf(runs, oldest, last),
    };
  }
  return failure(`no window came again in ${MOST_RUNS} runs`);
}
