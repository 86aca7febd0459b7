// The values in a table of text that another program may have written. It is read a piece at a time.

import { createReadStream } from "node:fs";
import type { Shape } from "../base/board.js";
import { InputError, quote, tooBig } from "../base/errors.js";
import { parseCount } from "../text/numbers.js";
import { columnsNamed, hasDigit, inRow, rowsOf, type TextRow, WORDS } from "../text/rows.js";

const HEAP_COLUMN = /^(heap|heaps|n|size)$/i;
const VALUE_COLUMN = /^(value|values|grundy|nimber|g|g\(n\)|a\(n\)|(grundy|nim).?value)$/i;
const OTHER_COLUMN =
  /^(heaps?|n|size|index|counts?|outcomes?|winner|losing|winning|(pre)?period)$/i;
const AXIS_COLUMNS = [/^x$/i, /^y$/i, /^z$/i];
const LONGEST_LINE = 2 ** 28;

/** Where a heading has these columns, if it has them all. They count from the end, since pandas leaves its index unnamed. */
function placesOf(names: readonly RegExp[], heading: readonly string[]): number[] | undefined {
  return columnsNamed(names, heading)?.map((index) => index - heading.length);
}

export interface TextReader {
  /** The first heap that the file holds, and whether it says which heap has each value. */
  readonly first: number;
  readonly hasHeaps: boolean;
  /** The values in some whole lines, of which so many came before. */
  read(text: string, linesBefore: number): number[];
  /** Of a board, once all is read. */
  shape?(): Shape;
}

/** A value to a line, a heap and its value, columns under a heading, or a run of values as the OEIS shows them. */
export class HeapsReader implements TextReader {
  first = 0;
  hasHeaps = false;

  #count = 0;
  /** Where a heading puts the heap and the value, counted from the end of a row. */
  #places: number[] | undefined;
  #isRun: boolean | undefined;
  #mayGoOn = true;

  /** For lines of plain digits like those before. Undefined at anything else, which is then read line by line. */
  #readPlain(text: string): number[] | undefined {
    const values: number[] = [];
    let column = 0;
    let number = -1;
    for (let at = 0; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code >= 48 && code <= 57 && number < 2 ** 40)
        number = 10 * Math.max(number, 0) + code - 48;
      else if (code !== 13 || text.charCodeAt(at + 1) !== 10) {
        const isHeap = this.hasHeaps && column === 0;
        if (number < 0 || (isHeap ? code !== 32 && code !== 44 : code !== 10)) return undefined;
        if (isHeap && number !== this.first + this.#count + values.length) return undefined;
        if (!isHeap) values.push(number);
        column = Number(isHeap);
        number = -1;
      }
    }
    return number < 0 && column === 0 ? values : undefined;
  }

  #readLine(line: TextRow, values: number[]): void {
    const { text, cells } = line;
    const count = this.#count + values.length;
    // pandas leaves the heading of its index empty, and may call a column 0.
    const isOfPandas = !this.#places && /^("")?[,;\t]"?0"?\s*$/.test(text);
    if (count === 0 && (!hasDigit(line) || isOfPandas)) {
      if (!cells.some((cell) => VALUE_COLUMN.test(cell)) && OTHER_COLUMN.test(cells.at(-1) ?? ""))
        throw new InputError(
          `The heading ${quote(text)} has no column of values. Call that one "value".`,
        );
      this.#places = placesOf([HEAP_COLUMN, VALUE_COLUMN], cells) ?? this.#places;
      return;
    }
    this.#isRun ??= !this.#places && cells.length > 2;
    const row = this.#places?.map((place) => cells.at(place)) ?? cells;
    if (this.#isRun ? !this.#mayGoOn : row.length > 2)
      throw new InputError(`A line has a value, or a heap and its value; got ${quote(text)}.`);
    this.#mayGoOn = /,\s*$/.test(text);
    const numbers = row.map((cell) => parseCount(cell ?? "", "A heap or a value"));
    if (!this.#isRun && numbers.length === 2) {
      const heap = numbers.shift() as number;
      if (count === 0) this.first = heap;
      if (heap !== this.first + count)
        throw new InputError(`Heap ${this.first + count} comes next; got ${heap}.`);
      this.hasHeaps = true;
    }
    for (const value of numbers) values.push(value);
  }

  read(text: string, linesBefore: number): number[] {
    const isPlain = this.#isRun === false && String(this.#places ?? "-2,-1") === "-2,-1";
    const plain = isPlain ? this.#readPlain(text) : undefined;
    const values = plain ?? [];
    for (const line of plain ? [] : rowsOf(text, WORDS, linesBefore))
      inRow(line, () => this.#readLine(line, values));
    this.#count += values.length;
    return values;
  }
}

/** A row to a line, with an empty line between planes; or under a heading, each position's heaps and its value. */
export class BoardReader implements TextReader {
  readonly first = 0;
  readonly hasHeaps = true;

  readonly #axes: number;
  /** Each side is known once the heap before it has gone on to 1. */
  readonly #sides: number[];
  #place: number[] | undefined;
  #isListed = false;
  /** Whether each row starts with its number, as pandas saves it. */
  #hasIndex = false;
  /** Where a heading puts the heaps and the value. */
  #columns: number[] | undefined;
  #lastLine = 0;

  constructor(axes: number) {
    this.#axes = axes;
    this.#sides = new Array<number>(axes).fill(Infinity);
  }

  /** The position must be the one after the last. */
  #advance(place: number[]): void {
    const last = this.#place ?? place.map((_, axis) => -Number(axis === this.#axes - 1));
    const moved = place.findIndex((heap, axis) => heap !== last[axis]);
    const sides = this.#sides;
    for (let axis = moved + 1; axis < this.#axes; axis++)
      if (sides[axis] === Infinity) sides[axis] = last[axis] + 1;
    const isNext = (heap: number, axis: number): boolean =>
      axis <= moved
        ? heap === last[axis] + Number(axis === moved) && heap < sides[axis]
        : heap === 0 && last[axis] === sides[axis] - 1;
    if (moved < 0 || !place.every(isNext))
      throw new InputError(
        `A board's rows are whole and in order, so (${place}) cannot follow (${last}).`,
      );
    this.#place = place;
  }

  #readLine(line: TextRow, values: number[]): void {
    const { text, cells, number } = line;
    const isAfterGap = number > this.#lastLine + 1;
    this.#lastLine = number;
    if (
      !this.#place &&
      /^("")?[,;\t]/.test(text) &&
      cells.every((cell, at) => cell === String(at))
    ) {
      this.#hasIndex = true;
      return;
    }
    if (!this.#place && !hasDigit(line)) {
      this.#columns = placesOf([...AXIS_COLUMNS.slice(0, this.#axes), VALUE_COLUMN], cells);
      this.#isListed = this.#columns !== undefined || cells.length === this.#axes + 1;
      return;
    }
    const chosen = this.#columns?.map((place) => cells.at(place) ?? "") ?? cells;
    const numbers = chosen.map((cell) => parseCount(cell, "A heap or a value"));
    if (this.#isListed) {
      if (numbers.length !== this.#axes + 1)
        throw new InputError(`A line has ${this.#axes} heaps and a value; got ${quote(text)}.`);
      values.push(numbers.pop() as number);
      this.#advance(numbers);
      return;
    }
    const [x, y] = this.#place ?? [];
    const next = this.#axes === 2 ? [x + 1] : isAfterGap ? [x + 1, 0] : [x, y + 1];
    const row = this.#place ? next : next.fill(0);
    if (this.#hasIndex && numbers.shift() !== row.at(-1))
      throw new InputError(`Row ${row.at(-1)} comes next; got ${quote(text)}.`);
    for (const [column, value] of numbers.entries()) {
      this.#advance([...row, column]);
      values.push(value);
    }
  }

  read(text: string, linesBefore: number): number[] {
    const values: number[] = [];
    for (const line of rowsOf(text, WORDS, linesBefore))
      inRow(line, () => this.#readLine(line, values));
    return values;
  }

  shape(): Shape {
    const shape = (this.#place ?? []).map((heap) => heap + 1);
    if (shape.every((side, axis) => [side, Infinity].includes(this.#sides[axis]))) return shape;
    throw new InputError("The board's last row or plane is not whole.");
  }
}

/** The file's values, a piece at a time. */
export async function* readText(path: string, reader: TextReader): AsyncGenerator<number[]> {
  const decoder = new TextDecoder();
  let pending = "";
  let lines = 0;
  for await (const bytes of createReadStream(path, { highWaterMark: 2 ** 17 })) {
    const text = decoder.decode(bytes, { stream: true });
    const end = Math.max(text.lastIndexOf("\n"), text.lastIndexOf("\r", text.length - 2)) + 1;
    if (pending.length > LONGEST_LINE) throw tooBig("A line has at most 2^28 characters.");
    if (end === 0) {
      pending += text;
      continue;
    }
    const whole = pending + text.slice(0, end);
    pending = text.slice(end);
    yield reader.read(whole, lines);
    for (let at = whole.indexOf("\n"); at >= 0; at = whole.indexOf("\n", at + 1)) lines++;
  }
  yield reader.read(pending + decoder.decode(), lines);
}
