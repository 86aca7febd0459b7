// A graph from rows of cells: each a move, a position alone, or a heading.

import { InputError, quote } from "../base/errors.js";
import { columnsNamed } from "../text/rows.js";
import { GraphBuilder } from "./builder.js";

export interface ReadOptions {
  readonly signal?: AbortSignal;
  /** Whether the first row of a list is a heading or counts, to be skipped. It is needed where that row could be either. */
  readonly header?: boolean;
}

const FROM = /^(from|source|src|parent)$/i;
const TO = /^(to|target|dst|child)$/i;
/** A heading is looked for in so many rows. */
const HEADING_ROWS = 8;

/** The columns that a heading names. */
export const columnsOf = (cells: readonly string[]): number[] | undefined =>
  columnsNamed([FROM, TO], cells);

export class RowReader {
  readonly #options: ReadOptions;
  #builder = new GraphBuilder();
  #rows = 0;
  #moves = 0;
  #width = 2;
  #columns: number[] | undefined;
  /** The first row, and whether a later one has one of its names. */
  #first = { cells: [] as readonly string[], recurs: false };
  /** Whether the moves were first broken by a lone name after as many as the first row could count. */
  #endsAtCount = false;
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
    if (!to) {
      this.#endsAtCount ||= this.#couldCount();
      return;
    }
    const target = builder.position(to);
    builder.move(this.#last.index, target);
    if (this.#moves++ === 0) this.#first.cells = cells;
    else if (!this.#first.recurs)
      this.#first.recurs = this.#first.cells.includes(from) || this.#first.cells.includes(to);
  }

  /** Whether the first row could say how many positions there are, and then how many moves so far. */
  #couldCount(): boolean {
    const [positions, moves] = this.#first.cells;
    return /^\d+$/.test(positions) && this.#moves > 1 && Number(moves) === this.#moves - 1;
  }

  /** With `startsWithArrow`, the first row is plainly a move. */
  finish(startsWithArrow = false): GraphBuilder {
    const { cells, recurs } = this.#first;
    const isOpen = this.#options.header === undefined && !this.#columns && !startsWithArrow;
    if (isOpen && this.#moves > 1 && (this.#couldCount() || this.#endsAtCount || !recurs))
      throw new InputError(
        `The first line, ${quote(cells.join(" "))}, could be a move, or counts or a heading. Say which, with the option header.`,
        { field: "header" },
      );
    const { names } = this.#builder;
    if (this.#moves === 0 && names.some((name) => names.length > 1 || /\w[-:=>]+\w/.test(name)))
      throw new InputError(
        'Every line has one name, so there is no move. A move is two names: from to. For positions with no move, give JSON: {"a": [], "b": []}',
      );
    return this.#builder;
  }
}
