// A graph from plain text, with a move to a line.

import { InputError, quote, within } from "../base/errors.js";
import { yieldToEventLoop } from "../base/platform.js";
import type { GraphBuilder } from "./builder.js";
import { type ReadOptions, RowReader } from "./rows.js";

const GAP = /(?:[^\S\r\n]|[,;→]|-+>)*/y;
const COMMENT = /#[^\r\n]*/y;
const TUPLE = /\([^()"\r\n]*\)(?=\s|-+>|→|$)/;
const NAME = new RegExp(`${TUPLE.source}|${/"[^"\r\n]+"|(?:[^\s,;#→-]|-(?!-*>))+/.source}`, "y");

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

export async function readLines(text: string, options: ReadOptions): Promise<GraphBuilder> {
  const reader = new RowReader(options);
  // Sticky tests, since a match would make an array for each of many millions of names.
  const endOf = (pattern: RegExp, from: number): number => {
    pattern.lastIndex = from;
    return pattern.test(text) ? pattern.lastIndex : from;
  };
  const mayMislead = /[:<([]/.test(text);
  let cells: string[] = [];
  let line = 1;
  let lineStart = 0;
  let at = endOf(GAP, 0);
  const place = (): string => `line ${line}`;
  const addRow = (): void => {
    if (mayMislead && cells.length <= 2) checkLine(text.slice(lineStart, at));
    reader.add(withoutAttributes(cells));
  };
  for (; at <= text.length; at = endOf(GAP, at)) {
    const end = endOf(NAME, at);
    if (end > at) {
      const quotes = Number(end > at + 2 && text[at] === '"' && text[end - 1] === '"');
      const name = text.slice(at + quotes, end - quotes);
      cells.push(text[at] === "(" ? name.replace(/,\s+/g, ",") : name);
      at = end;
      continue;
    }
    within(place, addRow);
    if (text[at] === "#" && (/\d/.test(text[at + 1]) || /\w/.test(text[at - 1] ?? "")))
      throw new InputError(
        `${place()}: this # could be part of a name, or start a comment. Put a name in quotes, or a space on each side of the #.`,
      );
    cells = [];
    if (text[at] === "#") at = endOf(COMMENT, at);
    at += text.startsWith("\r\n", at) ? 2 : 1;
    lineStart = at;
    if (++line % 4096 > 0) continue;
    await yieldToEventLoop();
    options.signal?.throwIfAborted();
  }
  return reader.finish(/^(#.*\n|\s)*[^#\n]*(->|→)/.test(text.slice(0, 4096)));
}
