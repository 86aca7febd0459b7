// The least period and preperiod of a game or a family, with the program that shows them.

import { commonDivisor } from "../base/arithmetic.js";
import { leastPeriodOf } from "../base/lists.js";
import { type CycleOptions, type Failure, failure, findCycle, type TraceCycle } from "./cycle.js";
import {
  type ClassGame,
  firstHeap,
  greatestMove,
  type Linear,
  minus,
  type Split,
  Threshold,
} from "./game.js";
import { type Placed, uniqueEntry } from "./least.js";
import { tapCount } from "./machine.js";
import { type Lasso, lengthened, shortestLasso } from "./merge.js";
import { programOf } from "./program.js";
import { type Differences, differencesOf, heapsOf, valueAt } from "./sums.js";

export interface Solved extends Lasso {
  readonly kind: "solved";
  readonly width: number;
  /** The heap that leaves the window first, which is 0 or below, and the values from there. */
  readonly origin: Linear;
  readonly firstBlock: readonly number[];
  /** The entry of the step of the cycle after which the state is like no other. A cycle with no change has none. */
  readonly mark: number | undefined;
  /** All of it holds from this t on. */
  readonly threshold: number;
  readonly preperiod: Differences;
  readonly period: Differences;
  /** Whether the cycle starts below heap 0, and so not at the preperiod. */
  readonly startsEarly: boolean;
}

export const MOST_TAPS = 256;

/** Its sign for large t. The threshold rises to where it and all its differences have that sign, or are 0. */
function settleSign(polynomial: Differences, threshold: Threshold): bigint {
  const sign = (polynomial.findLast((difference) => difference !== 0n) ?? 0n) < 0n ? -1n : 1n;
  const differencesAt = (t: number): Differences =>
    differencesOf(polynomial.map((_, index) => valueAt(polynomial, BigInt(t + index))));
  while (differencesAt(threshold.least).some((difference) => sign * difference < 0n))
    threshold.least += 1 + (threshold.least >> 4);
  return sign;
}

function conclude(game: ClassGame, found: TraceCycle, threshold: Threshold): Solved | Failure {
  const { trace, since, firstBlock } = found;
  const steps: Placed[] = [];
  // With an empty window, the last block repeats.
  const isStill = since === trace.length - 1;
  const cycle = isStill
    ? [{ heaps: [leastPeriodOf(trace.machine.blockAt(trace.machine.taps)), 0] }]
    : programOf(trace, [since, trace.length - 1], (entry, frames) => steps.push({ entry, frames }));
  const mark = isStill ? undefined : uniqueEntry(trace, steps, threshold);
  if (!isStill && mark === undefined)
    return failure("it has a period, which could not be shown to be the least");
  const shortest = shortestLasso({ prefix: programOf(trace, [0, since]), cycle }, threshold);
  if (!shortest) return failure("it has a period, but where that starts could not be found");
  const origin = minus(firstHeap(game), greatestMove(game));
  const lasso = lengthened(shortest, minus([0, 0], origin), threshold);
  const start = heapsOf([{ heaps: origin }, ...lasso.prefix]);
  const startsEarly = settleSign(start, threshold) < 0n;
  return {
    kind: "solved",
    ...lasso,
    width: trace.machine.width,
    origin,
    firstBlock,
    mark,
    threshold: threshold.least,
    preperiod: startsEarly ? [0n] : start,
    period: heapsOf(lasso.cycle),
    startsEarly,
  };
}

/** A split says which width its classes should start with. It pauses often, with the steps that it has taken since. */
export function* solve(
  game: ClassGame,
  settings: CycleOptions,
): Generator<number, Solved | Failure | (Split & CycleOptions)> {
  for (let { width } = settings; ; ) {
    const by =
      width / game.ranges.flat().reduce((common, [, slope]) => commonDivisor(common, slope), width);
    if (by > 1) return { kind: "split", by, width };
    if (tapCount(game, width) > MOST_TAPS)
      return failure(`in blocks of ${width} it has over ${MOST_TAPS} moves and ends of ranges`);
    const threshold = new Threshold();
    const found = yield* findCycle(game, { ...settings, width }, threshold);
    if (found.kind === "cycle") return conclude(game, found, threshold);
    if (found.kind !== "wider") return found.kind === "split" ? { ...found, width } : found;
    width = found.width;
  }
}
