// A graph from plain text, with a move to a line.

import { InputError, quote } from "../base/errors.js";
import { runWork, type Work } from "../base/work.js";
import { inRow, rowsOf, type Syntax, type TextRow } from "../text/rows.js";
import type { GraphBuilder } from "./builder.js";
import { type ReadOptions, RowReader } from "./rows.js";

const TUPLE = /\([^()"\r\n]*\)(?=\s|-+>|→|$)/;
const NAME = /"[^"\r\n]+"|(?:[^\s,;#→-]|-(?!-*>))+/;

const NAMES: Syntax = {
  gap: /(?:[^\S\r\n]|[,;→]|-+>)*/y,
  cell: new RegExp(`${TUPLE.source}|${NAME.source}`, "y"),
  checkComment(text, comment) {
    if (/^#\d/.test(comment) || /\w$/.test(text))
      throw new InputError(
        "this # could be part of a name, or start a comment. Put a name in quotes, or a space on each side of the #.",
      );
  },
};

/** Refuses the other ways to write a graph that would pass for two names. */
function checkLine(line: string): void {
  const bare = line.replace(/"[^"]+"/g, "name");
  if (/^\s*[^\s,;]+:[ \t]+[^\s#]/.test(bare)) {
    throw new InputError(
      `${quote(line)} has a colon, like a list of options. Give each move a line, with no colon, or put a name that ends in one in quotes.`,
    );
  }
  if (/<-+>/.test(bare)) throw new InputError("A move goes one way, so <-> is no move.");
  if (/^\s*[([][^()[\]]*[,;][^()[\]]*[)\]][\s,;]*$/.test(bare)) {
    throw new InputError(
      `${quote(line)} could be one position or a move. Put a name in quotes, and a move in no brackets.`,
    );
  }
}

/** NetworkX ends each line with the edge's attributes, in braces. */
function withoutAttributes(cells: string[]): string[] {
  return cells[2]?.startsWith("{") && cells.at(-1)?.endsWith("}") ? cells.slice(0, 2) : cells;
}

function nameIn(cell: string): string {
  if (cell[0] === "(") return cell.replace(/,\s+/g, ",");
  return cell.length > 2 && cell[0] === '"' && cell.endsWith('"') ? cell.slice(1, -1) : cell;
}

function* build(whole: string, options: ReadOptions): Work<GraphBuilder> {
  const reader = new RowReader(options);
  const mayMislead = /[:<([]/.test(whole);
  const hasPlainNames = !/["(]/.test(whole);
  function add({ text, cells }: TextRow): void {
    if (mayMislead && cells.length <= 2) checkLine(text);
    reader.add(withoutAttributes(hasPlainNames ? cells : cells.map(nameIn)));
  }
  let rows = 0;
  for (const row of rowsOf(whole, NAMES)) {
    inRow(row, add);
    if (++rows % 4096 === 0) yield;
  }
  return reader.finish(/^(#.*\n|\s)*[^#\n]*(->|→)/.test(whole.slice(0, 4096)));
}

export function readLines(text: string, options: ReadOptions): Promise<GraphBuilder> {
  return runWork(build(text, options), options);
}
