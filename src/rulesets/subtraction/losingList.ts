// The outcomes of a set under which few heaps lose. Only their list is kept, four bytes for each, and
// the sieve kernel works from it, a segment at a time.

import { Cells, TABLE } from "../../engine/cells.js";
import { Arena, type KernelInstance, reserve, roundUp } from "../../engine/instance.js";
import type { Job } from "../../engine/job.js";
import type { SliceScheduler } from "../../engine/scheduler.js";
import type { Fields } from "../../engine/struct.js";
import type { Table } from "../../engine/table.js";
import { SIEVE_BLOCK } from "../../generated/layout.js";
import { countBelow } from "../../text/moves.js";
import { SIEVE_STEP_BITS, sieveScratchBytes } from "./kernels/outcomes.js";
import { MOST_THREADS } from "./planner.js";
import type { Subtraction } from "./rules.js";

export const MOST_LISTED_HEAPS = 2 ** 40;
/** The rest of the memory holds the ranks, of which there are at most 2^26, and the moves. */
export const MOST_LIST_BYTES = 3.5 * 2 ** 30;
const RANK_BITS = 26;
const SEGMENT_HEAPS = 2 ** 25;

export class LosingListTable implements Table {
  readonly cells: Cells;
  done: number;
  readonly period = 0;
  readonly notes = [
    "Few heaps lose, so only their list is kept: kernel sieve, a segment at a time.",
  ];

  readonly #job: Job<Subtraction>;
  readonly #scheduler: SliceScheduler;
  readonly #setup: Omit<Fields<"KernelSetup">, "scratch">;
  readonly #settings: Partial<Fields<"SubtractionSetup">>;
  readonly #list: number;
  readonly #unlosable: number;
  #listRoom = 4 * SIEVE_BLOCK;

  constructor(
    job: Job<Subtraction>,
    instance: KernelInstance,
    scheduler: SliceScheduler,
    allMoves: Float64Array,
  ) {
    this.#job = job;
    this.#scheduler = scheduler;
    this.cells = new Cells(instance, 1);
    this.done = this.cells.origin = job.start?.heap ?? 0;
    this.cells.grow(job.paging?.cellHeaps ?? SEGMENT_HEAPS);
    this.#unlosable = job.rules.play === "misere" ? allMoves[0] : 0;
    const arena = new Arena(instance, this.cells.end);
    const moveCount = countBelow(allMoves, 2 ** 32 - 1);
    const moves = arena.put(allMoves.subarray(0, moveCount));
    const far = arena.floats(allMoves.length - moveCount + 1);
    far.fill(2 ** 53).set(allMoves.subarray(moveCount));
    const stepBits = Math.max(SIEVE_STEP_BITS, Math.ceil(Math.log2(job.to)) - RANK_BITS);
    const ranks = arena.words(roundUp(job.to, SIEVE_BLOCK) / 2 ** stepBits + 2);
    ranks.fill(0, 0, this.done / 2 ** stepBits + 1);
    this.#list = arena.take(0);
    this.#setup = { shared: ranks.byteOffset, scratchBytes: sieveScratchBytes(stepBits) };
    this.#settings = {
      table: TABLE,
      cellBits: 1,
      moves,
      moveCount,
      farMoves: far.byteOffset,
      listOffset: this.#list - ranks.byteOffset,
      stepBits,
    };
  }

  async extend(): Promise<void> {
    const { cells, done } = this;
    const scheduler = this.#scheduler;
    if (done === cells.origin + cells.capacity) cells.origin = done;
    const { origin, capacity, instance } = cells;
    const threads = scheduler.threadsFor(MOST_THREADS, this.#job.to - done);
    const listRoom = this.#listRoom;
    const scratch = this.#list + 4 * this.#listRoom;
    reserve(instance, scratch + threads * this.#setup.scratchBytes);
    const firstLosable = Math.min(Math.max(this.#unlosable - origin, 0), capacity);
    const { reached, blocked } = await scheduler.run(
      instance,
      {
        kernel: "sieve",
        block: SIEVE_BLOCK,
        from: done - origin,
        to: Math.min(capacity, this.#job.to - origin),
        prepare: false,
        milliseconds: scheduler.sliceMs,
        setup: { scratch, ...this.#setup },
        settings: {
          struct: "SubtractionSetup",
          fields: { origin, listRoom, firstLosable, ...this.#settings },
        },
      },
      threads,
    );
    if (blocked) this.#listRoom = roundUp(1.125 * listRoom, SIEVE_BLOCK);
    this.done = origin + reached;
  }
}
