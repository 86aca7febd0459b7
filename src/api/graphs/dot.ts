// A drawing of a graph, in Graphviz's DOT language.

import { printable } from "../../base/errors.js";
import { type Graph, insideOf } from "./graph.js";

/** Graphviz cannot lay out a label of any length. */
const LONGEST_LABEL = 256;

/** Inside a label, Graphviz reads backslashes and HTML entities. */
function labelOf(name: string): string {
  const shown = name.length > LONGEST_LABEL ? `${name.slice(0, LONGEST_LABEL)}...` : name;
  return printable(shown.replace(/\r\n?/g, "\n").replace(/[\ud800-\udfff]/gu, "\ufffd"))
    .replace(/["\\]/g, "\\$&")
    .replaceAll("&", "&amp;")
    .replaceAll("\n", "\\n");
}

/** The whole of a name that its label alters: UTF-16 in hex, in lines that Graphviz's scanner has room for. */
function nameAttribute(name: string): string {
  const hex = name.replace(/./gs, (unit) => unit.charCodeAt(0).toString(16).padStart(4, "0"));
  return `, grundy_name="${hex.replace(/.{4096}/g, "$&\\\n")}"`;
}

export function* dotLines(game: Graph): Generator<string> {
  const { starts, options, values } = insideOf(game);
  yield "digraph game {\n";
  for (const [index, name] of game.names.entries()) {
    const label = labelOf(name);
    const more =
      (values[index] === 0 ? ", style=filled" : "") + (label === name ? "" : nameAttribute(name));
    yield `  p${index} [label="${label}\\n*${values[index]}"${more}];\n`;
    for (const option of options.subarray(starts[index], starts[index + 1]))
      yield `  p${index} -> p${option}${values[option] === 0 ? " [style=bold]" : ""};\n`;
  }
  yield "}\n";
}

/**
 * A drawing of a game. Each position shows its value; losing ones are shaded, and winning moves bold.
 * @example
 * toDot(await graph("{{}, {{}}}")); // digraph game { ... }
 */
export function toDot(game: Graph): string {
  return [...dotLines(game)].join("");
}
