// The outcomes of a board whose rows each have at most one losing position. Only those are held.

import { Cells, TABLE } from "../../engine/cells.js";
import { Arena, type KernelInstance } from "../../engine/instance.js";
import { openSlice } from "../../engine/slice.js";
import type { Table } from "../../engine/table.js";
import { type BoardPlan, layOutBoard } from "./plan.js";
import { noteOn } from "./table.js";

const NONE = 2 ** 32 - 1;

/** Some whole rows, which are read only all at once. */
class FoundCells extends Cells {
  override readonly pieceHeaps = Infinity;
  width = 0;
  /** Each row's losing column, which may lie past the board. */
  found: Uint32Array = new Uint32Array();

  override countLosing(from: number, to: number): number {
    const { byteOffset, length } = this.found;
    return from < to ? this.instance.exports.countFound(byteOffset, length, this.width) : 0;
  }

  override losing(from: number, to: number, shift: number): Float64Array<ArrayBuffer> {
    const { found, width } = this;
    const heaps = new Float64Array(this.countLosing(from, to));
    let count = 0;
    for (let row = 0; count < heaps.length; row++)
      if (found[row] < width) heaps[count++] = from + shift + row * width + found[row];
    return heaps;
  }
}

export class LosingLinesTable implements Table {
  readonly cells: FoundCells;
  done = 0;
  readonly period = 0;
  readonly notes: string[];

  readonly #plan: BoardPlan;
  readonly #ring: Uint32Array;
  #row = 0;
  #handedRows = 0;

  constructor(plan: BoardPlan, endValue: number, instance: KernelInstance) {
    const { board, scratch } = layOutBoard(plan, endValue, new Arena(instance, TABLE));
    const setup = { shared: board.address, scratch, scratchBytes: plan.scratchBytes };
    this.#plan = plan;
    this.#ring = new Uint32Array(instance.memory.buffer, board.get("ring"), plan.ringRows).fill(
      NONE,
    );
    this.notes = [noteOn(plan)];
    this.cells = new FoundCells(instance, 1);
    this.cells.width = plan.geometry.asked[2];
    openSlice(instance, { to: 0, prepare: false, setup });
    instance.exports.configure(0);
  }

  async extend(): Promise<void> {
    const { cells } = this;
    const { groupRows, ringRows, geometry } = this.#plan;
    const [sideX, sideY] = geometry.sides;
    const from = this.#row;
    const planeStart = from - (from % sideY);
    const askedEnd = geometry.asked[1] < sideY ? planeStart + geometry.asked[1] : sideX * sideY;
    const isAsked = from < askedEnd;
    const to = Math.min(
      isAsked ? askedEnd : planeStart + sideY,
      from - (from % groupRows) + groupRows,
    );
    this.#row = cells.instance.exports.rayOutcomes(from, to) >>> 0;
    if (!isAsked) return;
    cells.found = this.#ring.subarray(from % ringRows, (from % ringRows) + this.#row - from);
    this.#handedRows += this.#row - from;
    this.done = this.#handedRows * cells.width;
  }
}
