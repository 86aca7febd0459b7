// A subtraction or all-but game with a pass has a loop of its own, and a finite set a proven period. Any other game with one is walked.

import type { Engine } from "../../engine/driver.js";
import type { Job } from "../../engine/job.js";
import type { Span } from "../../engine/span.js";
import { heapByHeap, wholeSpans } from "../../engine/wholeTable.js";
import { greatestOf, valuesFor } from "../../game/heaps/components.js";
import { solverOf, traitsOf } from "../../game/registry.js";
import type { Component, Context, OwnSolver } from "../../game/solver.js";
import { componentByValues, componentByWalk } from "../../game/walk.js";
import { walkedSpans } from "../../game/walkedTable.js";
import { type Finding, fold } from "../../periods/finding.js";
import type { LimitKind } from "../../periods/limits.js";
import { type MachineRun, provingByMachine } from "../../periods/machine.js";
import { observing } from "../../periods/observe.js";
import type { AllBut } from "../allBut/rules.js";
import type { Subtraction } from "../subtraction/rules.js";
import { PassLoop } from "./loop.js";
import { type Pass, setUnder, type WithPass } from "./rules.js";

const MOST_HEAPS = { ofSet: 2 ** 26, walked: 2 ** 20 };
const OPTIONS_PER_PAUSE = 2 ** 20;

function loopedGame(rules: Pass): Subtraction | AllBut | undefined {
  return rules.game.ruleset === "all-but" ? (rules.game as AllBut) : setUnder(rules);
}

const kindOf = (rules: Pass): "ofSet" | "walked" => (loopedGame(rules) ? "ofSet" : "walked");

/** Where heaps split, a position is a partition, and those are many. */
function limitKindOf(rules: Pass): LimitKind {
  if (traitsOf(rules).mostParts > 1) return "splittingPass";
  return loopedGame(rules) ? "rule" : "walkedPass";
}

function passSpans(job: Job<Pass>, engine: Engine): AsyncGenerator<Span> {
  const set = loopedGame(job.rules);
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
): AsyncGenerator<Finding, MachineRun> {
  const loop = new PassLoop(set, count);
  const { plain, passing } = loop;
  const perPause = Math.ceil(OPTIONS_PER_PAUSE / (set.moves.length + 1));
  const summaries = new Uint32Array(count);
  for (let heap = 0; heap < count; heap++) {
    summaries[heap] = loop.next(heap) ^ (plain[heap] << 16);
    if (heap % perPause === perPause - 1) yield { done: heap };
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
        return observing(rules, passSpans, limitKindOf(rules));
      const window = set.moves[set.moves.length - 1];
      const run = (count: number) => runLoop(set, window, count);
      return provingByMachine({ window, slope: 0, mostSteps: MOST_HEAPS.ofSet, run });
    },
    farLimit: 2 ** 22,
    periodFirstFrom: 2 ** 16,
  },
  sums: {
    component: (rules, positions, context) =>
      loopedGame(rules) && positions.every(({ parts }) => parts.length === 1)
        ? componentOfSet(rules, positions, context)
        : context.runWork(componentByWalk(rules, positions)),
  },
};
