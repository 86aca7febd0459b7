// A graph from rows of cells: each a move, a position alone, or a heading.

import { InputError, quote } from "../errors.js";
import { GraphBuilder } from "./builder.js";

export interface ReadOptions {
  readonly signal?: AbortSignal;
  /** Whether the first row of a list is a heading or counts, to be skipped. By default it is a move, unless it is like `from,to`. */
  readonly header?: boolean;
  /** Hears where the text may mean something else than it is read as. */
  readonly onNotice?: (notice: string, field?: string) => void;
}

const FROM = /^(from|source|src|parent)$/i;
const TO = /^(to|target|dst|child)$/i;
/** A heading is looked for in so many rows. */
const HEADING_ROWS = 8;

/** The columns that a heading names. */
export function columnsOf(cells: readonly string[]): number[] | undefined {
  const columns = [FROM, TO].map((word) => cells.findIndex((cell) => word.test(cell)));
  return columns.includes(-1) ? undefined : columns;
}

export class RowReader {
  readonly #options: ReadOptions;
  #builder = new GraphBuilder();
  #rows = 0;
  #moves = 0;
  #width = 2;
  #columns: number[] | undefined;
  /** The first row, and whether a later one has one of its names. */
  #first = { cells: [] as readonly string[], recurs: false };
  /** Lists mostly give a position's moves together, and a look-up among a million names is slow. */
  #last = { name: "", index: 0 };

  constructor(options: ReadOptions) {
    this.#options = options;
  }

  #isHeading(cells: readonly string[]): boolean {
    const { header } = this.#options;
    const columns = header === false ? undefined : columnsOf(cells);
    if (!columns) return header === true && this.#rows === 1;
    if (this.#moves > 0)
      throw new InputError(
        "This heading comes after what reads as a move. Take out the rows above it.",
      );
    // What stood above it was a title.
    this.#builder = new GraphBuilder();
    this.#last = { name: "", index: 0 };
    this.#columns = columns;
    this.#width = cells.length;
    return true;
  }

  add(cells: readonly string[]): void {
    if (cells.length === 0 || cells[0].startsWith("```")) return;
    const row = this.#rows++;
    if (!this.#columns && row < HEADING_ROWS && this.#isHeading(cells)) return;
    const builder = this.#builder;
    const columns = this.#columns;
    if (cells.length > this.#width)
      throw new InputError(
        `A move is two names, from and to; got ${cells.length}: ${quote(cells.join(" "))}.`,
      );
    const from = cells[columns?.[0] ?? 0];
    const to = cells[columns?.[1] ?? 1];
    if (!from)
      throw new InputError(`The row ${quote(cells.join(" "))} has no position to move from.`);
    if (from !== this.#last.name) this.#last = { name: from, index: builder.position(from) };
    if (!to) return;
    const target = builder.position(to);
    builder.move(this.#last.index, target);
    if (this.#moves++ === 0) this.#first.cells = cells;
    else if (!this.#first.recurs)
      this.#first.recurs = this.#first.cells.includes(from) || this.#first.cells.includes(to);
  }

  finish(): GraphBuilder {
    const { header, onNotice } = this.#options;
    const { cells, recurs } = this.#first;
    const mayBeCounts = /^\d+$/.test(cells[0]) && Number(cells[1]) === this.#moves - 1;
    if (header === undefined && !this.#columns && this.#moves > 1 && (mayBeCounts || !recurs)) {
      onNotice?.(
        `The first line, ${quote(cells.join(" "))}, is read as a move. If it is counts or a heading, add --header; if it is a move, --no-header.`,
      );
    }
    if (this.#moves === 0 && this.#rows > 1)
      onNotice?.("Every line is read as one position, with no move. A move is two names: from to");
    return this.#builder;
  }
}
