// A set of moves with a pass has a loop of its own, and if it is finite a proven period. Any other game with one is walked.
//
// With g the game's own values, a heap's value h while the pass remains is 0 where there is no move, and
// else the mex of its g and its options' h.

import type { Job } from "../../engine/job.js";
import type { Span } from "../../engine/span.js";
import type { Engine } from "../../engine/spans.js";
import { heapByHeap, wholeSpans } from "../../engine/wholeTable.js";
import { type Finding, fold } from "../../periods/finding.js";
import { provingByMachine, type Steps } from "../../periods/machine.js";
import { observing } from "../../periods/observe.js";
import { greatestOf, valuesFor } from "../heaps/components.js";
import { solverOf } from "../registry.js";
import type { Component, Context, OwnSolver } from "../solver.js";
import { eachMove, type Subtraction } from "../subtraction/rules.js";
import { componentByValues, componentByWalk } from "../walk.js";
import { walkedSpans } from "../walkedTable.js";
import type { Pass, WithPass } from "./rules.js";
import { setUnder } from "./rules.js";

const MOST_HEAPS = { ofSet: 2 ** 26, walked: 2 ** 20 };
const OBSERVED_HEAPS = { ofSet: 2 ** 14, walked: 2 ** 8 };
const OPTIONS_IN_A_TURN = 2 ** 20;

const kindOf = (rules: Pass): "ofSet" | "walked" => (setUnder(rules) ? "ofSet" : "walked");

/** Both values of each heap, in order. */
class PassLoop {
  readonly plain: Uint32Array;
  readonly passing: Uint32Array;
  readonly moves: Uint32Array;

  readonly #stamps: Float64Array;
  #stamp = 0;

  constructor(set: Subtraction, count: number) {
    const moves: number[] = [];
    for (const move of eachMove(set)) {
      if (move >= count) break;
      moves.push(move);
    }
    this.moves = Uint32Array.from(moves);
    this.plain = new Uint32Array(count);
    this.passing = new Uint32Array(count);
    this.#stamps = new Float64Array(moves.length + 3);
  }

  #mex(values: Uint32Array, heap: number, extra: number): number {
    const { moves } = this;
    const stamps = this.#stamps;
    const stamp = ++this.#stamp;
    stamps[extra] = stamp;
    for (let index = 0; index < moves.length && moves[index] <= heap; index++)
      stamps[values[heap - moves[index]]] = stamp;
    let mex = 0;
    while (stamps[mex] === stamp) mex++;
    return mex;
  }

  next(heap: number): number {
    if (!(heap >= this.moves[0])) return 0;
    this.plain[heap] = this.#mex(this.plain, heap, this.moves.length + 2);
    this.passing[heap] = this.#mex(this.passing, heap, this.plain[heap]);
    return this.passing[heap];
  }
}

function passSpans(job: Job<Pass>, engine: Engine): AsyncGenerator<Span> {
  const set = setUnder(job.rules);
  if (!set) return walkedSpans(job, engine);
  const loop = new PassLoop(set, job.to);
  // A stored table lacks the game's own values.
  return wholeSpans(job, { ...engine, stored: undefined }, (cells, _arena, done) =>
    heapByHeap(cells, done, job.to, (heap) => loop.next(heap)),
  );
}

async function* runLoop(
  set: Subtraction,
  window: number,
  count: number,
): AsyncGenerator<Finding, Steps> {
  const loop = new PassLoop(set, count);
  const { plain, passing, moves } = loop;
  const turn = Math.ceil(OPTIONS_IN_A_TURN / (moves.length + 1));
  const summaries = new Uint32Array(count);
  for (let heap = 0; heap < count; heap++) {
    summaries[heap] = loop.next(heap) ^ (plain[heap] << 16);
    if (heap % turn === turn - 1) yield { done: heap };
  }
  const recursIn = (values: Uint32Array, step: number, period: number): boolean =>
    values
      .subarray(step - window, step)
      .every((value, index) => value === values[step - window + index + period]);
  return {
    summaries,
    values: passing,
    recursAt: (step, period) => recursIn(plain, step, period) && recursIn(passing, step, period),
  };
}

async function componentOfSet(
  rules: Pass,
  positions: readonly WithPass[],
  context: Context,
): Promise<Component<WithPass>> {
  const heaps = positions.map(({ parts }) => parts[0] as bigint);
  const located = await context.locate(rules, greatestOf(heaps));
  const values = await valuesFor(located, context);
  const plain = await solverOf(rules.game).sums.component(rules.game, heaps, context);
  return componentByValues(rules, ({ parts: [heap], hasPass }) =>
    hasPass ? BigInt(values[fold(heap as bigint, located.proof)[0]]) : plain.valueAt(heap),
  );
}

export const passSolver: OwnSolver<Pass, WithPass> = {
  tables: {
    kernels: () => [],
    spans: passSpans,
    longestTable: (rules, _reading, count) => Math.min(count, MOST_HEAPS[kindOf(rules)]),
  },
  estimates: { valuesGrow: true },
  periods: {
    method(rules) {
      const set = setUnder(rules);
      if (!set || typeof set.moves === "string" || set.goesOn)
        return { ...observing(rules, passSpans), defaultLimit: OBSERVED_HEAPS[kindOf(rules)] };
      const window = set.moves[set.moves.length - 1];
      const run = (count: number) => runLoop(set, window, count);
      return provingByMachine({ window, slope: 0, mostSteps: MOST_HEAPS.ofSet, run });
    },
    farLimit: 2 ** 22,
    periodFirstFrom: 2 ** 16,
  },
  sums: {
    component: (rules, positions, context) =>
      setUnder(rules) && positions.every(({ parts }) => parts.length === 1)
        ? componentOfSet(rules, positions, context)
        : context.patiently(componentByWalk(rules, positions)),
  },
};
