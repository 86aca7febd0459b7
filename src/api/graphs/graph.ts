// A finite game without cycles, solved.

import { InputError, printable, quote } from "../../base/errors.js";
import { checkKeys } from "../../base/optionKeys.js";
import { type GraphBuilder, type Name, textOf } from "../../graphs/builder.js";
import type { Moves } from "../../graphs/moves.js";
import { type GraphInput, readGraph } from "../../graphs/read.js";
import type { ReadOptions } from "../../graphs/rows.js";
import { type GraphSolution, graphTask } from "../../graphs/task.js";
import type { GraphPosition } from "../../rulesets/graph/rules.js";
import type { RunOptions } from "../../runtime/options.js";
import { resultOf } from "../../runtime/runTask.js";

/** Its arrays are by position, in the order of `names`. Its methods take a name, or a position of a graph that a function gave, and refuse an unknown one. */
export interface Graph<Position = never> {
  /** In the order of first mention. */
  readonly names: readonly string[];
  /** In misere play a position with no move has value 1, and values do not add. */
  readonly values: Uint32Array;
  /** Only if it was solved for misere play. */
  readonly misere?: true;
  /** The most moves that a play from each position can last. */
  readonly lengths: Uint32Array;
  /** The least i for which each position lies in P_i, if its value is 0, or else in N_i. */
  readonly layers: Uint32Array;
  valueAt(name: Name | Position): number;
  outcomeAt(name: Name | Position): "P" | "N";
  lengthAt(name: Name | Position): number;
  optionsOf(name: Name | Position): string[];
  /** The options of value 0. */
  winningMoves(name: Name | Position): string[];
  /** The position, as a component for `solve` and `verify`. */
  at(name: Name | Position): GraphPosition;
}

export interface GraphOptions extends Omit<RunOptions, "kernel">, ReadOptions {
  /** Whoever moves last loses. */
  readonly misere?: boolean;
}

type Inside = Moves & GraphSolution & { indexOf(name: Name): number };

const insides = new WeakMap<Graph, Inside>();
const CYCLE_SHOWN = 20;

export function insideOf(graph: Graph): Inside {
  const inside = insides.get(graph);
  if (!inside) throw new InputError(`This takes the result of graph(); got ${quote(graph)}.`);
  return inside;
}

function cycleError(cycle: string[]): InputError {
  const shown =
    cycle.length > CYCLE_SHOWN
      ? [...cycle.slice(0, CYCLE_SHOWN), `(${cycle.length - CYCLE_SHOWN} more)`]
      : cycle;
  return new InputError(
    `Play could go on for ever, round the cycle ${printable([...shown, cycle[0]].join(" -> "))}.`,
  );
}

/** Misere play is normal play in which every position that has no move gets one, to a new last position. */
function withLastMove({ starts, options }: Moves): Moves {
  const count = starts.length - 1;
  const ends = starts.filter((start, position) => start === starts[position + 1]).length;
  const longer = {
    starts: new Uint32Array(count + 2),
    options: new Uint32Array(options.length + ends),
  };
  let at = 0;
  for (let position = 0; position < count; position++) {
    if (starts[position] === starts[position + 1]) longer.options[at++] = count;
    for (let move = starts[position]; move < starts[position + 1]; move++)
      longer.options[at++] = options[move];
    longer.starts[position + 1] = at;
  }
  longer.starts[count + 1] = at;
  return longer;
}

function withoutLastMove({ values, lengths, layers, order }: GraphSolution): GraphSolution {
  return {
    values: values.slice(0, -1),
    lengths: lengths.slice(0, -1).map((length) => length - 1),
    layers: layers.slice(0, -1),
    order: order.filter((position) => position < order.length - 1),
  };
}

export async function solveGraph(
  builder: GraphBuilder,
  options: GraphOptions,
): Promise<Graph<unknown>> {
  const { names } = builder;
  const { misere } = options;
  const request = builder.moves();
  const found = await resultOf(graphTask, misere ? withLastMove(request) : request, options);
  if ("cycle" in found) throw cycleError(found.cycle.map((position) => names[position]));
  const solved = misere ? withoutLastMove(found) : found;
  const { values, lengths, layers } = solved;
  function indexOf(given: unknown): number {
    const isName =
      typeof given === "string" || (typeof given !== "object" && builder.find(given) >= 0);
    const name = isName || !builder.nameOf ? given : builder.nameOf(given);
    const index = builder.find(name);
    if (index < 0) throw new InputError(`The graph has no position ${quote(textOf(name))}.`);
    return index;
  }
  function optionsAt(name: unknown): number[] {
    const index = indexOf(name);
    const options: number[] = [];
    for (let at = request.starts[index]; at < request.starts[index + 1]; at++)
      options.push(request.options[at]);
    return options;
  }
  const result: Graph<unknown> = {
    names: [...names],
    values: values.slice(),
    lengths: lengths.slice(),
    layers,
    ...(misere && { misere }),
    valueAt: (name) => values[indexOf(name)],
    outcomeAt: (name) => (values[indexOf(name)] === 0 ? "P" : "N"),
    lengthAt: (name) => lengths[indexOf(name)],
    optionsOf: (name) => optionsAt(name).map((option) => names[option]),
    winningMoves: (name) =>
      optionsAt(name)
        .filter((option) => values[option] === 0)
        .map((option) => names[option]),
    at: (name) => ({ graph: result, name: names[indexOf(name)] }),
  };
  insides.set(result, { ...request, ...solved, indexOf });
  return result;
}

/**
 * Solves a game that is given by its positions and moves.
 * @throws {@link InputError} on bad input, or a cycle, which it shows.
 * @example
 * (await graph("a b\nb c\na c")).valueAt("a"); // 2
 */
export async function graph<Position>(
  input: GraphInput<Position>,
  options: GraphOptions = {},
): Promise<Graph<Position>> {
  checkKeys(options, "header", "misere");
  return solveGraph(await readGraph(input, options), options);
}
