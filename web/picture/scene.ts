// What a picture shows: a grid of cells, each with a number, seen through the pixels that there is room for.

import type { Scale } from "./colours.js";
import type { Sight } from "./sight.js";

/** Cell i stands for `first + step * i`. */
export interface Axis {
  readonly name: string;
  readonly cells: number;
  readonly first?: number;
  readonly step?: number;
  /** A word for each cell, in place of its number. */
  readonly words?: readonly string[];
  /** Whether it is always shown whole. */
  readonly isFixed?: boolean;
}

/** The cells in sight along one axis, in blocks. A block is one cell, unless there are too few pixels. */
export interface Side extends Sight {
  readonly blocks: number;
  readonly cellsInBlock: number;
  readonly pixels: number;
}

/** The number of a block with nothing in it, and that of a game with no period found. */
export const EMPTY = Number.NaN;
export const UNRESOLVED = -Infinity;

export interface Scene {
  readonly x: Axis;
  readonly y: Axis;
  readonly scale: Scale;
  /** Draws each block as a dot of at least so many pixels. Without it, blocks fill their room. */
  readonly dot?: number;
  /** Whether its columns are bars, which stand a little apart. */
  readonly hasBars?: boolean;
  /** Whether y runs up the page. */
  readonly runsUp?: boolean;
  /** What a block of several cells shows, to follow "Each block shows". */
  readonly merging: string;
  /** Writes each block's number, row by row. They start as EMPTY. */
  fill(blocks: Float64Array, x: Side, y: Side, stop: AbortSignal): Promise<void>;
  /** Says what is at these cells, which are those under one pixel. */
  describe(x: Sight, y: Sight): string;
}

/** Each block has as many cells as the next, or false ripples would show. On an even side it has as many pixels too. */
export function sideOf({ from, to }: Sight, room: number, isEven: boolean): Side {
  const cells = to - from;
  const cellsInBlock = Math.ceil(cells / room);
  const blocks = Math.ceil(cells / cellsInBlock);
  return { from, to, blocks, cellsInBlock, pixels: isEven ? room - (room % blocks) : room };
}

export function sightOfBlock({ from, to, cellsInBlock }: Side, block: number): Sight {
  const first = from + block * cellsInBlock;
  return { from: first, to: Math.min(first + cellsInBlock, to) };
}

/** Undefined for a cell that is out of sight. */
export function blockOf(side: Side, cell: number): number | undefined {
  if (!(cell >= side.from && cell < side.to)) return undefined;
  return Math.floor((cell - side.from) / side.cellsInBlock);
}

/** How far along its side a place lies, from 0 to 1. Cell i runs from place i to place i + 1. */
export function shareOf({ from, blocks, cellsInBlock }: Side, place: number): number {
  return (place - from) / (blocks * cellsInBlock);
}

export const numberAt = ({ first = 0, step = 1 }: Axis, cell: number): number =>
  Number.isInteger(step) ? first + step * cell : Number((first + step * cell).toPrecision(12));
