// The one reader of text in rows: its line ends, comments, cells and headings, as people and spreadsheets save them.

import { InputError, placed, quote } from "../base/errors.js";

export interface TextRow {
  /** Of its line, from 1. */
  readonly number: number;
  /** The line up to any comment. */
  readonly text: string;
  readonly cells: string[];
}

/** Two sticky patterns, which between them take all of a line but its comment. */
export interface Syntax {
  readonly gap: RegExp;
  readonly cell: RegExp;
  /** Refuses a comment that could be part of a cell. */
  checkComment?(text: string, comment: string): void;
}

/** For a reader with a grammar of its own. It gives no cells. */
const WHOLE_LINES: Syntax = { gap: /[^#\r\n]*/y, cell: /(?!)/y };
/** Numbers or words, between spaces, delimiters, quotes or the brackets of a list. */
export const WORDS: Syntax = { gap: /(?:[^\S\r\n]|[",;[\]{}])*/y, cell: /[^\s",;[\]{}#]+/y };
/** A cell may have spaces in it. */
export const COLUMNS: Syntax = { gap: /(?:[^\S\r\n]|[",;])*/y, cell: /[^\t",;#\r\n]+/y };

const COMMENT = /#[^\r\n]*/y;
const FENCE = /^\s*(```|~~~)\w*\s*$/;
const SPREADSHEET_ERROR = /^#(?:n\/a\b|(?:div\/0|value|ref|name|num)[!?])/i;

function checkRest(row: TextRow, comment: string, checkComment: Syntax["checkComment"]): void {
  inRow(row, ({ text }) => {
    const [error] = SPREADSHEET_ERROR.exec(comment) ?? [];
    if (error)
      throw new InputError(
        `A cell is missing: a spreadsheet has left ${quote(error)} in its place.`,
      );
    checkComment?.(text, comment);
  });
}

/** The lines that hold anything but a comment, a Markdown fence, spaces and empty cells. So many lines come `before` the text. */
export function* rowsOf(
  whole: string,
  { gap, cell, checkComment } = WHOLE_LINES,
  before = 0,
): Generator<TextRow> {
  if (whole.includes("\0")) throw new InputError("This is not UTF-8 text. Save it as UTF-8.");
  // Sticky tests, since a match would make an array for each of many millions of cells.
  function endOf(pattern: RegExp, from: number): number {
    pattern.lastIndex = from;
    return pattern.test(whole) ? pattern.lastIndex : from;
  }
  const mayHaveFence = /```|~~~/.test(whole);
  for (let start = 0, number = before + 1; start < whole.length; number++) {
    const cells: string[] = [];
    let at = endOf(gap, start);
    for (let end = endOf(cell, at); end > at; end = endOf(cell, at)) {
      cells.push(whole.slice(at, end));
      at = endOf(gap, end);
    }
    const text = whole.slice(start, at);
    const comment = whole[at] === "#" ? whole.slice(at, endOf(COMMENT, at)) : "";
    if (comment) checkRest({ number, text, cells }, comment, checkComment);
    at += comment.length;
    start = at + (whole.startsWith("\r\n", at) ? 2 : 1);
    const hasContent = cells.length > 0 || /[^\s,;"]/.test(text);
    if (hasContent && !(mayHaveFence && FENCE.test(text))) yield { number, text, cells };
  }
}

export const hasDigit = ({ text }: TextRow): boolean => /\p{Nd}/u.test(text);

/** Where a heading has each of these columns, if it has them all. */
export function columnsNamed(
  names: readonly RegExp[],
  heading: readonly string[],
): number[] | undefined {
  const columns = names.map((name) => heading.findIndex((cell) => name.test(cell)));
  return columns.includes(-1) ? undefined : columns;
}

/** Runs `work`, and names the row's line in what it finds wrong. */
export function inRow<T>(row: TextRow, work: (row: TextRow) => T): T {
  try {
    return work(row);
  } catch (error) {
    throw placed(error, `line ${row.number}`);
  }
}
