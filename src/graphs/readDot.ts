// A graph from Graphviz's DOT language. A node's id names it, except in a drawing by `toDot`.
//
// Graphviz's own parser would make every edge of `{...} -> {...}` before they could be counted, and
// could not be stopped meanwhile.

import { InputError, tooBig } from "../base/errors.js";
import { runWork, type Work } from "../base/work.js";
import { checkMoveCount, GraphBuilder } from "./builder.js";
import { DotTokens } from "./dotTokens.js";
import type { ReadOptions } from "./rows.js";

type Attributes = Map<string, string>;

/** A graph or a subgraph. */
interface Scope {
  readonly depth: number;
  readonly nodes: Set<string>;
  /** Only those that are set in it. */
  readonly edgeDefaults: Attributes;
  readonly outer?: Scope;
  readonly subgraphs: Map<string, Scope>;
}

/** A move from all of the sources to all of the targets. */
interface Edge {
  readonly sources: string[];
  readonly targets: string[];
  /** An invisible edge only shapes the drawing. */
  readonly isVisible: boolean;
  /** Whether its own statement gives its style. */
  readonly isStyled: boolean;
}

function defaultsOf({ outer, edgeDefaults }: Scope): Attributes {
  return new Map([...(outer ? defaultsOf(outer) : []), ...edgeDefaults]);
}

const MOST_DEPTH = 200;
const MOVES_PER_PAUSE = 2 ** 14;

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
  readonly edges: Edge[] = [];
  isStrict = false;

  readonly #tokens: DotTokens;
  #moves = 0;

  constructor(text: string) {
    this.#tokens = new DotTokens(text);
  }

  *graph(): Work {
    const tokens = this.#tokens;
    this.isStrict = tokens.take("strict");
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

  *#body(scope: Scope): Work {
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
  *#subgraph(outer: Scope): Work<string[]> {
    const tokens = this.#tokens;
    if (outer.depth === MOST_DEPTH) throw tooBig(`Subgraphs nest up to ${MOST_DEPTH} deep.`);
    const name = tokens.take("subgraph") && tokens.token.kind === "id" ? tokens.id() : undefined;
    const scope = (name !== undefined && outer.subgraphs.get(name)) || {
      depth: outer.depth + 1,
      nodes: new Set<string>(),
      edgeDefaults: new Map(),
      outer,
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

  *#statement(scope: Scope): Work {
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
    const attributes = this.#attributes(new Map());
    if (ends.length > 1) this.#connect(ends, attributes, scope);
    else for (const id of isOfNodes ? ends[0] : []) this.drawn.set(id, drawnName(attributes));
  }

  #connect(ends: string[][], own: Attributes, scope: Scope): void {
    const attributes = new Map([...defaultsOf(scope), ...own]);
    const isVisible = !/\binvis/.test(attributes.get("style") ?? "");
    if (isVisible && (attributes.get("dir") ?? "forward") !== "forward")
      throw new InputError(
        "An edge has a dir that is not forward, so which way its move goes is unclear.",
      );
    for (let step = 1; step < ends.length; step++) {
      this.edges.push({
        sources: ends[step - 1],
        targets: ends[step],
        isVisible,
        isStyled: own.has("style"),
      });
      this.#moves += ends[step - 1].length * ends[step].length;
      checkMoveCount(this.#moves);
    }
  }
}

/** In a strict graph, a later statement of an edge changes the earlier one. */
function* mergedEdges(edges: readonly Edge[]): Work<Edge[]> {
  const merged = new Map<string, Edge>();
  for (const edge of edges) {
    for (const from of edge.sources) {
      for (const to of edge.targets) {
        const key = JSON.stringify([from, to]);
        if (edge.isStyled || !merged.has(key))
          merged.set(key, { ...edge, sources: [from], targets: [to] });
      }
      yield;
    }
  }
  return [...merged.values()];
}

function* build(text: string): Work<GraphBuilder> {
  const reader = new DotReader(text);
  yield* reader.graph();
  const { ids, drawn } = reader;
  const needsMerging = reader.isStrict && reader.edges.some(({ isVisible }) => !isVisible);
  const edges = needsMerging ? yield* mergedEdges(reader.edges) : reader.edges;
  const isDrawing = new Set(drawn.values()).add(undefined).size > drawn.size;
  const builder = new GraphBuilder();
  const position = (id: string): number =>
    builder.position((isDrawing ? drawn.get(id) : undefined) ?? id);
  for (const id of isDrawing ? [...drawn.keys(), ...ids] : ids) yield void position(id);
  let moves = 0;
  for (const { sources, targets } of edges.filter(({ isVisible }) => isVisible)) {
    const options = targets.map(position);
    for (const from of sources.map(position)) {
      for (const to of options) {
        builder.move(from, to);
        if (++moves % MOVES_PER_PAUSE === 0) yield;
      }
    }
  }
  return builder;
}

export function readDot(text: string, options: ReadOptions): Promise<GraphBuilder> {
  return runWork(build(text), options);
}
