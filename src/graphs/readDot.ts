// A graph from Graphviz's DOT language. A node's id names it, except in a drawing by `toDot`.
//
// Graphviz's own parser would make every edge of `{...} -> {...}` before they could be counted, and
// could not be stopped meanwhile.

import { InputError, tooBig } from "../errors.js";
import { patiently } from "../platform.js";
import { checkMoveCount, GraphBuilder } from "./builder.js";
import { DotTokens } from "./dotTokens.js";
import type { ReadOptions } from "./rows.js";

type Attributes = Map<string, string>;

/** A graph or a subgraph. */
interface Scope {
  readonly depth: number;
  readonly nodes: Set<string>;
  readonly edgeDefaults: Attributes;
  readonly subgraphs: Map<string, Scope>;
}

const MOST_DEPTH = 200;
const MOVES_IN_A_TURN = 2 ** 14;

/** The name that `toDot` drew. */
function drawnName(attributes: Attributes): string | undefined {
  const hex = attributes.get("grundy_name")?.replace(/[^\da-f]/g, "");
  if (hex) return hex.replace(/..../g, (unit) => String.fromCharCode(Number.parseInt(unit, 16)));
  return /^(.*)\\n\*\d+$/s.exec(attributes.get("label") ?? "")?.[1];
}

class DotReader {
  /** In the order of first mention. */
  readonly ids = new Set<string>();
  /** The nodes that have a statement of their own, with any name that was drawn for them. */
  readonly drawn = new Map<string, string | undefined>();
  /** Each has a move from all of its first nodes to all of its second. */
  readonly edges: [string[], string[]][] = [];
  hasInvisible = false;

  readonly #tokens: DotTokens;
  #moves = 0;

  constructor(text: string) {
    this.#tokens = new DotTokens(text);
  }

  *graph(): Generator<undefined> {
    const tokens = this.#tokens;
    tokens.take("strict");
    if (!tokens.take("digraph"))
      throw new InputError(
        "This DOT graph is undirected, so its edges are not moves. Give a digraph.",
      );
    if (tokens.token.kind === "id") tokens.id();
    yield* this.#body({ depth: 0, nodes: this.ids, edgeDefaults: new Map(), subgraphs: new Map() });
    tokens.expect("end");
  }

  #attributes(attributes: Attributes): Attributes {
    const tokens = this.#tokens;
    while (tokens.take("[")) {
      while (!tokens.take("]")) {
        const key = tokens.id();
        attributes.set(key, tokens.take("=") ? tokens.id() : "true");
        if (!tokens.take(",")) tokens.take(";");
      }
    }
    return attributes;
  }

  *#body(scope: Scope): Generator<undefined> {
    const tokens = this.#tokens;
    tokens.expect("{");
    while (!tokens.take("}")) {
      if (tokens.take("edge")) this.#attributes(scope.edgeDefaults);
      else if (tokens.take("graph") || tokens.take("node")) this.#attributes(new Map());
      else if (!tokens.take(";")) yield* this.#statement(scope);
      yield;
    }
  }

  /** A subgraph that is opened again by its name keeps its nodes. */
  *#subgraph(outer: Scope): Generator<undefined, string[]> {
    const tokens = this.#tokens;
    if (outer.depth === MOST_DEPTH) throw tooBig(`Subgraphs nest up to ${MOST_DEPTH} deep.`);
    const name = tokens.take("subgraph") && tokens.token.kind === "id" ? tokens.id() : undefined;
    const scope = (name !== undefined && outer.subgraphs.get(name)) || {
      depth: outer.depth + 1,
      nodes: new Set<string>(),
      edgeDefaults: new Map(outer.edgeDefaults),
      subgraphs: new Map(),
    };
    if (name !== undefined) outer.subgraphs.set(name, scope);
    yield* this.#body(scope);
    return [...scope.nodes];
  }

  /** Some nodes with commas between, each maybe with a port. None, if this is `key = value`. */
  #nodes(): string[] {
    const tokens = this.#tokens;
    const ids: string[] = [];
    do {
      ids.push(tokens.id());
      if (tokens.take("=")) {
        tokens.id();
        return [];
      }
      while (tokens.take(":")) tokens.id();
    } while (tokens.take(","));
    return ids;
  }

  *#statement(scope: Scope): Generator<undefined> {
    const tokens = this.#tokens;
    const isOfNodes = tokens.token.kind === "id";
    const ends: string[][] = [];
    do {
      const isSubgraph = ["{", "subgraph"].includes(tokens.token.kind);
      const ids = isSubgraph ? yield* this.#subgraph(scope) : this.#nodes();
      for (const id of ids) {
        this.ids.add(id);
        scope.nodes.add(id);
      }
      ends.push(ids);
    } while (tokens.take("->"));
    const attributes = this.#attributes(new Map(ends.length > 1 ? scope.edgeDefaults : []));
    if (ends.length > 1) this.#connect(ends, attributes);
    else for (const id of isOfNodes ? ends[0] : []) this.drawn.set(id, drawnName(attributes));
  }

  #connect(ends: string[][], attributes: Attributes): void {
    if (/\binvis/.test(attributes.get("style") ?? "")) {
      this.hasInvisible = true;
      return;
    }
    if ((attributes.get("dir") ?? "forward") !== "forward")
      throw new InputError(
        "An edge has a dir that is not forward, so which way its move goes is unclear.",
      );
    for (let step = 1; step < ends.length; step++) {
      this.edges.push([ends[step - 1], ends[step]]);
      this.#moves += ends[step - 1].length * ends[step].length;
      checkMoveCount(this.#moves);
    }
  }
}

function* build(text: string, { onNotice }: ReadOptions): Generator<undefined, GraphBuilder> {
  const reader = new DotReader(text);
  yield* reader.graph();
  const { ids, drawn, edges } = reader;
  if (reader.hasInvisible)
    onNotice?.("Edges with style=invis only shape the drawing, so they are not moves.");
  const isDrawing = new Set(drawn.values()).add(undefined).size > drawn.size;
  const builder = new GraphBuilder();
  const position = (id: string): number =>
    builder.position((isDrawing ? drawn.get(id) : undefined) ?? id);
  for (const id of isDrawing ? [...drawn.keys(), ...ids] : ids) yield void position(id);
  let moves = 0;
  for (const [sources, targets] of edges) {
    const options = targets.map(position);
    for (const from of sources.map(position)) {
      for (const to of options) {
        builder.move(from, to);
        if (++moves % MOVES_IN_A_TURN === 0) yield;
      }
    }
  }
  return builder;
}

export function readDot(text: string, options: ReadOptions): Promise<GraphBuilder> {
  return patiently(build(text, options), options.signal);
}
