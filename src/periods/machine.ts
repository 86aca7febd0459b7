// Proves the period of a sequence that is one output of a finite machine, by a state that comes again.

import { RunError } from "../base/errors.js";
import type { Engine } from "../engine/driver.js";
import { bestFinalRepeat, type Repeat } from "../engine/finalRepeat.js";
import { Arena, acquireInstance, releaseInstance, SMALL_HEAPS } from "../engine/instance.js";
import type { Finding, PeriodMethod, Proof } from "./finding.js";
import { leastRepeat } from "./leastRepeat.js";
import { SHORT_LIMIT } from "./limits.js";

/** The machine's first steps. */
export interface MachineRun {
  /** Steps that are alike have the same number here. It only suggests the repeat. */
  readonly summaries: Uint32Array;
  readonly values: ArrayLike<number>;
  /** Whether the whole state after this many steps comes again a period later. */
  recursAt(step: number, period: number): boolean;
}

export interface Machine {
  /** A state holds so many steps. */
  readonly window: number;
  /** How much a value grows in each step, on average. */
  readonly slope: number;
  readonly mostSteps: number;
  run(count: number, engine: Engine): AsyncGenerator<Finding, MachineRun>;
}

function suggested(summaries: Uint32Array, { module }: Engine): Repeat {
  const instance = acquireInstance(module, summaries.length <= SMALL_HEAPS);
  try {
    const arena = new Arena(instance);
    const words = arena.words(summaries.length);
    words.set(summaries);
    return bestFinalRepeat(instance, words, arena.take(0));
  } finally {
    releaseInstance(instance);
  }
}

function proofOf(
  { slope }: Machine,
  { values }: MachineRun,
  known: Repeat,
  outcomes: boolean,
): Proof {
  if (!outcomes) {
    const least = leastRepeat((heap) => values[heap] - slope * heap, known);
    return { ...least, saltus: slope * least.period };
  }
  // Values that grow have no 0 after their first cycle.
  const start = slope > 0 ? { ...known, preperiod: known.preperiod + known.period } : known;
  const loses = (heap: number): number =>
    Number(heap < known.preperiod + known.period && values[heap] === 0);
  return { ...leastRepeat(loses, start), saltus: 0 };
}

export function provingByMachine(machine: Machine): PeriodMethod {
  return {
    defaultLimit: Math.min(SHORT_LIMIT, machine.mostSteps),
    async *find({ limit, reading }, engine) {
      const most = Math.min(limit, machine.mostSteps);
      for (let count = 0; count < most; ) {
        count = Math.min(Math.max(4 * count, 256), most);
        const steps = yield* machine.run(count, engine);
        const { period } = suggested(steps.summaries, engine);
        const step = count - period;
        if (step < machine.window || !steps.recursAt(step, period)) continue;
        const known = { preperiod: step - machine.window, period };
        return { proof: proofOf(machine, steps, known, reading === "outcomes") };
      }
      if (most < limit)
        throw new RunError(
          `A period was not found up to ${most} heaps, where this game's table ends.`,
        );
      return {};
    },
  };
}
