// A graph from a file, and a position in one. The readers are loaded only when there is such a file.

import { extname } from "node:path";
import type { Graph, GraphOptions } from "../../api/graphs/graph.js";
import { InputError, quote, withinAsync } from "../../base/errors.js";
import { parseFile } from "../../io/files.js";
import type { GraphPosition } from "../../rulesets/graph/rules.js";
import { unquote } from "../../text/typed.js";
import type { RunFlags } from "../run.js";

export async function readGraphFile(
  path: string,
  { header }: RunFlags,
  options: GraphOptions,
): Promise<Graph> {
  const { solveGraph } = await import("../../api/graphs/graph.js");
  const { readGraphText } = await import("../../graphs/read.js");
  const text = parseFile(path, (whole) => whole);
  return withinAsync(path, async () => {
    const isCsv = [".csv", ".tsv"].includes(extname(path).toLowerCase());
    const builder = await readGraphText(
      text,
      { signal: options.signal, header },
      isCsv ? (await import("./readCsv.js")).readCsv : undefined,
    );
    if (builder.names.length === 0)
      throw new InputError("There is no position in this file. Give a move to a line: from to");
    const garbled = builder.names.find((name) => name.includes("\uFFFD"));
    if (garbled !== undefined)
      throw new InputError(`The name ${quote(garbled)} is not UTF-8. Save the file as UTF-8.`);
    return solveGraph(builder, options);
  });
}

const graphs = new Map<string, Graph>();

export const namesFile = (position: string): boolean => /^graph\s*:/i.test(unquote(position));

/** Of `graph:FILE@NAME`. Each file is read once. */
export async function positionInFile(
  text: string,
  flags: RunFlags,
  options: GraphOptions,
): Promise<GraphPosition> {
  const [, path, name] = /^graph\s*:(.+?)@(.+)$/is.exec(unquote(text)) ?? [];
  if (path === undefined)
    throw new InputError(`A position in a graph is graph:FILE@NAME; got ${quote(text)}.`);
  const graph = graphs.get(path) ?? (await readGraphFile(unquote(path), flags, options));
  graphs.set(path, graph);
  return graph.at(name.trim());
}
