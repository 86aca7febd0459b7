// A board under way. It computes a group of rows, a stretch of columns at a time, and then hands them on.

import { Cells, MOST_TALLIED, TABLE } from "../../engine/cells.js";
import { Arena, type KernelInstance, roundUp } from "../../engine/instance.js";
import type { SliceScheduler } from "../../engine/scheduler.js";
import type { Struct } from "../../engine/struct.js";
import type { Table } from "../../engine/table.js";
import { viewValues } from "../../engine/values.js";
import { LOSING_BITS, ONE_HOT_8, VALUES_16 } from "../../generated/layout.js";
import { type BoardPlan, handedBytes, layOutBoard } from "./plan.js";

/** Room past the cells, for what is written past a row's end and for the counts of a tally. */
const SLACK_BYTES = 2 ** 18 + 4 * MOST_TALLIED;
const FIRST_SLICE_CELLS = 2 ** 14;

export function noteOn({ kernel, isSymmetric }: BoardPlan): string {
  return `The board is computed by the ${kernel} kernel${isSymmetric ? ", which uses its symmetry" : ""}.`;
}

export class BoardTable implements Table {
  readonly cells: Cells;
  done = 0;
  readonly period = 0;
  readonly notes: string[];

  readonly #plan: BoardPlan;
  readonly #scheduler: SliceScheduler;
  readonly #board: Struct<"Board">;
  readonly #scratch: number;
  /** The group under way, and how many of its columns are done. */
  #firstRow = 0;
  #rowsEnd = 0;
  #columns = 0;
  #cellsPerMs = 0;

  constructor(
    plan: BoardPlan,
    endValue: number,
    instance: KernelInstance,
    scheduler: SliceScheduler,
  ) {
    const arena = new Arena(instance, TABLE + handedBytes(plan) + SLACK_BYTES);
    const { board, scratch } = layOutBoard(plan, endValue, arena);
    this.#plan = plan;
    this.#scheduler = scheduler;
    this.#board = board;
    this.#scratch = scratch;
    this.notes = [noteOn(plan)];
    this.cells = new Cells(instance, plan.form === LOSING_BITS ? 1 : 8);
    this.cells.grow(plan.groupRows * plan.geometry.asked[2] + 128);
  }

  #progress(): Uint32Array {
    const bands = Math.ceil((this.#rowsEnd - this.#firstRow) / this.#plan.band);
    return new Uint32Array(
      this.cells.instance.memory.buffer,
      this.#board.get("progress"),
      16 * bands,
    );
  }

  #beginGroup(sliceCells: number, threads: number): void {
    const { band, groupRows, geometry } = this.#plan;
    const [sideX, sideY, width] = geometry.sides;
    const fitting = band * Math.max(Math.floor(sliceCells / width / band), threads);
    this.#rowsEnd = Math.min(this.#firstRow + Math.min(fitting, groupRows), sideX * sideY);
    this.#board.set({ firstRow: this.#firstRow, rowsEnd: this.#rowsEnd });
    this.#progress().fill(0);
  }

  /** Copies one row, without the columns that only hold options. */
  #handOn(row: number): void {
    const { cells } = this;
    const { form, kernel, ringRows, rowBytes, geometry } = this.#plan;
    const { exports, memory } = cells.instance;
    const width = geometry.asked[2];
    const address = this.#board.get("ring") + (row % ringRows) * rowBytes;
    const before = this.done - cells.origin;
    if (form === LOSING_BITS) exports.emitBits(address, width, TABLE, before);
    else if (kernel === "steps")
      exports.emitValues(address, width, form === ONE_HOT_8 ? 1 : 2, TABLE + before);
    else
      cells
        .values(this.done, this.done + width)
        .set(viewValues(form === VALUES_16 ? 2 : 4, memory.buffer, address, width));
    this.done += width;
  }

  #endGroup(): void {
    const { cells } = this;
    const { asked, sides } = this.#plan.geometry;
    const progress = this.#progress();
    cells.origin = this.done;
    for (let band = 0; band < progress.length; band += 16)
      while (progress[band + 1] >= cells.valueLimit) cells.raiseLimit(this.done);
    for (let row = this.#firstRow; row < this.#rowsEnd; row++)
      if (row % sides[1] < asked[1]) this.#handOn(row);
    this.#firstRow = this.#rowsEnd;
    this.#columns = 0;
  }

  async extend(): Promise<void> {
    const scheduler = this.#scheduler;
    const { band, tile, usefulThreads, scratchBytes, geometry } = this.#plan;
    const [sideX, sideY, width] = geometry.sides;
    // The scheduler counts in bands. A group for one thread is too short to send to a worker.
    const useful = usefulThreads > 1 ? usefulThreads : 0;
    const offered = scheduler.threadsFor(useful, (sideX * sideY - this.#firstRow) / band);
    // No others have scratch.
    const threads = Math.min(offered, usefulThreads);
    const sliceCells = Math.max(this.#cellsPerMs * scheduler.sliceMs || 0, FIRST_SLICE_CELLS);
    if (this.#columns === 0) this.#beginGroup(sliceCells, threads);
    const rows = this.#rowsEnd - this.#firstRow;
    const bands = Math.ceil(rows / band);
    const isWhole = rows > band * threads;
    const columnsEnd = isWhole
      ? width
      : Math.min(this.#columns + roundUp(sliceCells / rows, tile), width);
    const setup = { shared: this.#board.address, scratch: this.#scratch, scratchBytes };
    const slice = {
      kernel: "board",
      block: 1,
      setup,
      to: bands,
      prepare: false,
      milliseconds: Infinity,
      weight: (rows * (columnsEnd - this.#columns)) / bands,
    } as const;
    const started = performance.now();
    this.#board.set({ columnsEnd });
    for (let from = 0; from < bands; )
      from = (await scheduler.run(this.cells.instance, { ...slice, from }, threads)).reached;
    const rate =
      (rows * (columnsEnd - this.#columns)) / Math.max(performance.now() - started, 0.05);
    this.#cellsPerMs = Math.min(rate, 4 * this.#cellsPerMs || rate);
    this.#columns = columnsEnd;
    if (columnsEnd === width) this.#endGroup();
  }
}
