// A large board of steps, from tiles that are each computed once.
//
// Most such games settle into a few repeating patterns, with straight seams between. A tile follows
// from the three above it and to its left, so wherever the same three meet again, the tile that they
// gave is used again, and so is its tally. A game that makes ever new tiles is given up.

import { Cells, TABLE } from "../../engine/cells.js";
import { Arena, type KernelInstance } from "../../engine/instance.js";
import { openSlice } from "../../engine/slice.js";
import type { Struct } from "../../engine/struct.js";
import type { Table } from "../../engine/table.js";
import type { ValuesView } from "../../engine/values.js";
import { LOSING_BITS, ONE_HOT_8 } from "../../generated/layout.js";
import { hasNegativeEntry } from "./geometry.js";
import { type BoardPlan, layOutBoard } from "./plan.js";

const ROWS = 64;
const ROW_BYTES = 256;
const TILE_BYTES = ROWS * ROW_BYTES;
/** A new tile costs about as much as this many computed plainly. */
const NEW_TILE_COST = 8;
const MOST_TILES = 2 ** 13;
const LEAST_BOARD_TILES = 2 ** 10;
const MOST_WIDTH = 2 ** 21;

const columnsOf = ({ form }: BoardPlan): number =>
  ROW_BYTES * (form === LOSING_BITS ? 8 : form === ONE_HOT_8 ? 1 : 0.5);

/** How many tiles may be computed before a board is given up. 0 if it is not worth trying, or its steps outreach a tile. */
export function tileBudget(plan: BoardPlan): number {
  const { kernel, geometry } = plan;
  const [sideX, sideY, width] = geometry.sides;
  const fits = geometry.steps.every(([x, , z]) => x <= ROWS && z <= columnsOf(plan));
  const tiles = Math.floor(sideX / ROWS) * Math.floor(width / columnsOf(plan));
  const suits =
    kernel === "steps" && sideY === 1 && width <= MOST_WIDTH && fits && !hasNegativeEntry(geometry);
  return suits && tiles >= LEAST_BOARD_TILES
    ? Math.min(tiles / NEW_TILE_COST / 2, 4 * MOST_TILES)
    : 0;
}

/** The distinct tiles, by number. Tile 0 lies outside the board, and offers no option. */
class Tiles {
  readonly columns: number;
  /** How many have been computed. */
  computed = 0;
  readonly addresses: number[];

  readonly #plan: BoardPlan;
  readonly #instance: KernelInstance;
  readonly #arena: Arena;
  /** Two tiles each way, of which the last is computed from the others. */
  readonly #board: Struct<"Board">;
  readonly #byNeighbours = new Map<number, number>();
  readonly #byHash = new Map<number, number>();

  constructor(whole: BoardPlan, instance: KernelInstance, arena: Arena) {
    const columns = columnsOf(whole);
    const geometry = { ...whole.geometry, sides: [2 * ROWS, 1, 2 * columns] };
    const rowBytes = whole.marginBytes + 2 * ROW_BYTES;
    const sizes = {
      ringRows: 2 * ROWS,
      groupRows: ROWS,
      band: ROWS,
      tile: columns,
      usefulThreads: 1,
    };
    this.#plan = { ...whole, ...sizes, geometry, rowBytes };
    const { board, scratch } = layOutBoard(this.#plan, 0, arena);
    this.columns = columns;
    this.#instance = instance;
    this.#arena = arena;
    this.#board = board.set({ firstRow: ROWS, rowsEnd: 2 * ROWS, columnsEnd: 2 * columns });
    this.addresses = [arena.words(TILE_BYTES / 4).fill(0).byteOffset, arena.take(TILE_BYTES)];
    const setup = { shared: board.address, scratch, scratchBytes: whole.scratchBytes };
    openSlice(instance, { to: 1, prepare: false, setup });
    instance.exports.configure(0);
  }

  /** The last address is spare, and takes the new tile. */
  #compute(neighbours: readonly number[]): number {
    const { addresses } = this;
    const { exports, memory } = this.#instance;
    const { rowBytes } = this.#plan;
    const placeOf = (quarter: number): number =>
      this.#board.get("ring") + (quarter >> 1) * ROWS * rowBytes + (quarter & 1) * ROW_BYTES;
    for (const [quarter, tile] of neighbours.entries())
      exports.copyRows(addresses[tile], ROW_BYTES, placeOf(quarter), rowBytes, ROW_BYTES, ROWS);
    new Uint32Array(memory.buffer, this.#board.get("progress"), 1)[0] = this.columns;
    exports.boardGather(0, 0);
    this.computed++;
    const fresh = addresses.length - 1;
    let hash = exports.copyRows(placeOf(3), rowBytes, addresses[fresh], ROW_BYTES, ROW_BYTES, ROWS);
    for (; this.#byHash.has(hash); hash++) {
      const known = this.#byHash.get(hash) as number;
      if (exports.areSameBytes(addresses[known], addresses[fresh], TILE_BYTES)) return known;
    }
    this.#byHash.set(hash, fresh);
    addresses.push(this.#arena.take(TILE_BYTES));
    return fresh;
  }

  after(corner: number, above: number, left: number): number {
    const key = (corner * 2 * MOST_TILES + above) * 2 * MOST_TILES + left;
    let tile = this.#byNeighbours.get(key);
    if (tile === undefined) {
      tile = this.#compute([corner, above, left]);
      this.#byNeighbours.set(key, tile);
    }
    return tile;
  }
}

/** A band of tiles. Its cells are written out only if they are asked for. */
class TiledCells extends Cells {
  #band = { tiles: new Uint32Array(), rows: 0 };
  #isWritten = false;

  readonly #plan: BoardPlan;
  readonly #tiles: Tiles;
  readonly #width: number;
  readonly #tallies = new Map<number, Uint32Array>();

  constructor(plan: BoardPlan, instance: KernelInstance) {
    super(instance, plan.form === LOSING_BITS ? 1 : 8);
    this.#plan = plan;
    this.#width = plan.geometry.sides[2];
    this.grow(ROWS * this.#width + 128);
    this.#tiles = new Tiles(plan, instance, new Arena(instance, this.end));
  }

  get tiles(): Tiles {
    return this.#tiles;
  }

  hold(first: number, tiles: Uint32Array<ArrayBuffer>, rows: number): void {
    this.origin = first;
    this.#band = { tiles, rows };
    this.#isWritten = false;
  }

  /** Writes some tiles side by side, cut to so many columns in all. */
  #write(tiles: ArrayLike<number>, width: number): void {
    const { addresses, columns } = this.#tiles;
    const { emitBits, emitValues } = this.instance.exports;
    for (let row = 0; row < this.#band.rows; row++) {
      for (let place = 0; place < tiles.length; place++) {
        const source = addresses[tiles[place]] + row * ROW_BYTES;
        const count = Math.min(columns, width - place * columns);
        const before = row * width + place * columns;
        if (this.#plan.form === LOSING_BITS) emitBits(source, count, TABLE, before);
        else emitValues(source, count, ROW_BYTES / columns, TABLE + before);
      }
    }
  }

  #writeBand(): void {
    if (!this.#isWritten) this.#write(this.#band.tiles, this.#width);
    this.#isWritten = true;
  }

  #tallyOf(tile: number, columns: number): Uint32Array {
    const { rows } = this.#band;
    const isWhole = rows === ROWS && columns === this.#tiles.columns;
    const key = isWhole
      ? tile
      : -(tile * (ROWS + 1) + rows) * 2 - Number(columns < this.#tiles.columns);
    if (!this.#tallies.has(key)) {
      this.#write([tile], columns);
      const end = this.origin + rows * columns;
      const tally =
        this.bits === 1 ? [super.countLosing(this.origin, end)] : super.histogram(this.origin, end);
      this.#tallies.set(key, Uint32Array.from(tally));
    }
    return this.#tallies.get(key) as Uint32Array;
  }

  override histogram(from: number, to: number): Uint32Array {
    const { tiles, rows } = this.#band;
    const { columns } = this.#tiles;
    if (this.#isWritten || to - from < rows * this.#width) {
      this.#writeBand();
      return super.histogram(from, to);
    }
    const sums: number[] = [];
    for (let place = 0; place < tiles.length; place++) {
      const tally = this.#tallyOf(tiles[place], Math.min(columns, this.#width - place * columns));
      for (let value = 0; value < tally.length; value++)
        sums[value] = (sums[value] ?? 0) + tally[value];
    }
    return Uint32Array.from(sums);
  }

  override values(from: number, to: number): ValuesView {
    this.#writeBand();
    return super.values(from, to);
  }

  override countLosing(from: number, to: number): number {
    this.#writeBand();
    return super.countLosing(from, to);
  }
}

export class TiledTable implements Table {
  readonly cells: TiledCells;
  done = 0;
  readonly period = 0;
  readonly notes = ["The board is computed by the steps kernel, in tiles that are used again."];

  readonly #plan: BoardPlan;
  #above: Uint32Array<ArrayBuffer>;
  #row = 0;

  constructor(plan: BoardPlan, instance: KernelInstance) {
    this.#plan = plan;
    this.cells = new TiledCells(plan, instance);
    this.#above = new Uint32Array(Math.ceil(plan.geometry.sides[2] / this.cells.tiles.columns));
  }

  /** Whether so many tiles have been new that the rest should be computed plainly. */
  get isSpent(): boolean {
    const { computed, addresses } = this.cells.tiles;
    return (
      computed > tileBudget(this.#plan) || addresses.length + this.#above.length > 2 * MOST_TILES
    );
  }

  async extend(): Promise<void> {
    const [sideX, , width] = this.#plan.geometry.sides;
    const { tiles } = this.cells;
    const above = this.#above;
    const band = new Uint32Array(above.length);
    for (let place = 0; place < band.length; place++)
      band[place] =
        place === 0
          ? tiles.after(0, above[0], 0)
          : tiles.after(above[place - 1], above[place], band[place - 1]);
    const rows = Math.min(ROWS, sideX - this.#row);
    this.cells.hold(this.done, band, rows);
    this.#above = band;
    this.#row += rows;
    this.done += rows * width;
  }
}
