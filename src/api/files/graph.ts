// A graph from a file. The readers are loaded only when there is such a file.

import { extname } from "node:path";
import { InputError, quote, withinAsync } from "../../base/errors.js";
import { parseFile } from "../../io/files.js";
import type { Graph, GraphOptions } from "../graphs/graph.js";

export async function readGraphFile(path: string, options: GraphOptions): Promise<Graph> {
  const { solveGraph } = await import("../graphs/graph.js");
  const { readGraphText } = await import("../../graphs/read.js");
  const text = parseFile(path, (whole) => whole);
  return withinAsync(path, async () => {
    const isCsv = [".csv", ".tsv"].includes(extname(path).toLowerCase());
    const builder = await readGraphText(
      text,
      { signal: options.signal, header: options.header },
      isCsv ? (await import("../../io/readCsv.js")).readCsv : undefined,
    );
    if (builder.names.length === 0)
      throw new InputError("There is no position in this file. Give a move to a line: from to");
    const garbled = builder.names.find((name) => name.includes("\uFFFD"));
    if (garbled !== undefined)
      throw new InputError(`The name ${quote(garbled)} is not UTF-8. Save the file as UTF-8.`);
    return solveGraph(builder, options);
  });
}
