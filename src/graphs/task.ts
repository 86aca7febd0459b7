// Solves a game that is given as a graph: the memory of assembly/graph.ts.

import type { Engine } from "../engine/driver.js";
import { Arena, withInstance } from "../engine/instance.js";
import type { Step, Task } from "../engine/task.js";
import type { Moves } from "./moves.js";

export type GraphSolution = Record<
  "values" | "lengths" | "layers" | "order",
  Uint32Array<ArrayBuffer>
>;

type GraphItem = GraphSolution | { cycle: number[] };

const STEPS = 2 ** 17;

function graph({ starts, options }: Moves, engine: Engine): AsyncGenerator<Step<GraphItem>> {
  return withInstance<Step<GraphItem>>(engine.module, function* (instance) {
    const arena = new Arena(instance);
    const count = starts.length - 1;
    const arrays = [count, count, count, count, count + 1, 2 * count].map((words) =>
      arena.words(words),
    );
    const [values, lengths, layers, order, stamps, stack] = arrays;
    values.fill(2 ** 32 - 1);
    stamps.fill(0);
    const state = arena.struct("Graph", {
      count,
      starts: arena.put(starts),
      options: arena.put(options),
      values: values.byteOffset,
      lengths: lengths.byteOffset,
      layers: layers.byteOffset,
      order: order.byteOffset,
      stamps: stamps.byteOffset,
      stack: stack.byteOffset,
      depth: 0,
      finished: 0,
      nextRoot: 0,
    });
    while (state.get("finished") < count) {
      const repeated = instance.exports.graphWalk(state.address, STEPS);
      if (repeated >= 0) {
        const path = Array.from({ length: state.get("depth") }, (_, depth) => stack[2 * depth]);
        return yield { done: count, item: { cycle: path.slice(path.indexOf(repeated)) } };
      }
      yield { done: state.get("finished") };
    }
    yield {
      done: count,
      item: {
        values: values.slice(),
        lengths: lengths.slice(),
        layers: layers.slice(),
        order: order.slice(),
      },
    };
  });
}

/** So many moves take less time than starting a worker. */
const FEW_MOVES = 1e6;

export const graphTask: Task<Moves, GraphItem> = {
  name: "graph",
  steps: graph,
  total: ({ starts }) => starts.length - 1,
  isShort: ({ options }) => options.length < FEW_MOVES,
};
