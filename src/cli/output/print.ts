// Standard output: bytes with back-pressure, and results as JSON or as lines.

import { fstatSync, writeFileSync } from "node:fs";
import { decimal } from "../../base/arithmetic.js";
import { printable } from "../../base/errors.js";
import { attempt, explainFileError } from "../../io/files.js";
import { interrupted } from "../run.js";

/** The other end of the pipe has closed, as `head` does. The command ends quietly. */
export class ReaderLeft extends Error {}

// Each write's own callback gets the error; unheard, the event would end the process.
process.stdout.on("error", () => {});

/** Node's own stream drops the count of a short write to a file, as when the disk fills. */
const isFile = fstatSync(process.stdout.fd).isFile();

/** Resolves once the data is written, and so may be changed. */
export function print(given: string | Uint8Array): Promise<void> {
  const data = typeof given === "string" ? printable(given) : given;
  if (isFile)
    return attempt("write the output", async () => writeFileSync(process.stdout.fd, data));
  return new Promise((resolve, reject) => {
    const interrupt = (): void => reject(interrupted.reason);
    interrupted.addEventListener("abort", interrupt);
    process.stdout.write(data, (error?: NodeJS.ErrnoException | null) => {
      interrupted.removeEventListener("abort", interrupt);
      if (!error) resolve();
      else
        reject(
          error.code === "EPIPE" ? new ReaderLeft() : explainFileError("write the output", error),
        );
    });
  });
}

const PIECE_CHARACTERS = 2 ** 18;

/** Short parts, joined into pieces that are worth a write. */
export function* inPieces(parts: Iterable<string>): Generator<string> {
  let piece = "";
  for (const part of parts) {
    piece += part;
    if (piece.length < PIECE_CHARACTERS) continue;
    yield piece;
    piece = "";
  }
  yield piece;
}

/** Prints text that may be too long for one string. */
export async function printAll(parts: Iterable<string>): Promise<void> {
  for (const piece of inPieces(parts)) await print(piece);
}

const MOST_EXACT = 2n ** 53n;

function withoutBigint(_key: string, field: unknown): unknown {
  if (typeof field !== "bigint") return field;
  return field > MOST_EXACT ? decimal(field) : Number(field);
}

/** Integers past 2^53 become strings, which no JSON reader rounds. */
export function toJson(fields: object): string {
  const members = Object.entries(fields)
    .filter(([, field]) => field !== undefined)
    .map(([name, field]) => {
      // A replacer would take most of the time of a long list.
      const isPlain = Array.isArray(field) && field.every((each) => typeof each === "number");
      return `${JSON.stringify(name)}:${JSON.stringify(field, isPlain ? undefined : withoutBigint)}`;
    });
  return `{${members.join()}}`;
}

export function toLines(fields: object, width = 9): string {
  return Object.entries(fields)
    .filter(([, field]) => field !== undefined)
    .map(([name, field]) => `${name.padEnd(width)} ${field}\n`)
    .join("");
}

/** A longer cell sticks out of its column, so that it does not widen every row. */
const WIDEST_COLUMN = 200;

/** Rows under their headings, aligned to the right, after a blank line. `rowAt` is called twice for each. */
export function* columnLines(
  headings: string[],
  count: number,
  rowAt: (index: number) => (number | string)[],
): Generator<string> {
  const widths = headings.map(({ length }) => length);
  const greatest = headings.map(() => 0);
  for (let index = 0; index < count; index++) {
    const row = rowAt(index);
    for (let column = 0; column < row.length; column++) {
      const cell = row[column];
      // A whole number is no wider than a greater one.
      if (typeof cell === "number" && cell >>> 0 === cell) {
        greatest[column] = Math.max(greatest[column], cell);
        continue;
      }
      const { length } = String(cell);
      if (length <= WIDEST_COLUMN) widths[column] = Math.max(widths[column], length);
    }
  }
  for (const [column, number] of greatest.entries())
    widths[column] = Math.max(widths[column], String(number).length);
  function lineOf(row: (number | string)[]): string {
    let line = String(row[0]).padStart(widths[0]);
    for (let column = 1; column < row.length; column++)
      line += `  ${String(row[column]).padStart(widths[column])}`;
    return `${line}\n`;
  }
  yield `\n${lineOf(headings)}`;
  for (let index = 0; index < count; index++) yield lineOf(rowAt(index));
}

export function toColumns(headings: string[], rows: (number | string)[][]): string {
  return [...columnLines(headings, rows.length, (index) => rows[index])].join("");
}
