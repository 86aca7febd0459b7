// A graph's moves from CSV, a piece at a time, so that Ctrl-C is heard.

import { pipeline } from "node:stream/promises";
import { InputError, placed, quote } from "../base/errors.js";
import { yieldToEventLoop } from "../base/platform.js";
import type { GraphBuilder } from "../graphs/builder.js";
import { columnsOf, type ReadOptions, RowReader } from "../graphs/rows.js";

const DELIMITERS = [",", ";", "\t"];
const SETTINGS = { record_delimiter: ["\r\n", "\n", "\r"], trim: true, relax_column_count: true };
const PIECE_BYTES = 2 ** 14;
/** A comment is a line that starts with "# ", or that has a # and then no delimiter. `#2,y` is a move, and a quoted cell holds no comment. */
const CELL_OR_COMMENT = /(?<=^|[,;\t])( *(?:"[^"]*")+)|^[ \t]*#(?:#* .*|[^,;\t\r\n]*)$/gm;

const filled = (cells: string[]): string[] => cells.slice(0, cells.findLastIndex(Boolean) + 1);

/** A file has one delimiter: that of its heading, or else the one that makes the most of its first rows moves. */
async function delimiterOf(text: string): Promise<string> {
  const { parse } = await import("csv-parse/sync");
  const scores = DELIMITERS.map((delimiter) => {
    const settings = { ...SETTINGS, delimiter, skip_records_with_error: true };
    const rows: string[][] = parse(text.slice(0, PIECE_BYTES), settings);
    return rows.some(columnsOf) ? Infinity : rows.filter((row) => filled(row).length === 2).length;
  });
  const best = Math.max(...scores);
  const [first, second] = DELIMITERS.filter((_, index) => scores[index] === best);
  if (best > 0 && second) {
    throw new InputError(
      `Cells could end at ${quote(first)} or at ${quote(second)}. Say which by a heading: from${first}to, or from${second}to.`,
    );
  }
  return first;
}

async function* piecesOf(bytes: Buffer, signal?: AbortSignal): AsyncGenerator<Buffer> {
  for (let from = 0; from < bytes.length; from += PIECE_BYTES) {
    await yieldToEventLoop(signal);
    yield bytes.subarray(from, from + PIECE_BYTES);
  }
}

export async function readCsv(whole: string, options: ReadOptions): Promise<GraphBuilder> {
  const { CsvError, parse } = await import("csv-parse");
  const text = whole.includes("#") ? whole.replace(CELL_OR_COMMENT, "$1") : whole;
  const delimiter = await delimiterOf(text);
  const reader = new RowReader(options);
  const parser = parse({ ...SETTINGS, delimiter });
  // The parser hands a row on before it reads the next, so its count is that row's line. Its own
  // `on_record` would tell the same, at four times the cost of parsing.
  const place = (): string => `line ${parser.info.lines}`;
  const alone: [string, string][] = [];
  parser.on("data", (row: string[]) => {
    const cells = filled(row);
    if (cells.length === 1 && /^[^,;\t]+[,;\t][^,;\t]+$/.test(cells[0]))
      alone.push([place(), cells[0]]);
    try {
      reader.add(cells);
    } catch (error) {
      parser.destroy(placed(error, place()) as Error);
    }
  });
  try {
    await pipeline(piecesOf(Buffer.from(text), options.signal), parser);
  } catch (error) {
    throw error instanceof CsvError ? new InputError(error.message) : error;
  }
  const builder = reader.finish();
  for (const [line, cell] of alone) {
    if (cell.split(/[,;\t]/).every((part) => builder.find(part) < 0)) continue;
    throw new InputError(
      `${line}: ${quote(cell)} looks like a move with another delimiter. A file has one, and this one's is ${quote(delimiter)}.`,
    );
  }
  return builder;
}
