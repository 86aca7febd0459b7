// The ways that a graph is given: a list of moves, JSON, DOT, nested sets, or a function.

import { InputError, isList, quote } from "../base/errors.js";
import { parseJson } from "../base/storedJson.js";
import { runWork, type Work } from "../base/work.js";
import { GraphBuilder, type Name } from "./builder.js";
import { readLines } from "./lines.js";
import { readDot } from "./readDot.js";
import type { ReadOptions } from "./rows.js";

/** A game as a function, which is called once for each position that a play from `start` can reach. */
export interface Explored<Position> {
  readonly start: Position;
  moves(position: Position): Iterable<Position>;
  /** A position's name, which is the same for equal positions. By default its text, or for an object its JSON. */
  name?(position: Position): Name;
}

/** Text, pairs, each position's options by name, or a function. */
export type GraphInput<Position = unknown> =
  | string
  | Iterable<readonly Name[]>
  | { readonly [from: string]: readonly Name[] }
  | Explored<Position>;

/** The name of a nested set is its text, up to this length, and past it # and a number. */
const LONGEST_SET_NAME = 200;

/** How the formats that are not read start. */
const OTHER_FORMATS = Object.entries({
  GML: /^(?:(?:Creator|Version) .*\s+)*graph\s*\[/,
  "XML, such as GraphML or GEXF": /^<(\?xml|graphml|gexf)/i,
  Pajek: /^(%.*\s+)*\*(vertices|network)\b/i,
  DIMACS: /^(c\b.*\s+)*p \w+ \d+ \d+/,
  "Matrix Market": /^%%MatrixMarket/,
  Mermaid: /^(```mermaid|(graph|flowchart) (TD|TB|BT|LR|RL)\b(?!\s*\{))/,
  graph6: /^>>(di)?(graph|sparse)6<</,
  LEDA: /^LEDA\.GRAPH/,
});
const LEADING_COMMENT = /\s*(?:(?:#|\/\/).*|\/\*[\s\S]*?\*\/)/y;
const COMMENTS = /\/\/.*|\/\*[\s\S]*?\*\/|^#.*/gm;
const DOT = /^(strict\s+)?(di)?graph\b\s*("[^"]*"|[^\s{]+)?\s*\{/i;

function readNestedSets(text: string): GraphBuilder {
  const builder = new GraphBuilder();
  const known = new Map<string, number>();
  const open: Set<number>[] = [new Set()];
  for (const brace of text.replaceAll("∅", "{}").replace(/[^{}]/g, "")) {
    if (brace === "{") {
      open.push(new Set());
      continue;
    }
    if (open.length === 1)
      throw new InputError("These nested sets close a brace that is not open.");
    const members = [...(open.pop() ?? [])].sort((a, b) => a - b);
    let index = known.get(members.join());
    if (index === undefined) {
      const names = members.map((member) => builder.names[member]);
      const name = `{${names.sort((a, b) => a.length - b.length || (a < b ? -1 : 1)).join()}}`;
      const isLong = name.length > LONGEST_SET_NAME || name.includes("#");
      index = builder.position(isLong ? `#${builder.names.length}` : name);
      known.set(members.join(), index);
      for (const member of members) builder.move(index, member);
    }
    open[open.length - 1].add(index);
  }
  if (open.length > 1) throw new InputError("These nested sets leave a brace open.");
  return builder;
}

function* explore<Position>({ start, moves, name }: Explored<Position>): Work<GraphBuilder> {
  const builder = new GraphBuilder();
  const nameOf = (position: Position): unknown => {
    if (name) return name(position);
    if (position instanceof Set || position instanceof Map)
      throw new InputError("A Set or a Map has no JSON to be named by, so give a name function.");
    return typeof position === "object" ? JSON.stringify(position) : position;
  };
  builder.nameOf = (position) => nameOf(position as Position);
  const positions = [start];
  builder.position(nameOf(start));
  for (const [from, position] of positions.entries()) {
    const options = moves(position);
    if (!isList(options))
      throw new InputError(
        `moves must return a list; for ${quote(builder.names[from])} it gave ${quote(options)}.`,
      );
    for (const option of options) {
      const to = builder.position(nameOf(option));
      if (to === positions.length) positions.push(option);
      builder.move(from, to);
    }
    if (from % 1024 === 0) yield;
  }
  return builder;
}

function readData(data: unknown): GraphBuilder {
  if (typeof data !== "object" || data === null)
    throw new InputError(
      `A graph is text, a list of moves, or each position's options; got ${quote(data)}.`,
    );
  const builder = new GraphBuilder();
  const { links, edges = links, nodes, directed } = data as Record<string, unknown>;
  if (directed === false)
    throw new InputError(
      "This graph is undirected, so its edges are not moves. Give a directed one.",
    );
  // An edge list in a wrapper, as graph tools save it, is not a position called "edges".
  const isWrapped = Array.isArray(edges) && (typeof edges[0] === "object" || directed === true);
  if (isWrapped && Array.isArray(nodes))
    for (const node of nodes) builder.position(node?.id ?? node);
  if (isWrapped || (Symbol.iterator in data && !(data instanceof Map))) {
    for (const move of isWrapped ? edges : (data as Iterable<unknown>)) {
      const { from, to, source = from, target = to } = Object(move);
      const [first, ...rest] = Array.isArray(move) ? move : [source, target];
      if (rest.length > 1)
        throw new InputError(`A move is two names, from and to; got ${quote(String(move))}.`);
      const index = builder.position(first);
      if (rest.length > 0) builder.move(index, builder.position(rest[0]));
    }
    return builder;
  }
  for (const [name, options] of data instanceof Map ? data : Object.entries(data)) {
    if (!Array.isArray(options))
      throw new InputError(`The options of ${quote(name)} are a list; got ${quote(options)}.`);
    const from = builder.position(name);
    for (const option of options) builder.move(from, builder.position(option));
  }
  return builder;
}

/** Reads text in whichever format it has. `readRows` is for a list of moves. */
export async function readGraphText(
  text: string,
  options: ReadOptions,
  readRows = readLines,
): Promise<GraphBuilder> {
  if (text.includes("\0")) throw new InputError("This is not UTF-8 text. Save it as UTF-8.");
  if (/^\s*[{∅]/.test(text) && !/[^\s{},∅]/.test(text) && readRows === readLines)
    return readNestedSets(text);
  if (/^\s*(\{\s*"|\[\s*[[\]{])/.test(text) && readRows === readLines)
    return readData(parseJson(text.trim()));
  let from = 0;
  for (LEADING_COMMENT.lastIndex = 0; LEADING_COMMENT.test(text); )
    from = LEADING_COMMENT.lastIndex;
  const start = text.slice(from, from + 4096).trimStart();
  if (DOT.test(start) || DOT.test(start.replace(COMMENTS, " "))) return readDot(text, options);
  const [format] = OTHER_FORMATS.find(([, pattern]) => pattern.test(start)) ?? [];
  if (format)
    throw new InputError(
      `This is ${format}, which is not read. Save it as DOT, JSON or a move to a line.`,
    );
  if (/^(```|~~~)\w*\s*[\r\n]/.test(start))
    throw new InputError(
      "This graph is inside a Markdown fence. Delete the two lines of the fence.",
    );
  return readRows(text, options);
}

export async function readGraph<Position>(
  input: GraphInput<Position>,
  options: ReadOptions,
): Promise<GraphBuilder> {
  if (typeof input === "string") return readGraphText(input, options);
  const isExplored = typeof (input as Explored<Position> | null)?.moves === "function";
  return isExplored ? runWork(explore(input as Explored<Position>), options) : readData(input);
}
