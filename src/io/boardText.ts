// The text formats of a board.

import { cellsOf, placeIn, type Shape } from "../base/board.js";
import type { Values } from "../engine/values.js";
import type { Encoder } from "./encoder.js";
import { Page, writeNumber } from "./text.js";

export const AXES = ["x", "y", "z"];

/** What comes after a value, after a row and after a plane; and what starts and ends the whole. */
interface Style {
  readonly gaps: readonly string[];
  readonly start: string;
  readonly end: string;
}

function writeText(bytes: Uint8Array, at: number, text: string): number {
  for (let index = 0; index < text.length; index++) bytes[at + index] = text.charCodeAt(index);
  return at + text.length;
}

function styleOf(name: "lines" | "json", axes: number): Style {
  if (name === "lines") return { gaps: [" ", "\n", "\n\n"], start: "", end: "\n" };
  return { gaps: [",", "],[", "]],[["], start: "[".repeat(axes), end: "]".repeat(axes) };
}

/** A row to a line, with an empty line between planes; or JSON's lists within lists. */
export class GridEncoder implements Encoder {
  readonly head: Uint8Array;
  readonly #style: Style;
  readonly #width: number;
  readonly #plane: number;
  readonly #page = new Page();
  #done = 0;

  constructor(name: "lines" | "json", shape: Shape) {
    this.#style = styleOf(name, shape.length);
    this.#width = shape[shape.length - 1];
    this.#plane = shape.length > 2 ? cellsOf(shape.slice(1)) : Infinity;
    this.head = new TextEncoder().encode(this.#style.start);
  }

  encode(values: Values): Uint8Array {
    const bytes = this.#page.withRoom(values.length * (5 + 3 * values.BYTES_PER_ELEMENT));
    const { gaps } = this.#style;
    const gap = gaps[0].charCodeAt(0);
    let column = this.#done % this.#width;
    let at = 0;
    for (let index = 0; index < values.length; index++) {
      const cell = this.#done + index;
      if (column > 0) bytes[at++] = gap;
      else if (cell > 0) at = writeText(bytes, at, gaps[cell % this.#plane === 0 ? 2 : 1]);
      at = writeNumber(bytes, at, values[index]);
      if (++column === this.#width) column = 0;
    }
    this.#done += values.length;
    return bytes.subarray(0, at);
  }

  end(): Uint8Array {
    return new TextEncoder().encode(this.#style.end);
  }
}

/** Writes positions, given as cells of a board. */
export class PlaceWriter {
  readonly #shape: Shape;
  readonly #gap: string;
  readonly #page = new Page();

  constructor(shape: Shape, gap: string) {
    this.#shape = shape;
    this.#gap = gap;
  }

  /** `before` and `after` give the text round each. */
  write(
    cells: ArrayLike<number>,
    before: (index: number) => string,
    after: (index: number) => string,
  ): Uint8Array {
    const bytes = this.#page.withRoom(48 * cells.length);
    let at = 0;
    for (let index = 0; index < cells.length; index++) {
      for (const [axis, heap] of placeIn(this.#shape, cells[index]).entries())
        at = writeNumber(bytes, writeText(bytes, at, axis > 0 ? this.#gap : before(index)), heap);
      at = writeText(bytes, at, after(index));
    }
    return bytes.subarray(0, at);
  }
}

/** CSV, with a line for each position. */
export class CellEncoder implements Encoder {
  readonly head: Uint8Array;
  readonly #places: PlaceWriter;
  #done = 0;

  constructor(shape: Shape) {
    this.head = new TextEncoder().encode(`${AXES.slice(0, shape.length)},value\n`);
    this.#places = new PlaceWriter(shape, ",");
  }

  encode(values: Values): Uint8Array {
    const cells = new Float64Array(values.length).map((_, index) => this.#done + index);
    this.#done += values.length;
    return this.#places.write(
      cells,
      () => "",
      (index) => `,${values[index]}\n`,
    );
  }
}
