// A file of moves, as people and spreadsheets save it.

import { InputError, quote } from "../base/errors.js";
import { ListReader, splitMoves } from "./list.js";
import { MoveSet } from "./moves.js";
import { COLUMNS, hasDigit, inRow, rowsOf, type Syntax, type TextRow, WORDS } from "./rows.js";

/** How to read pairs of numbers: as an OEIS b-file (index, move), or every number as a move. */
export type ReadAs = "bfile" | "list";

export interface MovesFileOptions {
  readonly readAs?: ReadAs;
  /** The heaps below this will be asked for. */
  readonly heapCount?: number;
}

/** What programs write in place of a number. It must not pass for a header. */
const MISSING_NUMBER = /^[ \t"]*(-?inf(?:inity)?|nan|null|#?n\/?a)[ \t",;]*$/im;

const OR_LIST = "or add --read-as list to take every number.";
/** The shape of a file is judged by so many rows. */
const TELLING_ROWS = 100;

/** The rows from the first that has a digit, since those above it are a heading. */
function* numberRows(text: string, syntax?: Syntax): Generator<TextRow> {
  let isHeading = true;
  for (const row of rowsOf(text, syntax)) {
    isHeading &&= !hasDigit(row);
    if (!isHeading) yield row;
  }
}

function countsUp(text: string): boolean {
  // A lone line may hold a million moves, which are not worth splitting twice.
  const [, second] = numberRows(text);
  if (!second) return false;
  let rows = 0;
  let steps = 0;
  let index = Number.NaN;
  for (const { cells } of numberRows(text, WORDS)) {
    const row = cells.map((cell) => cell.replace(/['()]/g, "")).filter(Boolean);
    if (row.length === 2 && Number(row[0]) === index + 1) steps++;
    index = row.length === 2 ? Number(row[0]) : Number.NaN;
    rows++;
  }
  return 2 * steps >= rows - 1;
}

/** The names of the columns, if a heading gives several and the first row fills them. */
function columnsOf(text: string): string[] | undefined {
  const cellsOf = (row: TextRow): string[] => rowsOf(row.text, COLUMNS).next().value.cells;
  let names: string[] = [];
  for (const row of rowsOf(text)) {
    if (!hasDigit(row)) names = cellsOf(row).map((name) => name.trim());
    else return names.length > 1 && names.length === cellsOf(row).length ? names : undefined;
  }
  return undefined;
}

/** The terms of an OEIS b-file, which is mostly the start of an infinite sequence. */
function parseBFile(text: string, { heapCount = Infinity }: MovesFileOptions): Float64Array {
  const set = new MoveSet();
  let next = Number.NaN;
  let isCut = false;
  let last = 0;
  let gap: { index: number; after: number } | undefined;
  for (const line of numberRows(text)) {
    inRow(line, () => {
      const row = splitMoves(line.text);
      if (row.length !== 2)
        throw new InputError(`A line of a b-file has two numbers; this one has ${row.length}.`);
      if (Number(row[0]) > next) gap ??= { index: next, after: last };
      next = Number(row[0]) + 1;
      if (row[1] === "0") return;
      last = Number(row[1]);
      if (/^\d{16,}$/.test(row[1]) && BigInt(row[1]) > 2n ** 53n) isCut = true;
      else set.add(row[1]);
    });
  }
  const moves = set.finish();
  const known = gap?.after ?? (isCut ? Infinity : moves[moves.length - 1]);
  if (heapCount <= known + 1) return moves;
  throw new InputError(
    `This b-file ${gap ? `lacks term ${gap.index}` : "may be the start of a longer sequence"}, so it settles only the heaps up to ${known}. For the finite set of just its terms, give a file of its second column alone.`,
  );
}

/** Why a file's numbers may not all be moves, from its first rows and how many numbers it has. */
function doubtAbout(rows: readonly string[][], count: number): string | undefined {
  const [first, second] = rows;
  if (!second) return undefined;
  const numbers = rows.flat().map(Number.parseFloat);
  const isAscending = numbers.every((number, index) => index === 0 || number > numbers[index - 1]);
  const isEven = rows.every((row) => row.length === first.length);
  const isPlainList = isAscending && isEven && first.length !== 2;
  if (isPlainList) return undefined;
  if (first.length <= 3 && first.includes(String(count - first.length)))
    return "Its first line could be counts. If so, delete that line";
  return isEven && first.length > 1
    ? "It has several columns. Keep only that of the moves"
    : undefined;
}

/** It keeps no line, since a file may have a million. */
export function parseMovesFile(text: string, options: MovesFileOptions = {}): Float64Array {
  const { readAs } = options;
  const missing = MISSING_NUMBER.exec(text);
  if (missing) throw new InputError(`A move is a whole number; got ${quote(missing[1])}.`);
  if (readAs === undefined && countsUp(text)) {
    throw new InputError(
      "This could be an OEIS b-file, since its first column counts up. Add --read-as bfile to take the second column, or --read-as list to take every number.",
    );
  }
  const columns = readAs === undefined ? columnsOf(text) : undefined;
  if (columns)
    throw new InputError(
      `This has the columns ${columns.slice(0, 4).map(quote).join(" and ")}. Which has the moves? Keep only that one, or add --read-as list to take every number.`,
    );
  if (readAs === "bfile") return parseBFile(text, options);
  const set = new MoveSet();
  const list = new ListReader();
  const firstRows: string[][] = [];
  let rows = 0;
  let count = 0;
  // In a column, some numbers may have thousands separators, as in 1,200.
  let mayBeColumn = readAs === undefined;
  let grouped: TextRow | undefined;
  for (const line of numberRows(text)) {
    inRow(line, () => {
      if (readAs === undefined && /^\s*\[\d+\]\s+\d/.test(line.text))
        throw new InputError(
          `The number in brackets could be a move, or the index that R prints. Delete it, ${OR_LIST}`,
        );
      const row = list.read(readAs === "list" ? line.text.replace(/[()[\]{}]/g, " ") : line.text);
      for (const item of row) set.add(item);
      if (rows < TELLING_ROWS) firstRows.push(row);
      count += row.length;
      if (row.length > 1) grouped ??= line;
      mayBeColumn &&= row.length === 1 || /^\d{1,3}(,\d{3})+$/.test(row.join());
    });
    rows++;
  }
  if (mayBeColumn && grouped && rows > 1) {
    throw new InputError(
      `line ${grouped.number}: ${quote(grouped.text)} could be one move or several. Take out the thousands separators, or add --read-as list to take every number.`,
    );
  }
  const doubt = readAs === undefined && doubtAbout(firstRows, count);
  if (doubt) throw new InputError(`This file may hold more than moves. ${doubt}, ${OR_LIST}`);
  return set.finish();
}
