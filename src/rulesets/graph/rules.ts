// A game that is given as a graph, which `grundy-wasm/graphs` has read and solved. A position is a name.

import { shownName } from "../../base/errors.js";
import type { Ruleset } from "../../game/ruleset.js";

export interface GraphLike {
  readonly misere?: boolean;
  valueAt(name: string): number;
  /** No play from there lasts more moves, and every move makes it less. */
  lengthAt(name: string): number;
  optionsOf(name: string): string[];
}

export interface GraphPosition {
  readonly graph: GraphLike;
  readonly name: string;
}

export interface GraphRules {
  readonly ruleset: "graph";
  readonly graph: GraphLike;
}

/** The positions of one graph are of one game. */
const rulesOfGraph = new WeakMap<GraphLike, GraphRules>();

export const graph: Ruleset<GraphRules, string> = {
  name: "graph",
  words: [],
  help: [],
  samples: [],
  parse: () => undefined,
  spell: () => "graph",
  describe: () => "A move follows an edge of the graph.",
  traits: () => ({ mostParts: 1, isHeap: false, hasValues: true }),
  parsePosition: (_rules, name) => name,
  adopt(given) {
    if (!("graph" in given)) return undefined;
    const { graph: solved, name } = given as GraphPosition;
    const rules = rulesOfGraph.get(solved) ?? { ruleset: "graph", graph: solved };
    rulesOfGraph.set(solved, rules);
    return { rules, at: name };
  },
  spellPosition: (_rules, name) => name,
  moves: (rules, name) => rules.graph.optionsOf(name).map((option) => ({ to: [option] })),
  describeMove: (_rules, name, { to }) =>
    `move from ${shownName(name)} to ${shownName(String(to[0]))}`,
};
