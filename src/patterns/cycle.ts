// Runs a machine until its state comes again.

import type { ClassGame, Split, Threshold } from "./game.js";
import { Leaper } from "./leaps.js";
import { NONE, RunMachine } from "./machine.js";
import { mix, Trace } from "./trace.js";
import { betterWidth } from "./width.js";

export interface CycleOptions {
  readonly width: number;
  /** For its trace, which may take three times this for a moment as it grows. */
  readonly mostBytes?: number;
  /** For tests: whether the width may grow, and whether to leap. Both are on by default. */
  readonly widens?: boolean;
  readonly leaps?: boolean;
}

export interface Failure {
  readonly kind: "failed";
  readonly why: string;
  /** Whether more memory might help. */
  readonly isFull: boolean;
  /** Whether it got past the last heap that was asked about. */
  readonly isPastLimit?: boolean;
}

export interface Wider {
  readonly kind: "wider";
  readonly width: number;
}

export interface TraceCycle {
  readonly kind: "cycle";
  readonly trace: Trace;
  /** The entry whose state the newest has. If it is the newest itself, the window is empty. */
  readonly since: number;
  /** The values that the last tap had read when the trace began. */
  readonly firstBlock: number[];
}

export const failure = (why: string, isFull = false): Failure => ({ kind: "failed", why, isFull });

const STEPS_PER_PAUSE = 512;
const FIRST_CROWDED = 128;
const MOST_WINDOW = 2 ** 16;
const USUAL_BYTES = 2 ** 27;

/** Looks up each state at which a change has left the window. */
class StateIndex {
  readonly #trace: Trace;
  readonly #latest = new Map<number, number>();
  readonly #earlier = new Map<number, number>();

  constructor(trace: Trace) {
    this.#trace = trace;
  }

  /** The earlier entry that has the newest one's state. */
  find(): number | undefined {
    const trace = this.#trace;
    const { waitOffsets, taps } = trace.machine;
    const newest = trace.length - 1;
    const highBits = waitOffsets[taps - 1] / 2 ** 22;
    const key = mix(mix(trace.shapeHash(newest), trace.lengthHash(newest)), highBits) >> 1;
    const latest = this.#latest.get(key);
    for (let entry = latest; entry !== undefined; entry = this.#earlier.get(entry)) {
      const lengths = trace.lengths(entry);
      const isSame = trace.lengths(newest).every((number, index) => number === lengths[index]);
      if (isSame && trace.hasNewestValues(entry)) return entry;
    }
    if (latest !== undefined) this.#earlier.set(newest, latest);
    this.#latest.set(key, newest);
    return undefined;
  }
}

/** It pauses often, with the steps that it has taken since. */
export function* findCycle(
  game: ClassGame,
  { width, widens = true, leaps = true, mostBytes = USUAL_BYTES }: CycleOptions,
  threshold: Threshold,
): Generator<number, TraceCycle | Wider | Split | Failure> {
  const machine = new RunMachine(game, width, threshold);
  const firstBlock = machine.blockAt(machine.taps - 1);
  const trace = new Trace(machine, threshold);
  const leaper = new Leaper(trace, threshold);
  const states = new StateIndex(trace);
  let crowded = FIRST_CROWDED;
  for (let steps = 1; machine.windowSize > 0; steps++) {
    machine.step();
    trace.record();
    if (machine.hasOverflowed) return failure("it has a value past 4,094");
    if (machine.windowSize === 0) break;
    const since = machine.dropped === NONE ? undefined : states.find();
    if (since !== undefined) return { kind: "cycle", trace, since, firstBlock };
    const split = leaps ? leaper.afterStep() : undefined;
    if (split) return split;
    if (machine.windowSize >= crowded) {
      const wider = widens ? betterWidth(trace) : undefined;
      if (wider) return { kind: "wider", width: wider };
      if (crowded >= MOST_WINDOW)
        return failure(
          "its window fills with changes that no block of up to 4,096 heaps takes away",
        );
      crowded = Math.ceil(1.5 * crowded);
    }
    if (steps + leaper.work < STEPS_PER_PAUSE) continue;
    if (trace.bytes > mostBytes)
      return failure(`no state came again in ${trace.length} steps and leaps`, true);
    yield steps + leaper.work;
    steps = 0;
    leaper.work = 0;
  }
  return { kind: "cycle", trace, since: trace.length - 1, firstBlock };
}
