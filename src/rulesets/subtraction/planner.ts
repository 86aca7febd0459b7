// Chooses a kernel from the shape of a game and the values found so far.

import { ALIGNMENT, type Cells } from "../../engine/cells.js";
import type { Job } from "../../engine/job.js";
import { countBelow } from "../../text/moves.js";
import { kernelsFor } from "./kernels/index.js";
import type { Cost, Kernel, SetShape } from "./kernels/kernel.js";

export interface KernelPlan extends Cost {
  readonly kernel: Kernel;
}

/** Enough recent heaps to see a value that one heap in a thousand has. */
const SAMPLE_CELLS = 8192;
/** A running plan stays unless another costs less than this share of it. */
const SWITCH_BELOW = 0.92;
/** Threads hand over once a block, which takes a microsecond or so. */
const LEAST_SHARED_BLOCK_NS = 5000;
const MOST_SHARES = 1024;
export const MOST_THREADS = 64;

export const totalCost = ({ gather, finish }: Cost): number => gather + finish;

type ValueShares = Pick<SetShape, "values" | "shares">;

/** Before any heap is known: a random set of n moves spreads its heaps over about n / ln n values. */
function expectedShares(moveCount: number): ValueShares {
  const values = Math.ceil((1.4 * (moveCount + 1)) / Math.log(moveCount + 4));
  return { values, shares: new Float64Array(Math.min(values, MOST_SHARES)).fill(1 / values) };
}

function recentShares(cells: Cells, from: number, to: number): ValueShares {
  const counts = cells.histogram(from, to);
  const shares = new Float64Array(counts.subarray(0, MOST_SHARES));
  for (let value = 0; value < shares.length; value++) shares[value] /= to - from;
  return { values: counts.length, shares };
}

function countByClass(cells: Cells, from: number, to: number, modulus: number): Uint32Array {
  const counts = new Uint32Array(cells.histogram(from, to).length * modulus);
  if (cells.bits === 1) {
    for (const heap of cells.losing(from, to, 0)) counts[heap % modulus]++;
    return counts;
  }
  const values = cells.values(from, to);
  for (let index = 0; index < values.length; index++)
    counts[values[index] * modulus + (index % modulus)]++;
  return counts;
}

/** The shape of the game for the heaps from `done` on, given the moves that the kernel will have. */
export function shapeAt(cells: Cells, done: number, allMoves: Uint32Array): SetShape {
  const moves = allMoves.subarray(
    0,
    countBelow(allMoves, 2 * (done - Math.min(cells.origin, 0)) + 4096),
  );
  const from = Math.max(cells.origin, done - (SAMPLE_CELLS * 8) / Math.min(cells.bits, 8));
  const greatestMove = allMoves.at(-1) ?? 0;
  return {
    moves,
    allMoves,
    greatestMove,
    ...(done === 0 ? expectedShares(moves.length) : recentShares(cells, from, done)),
    valueLimit: cells.valueLimit,
    capacity: cells.capacity,
    recentByClass: (modulus) => ({
      heaps: done - from,
      counts: countByClass(cells, from, done, modulus),
    }),
    countLosing: () =>
      cells.countLosing(Math.max(cells.origin, done - greatestMove - 2 * ALIGNMENT), done),
  };
}

/** Every way to go on, cheapest first. */
export function weighPlans({ reading, kernel: forced }: Job, shape: SetShape): KernelPlan[] {
  return kernelsFor(reading)
    .filter(({ name }) => forced === undefined || name === forced)
    .flatMap((kernel) => kernel.costs(shape).map((cost) => ({ kernel, ...cost })))
    .sort((a, b) => totalCost(a) - totalCost(b));
}

export function samePlan(a: KernelPlan, b: KernelPlan | undefined): boolean {
  return a.kernel === b?.kernel && a.variant === b.variant;
}

export function choosePlan(plans: KernelPlan[], running: KernelPlan | undefined): KernelPlan {
  const kept = plans.find((plan) => samePlan(plan, running));
  return kept && totalCost(plans[0]) >= SWITCH_BELOW * totalCost(kept) ? kept : plans[0];
}

/** Blocks are finished in order, so another thread helps only until finishing is all that is left. */
export function usefulThreads({ kernel, gather, finish, lag = 0 }: KernelPlan): number {
  if (gather * kernel.block < LEAST_SHARED_BLOCK_NS) return 1;
  const time = (threads: number): number =>
    Math.max((gather + finish) / threads, finish + lag * (threads - 1));
  let threads = 1;
  while (threads < MOST_THREADS && time(threads + 1) < 0.99 * time(threads)) threads++;
  return threads;
}

export function explainPlan(
  job: Job,
  plan: KernelPlan,
  plans: KernelPlan[],
  shape: SetShape,
  done: number,
): string {
  const { moves, shares } = shape;
  const set =
    moves.length > 0
      ? `${moves.length} moves from ${moves[0]} to ${moves.at(-1)}`
      : "no move in reach";
  const seen =
    job.reading === "values"
      ? `values up to ${shape.values - 1}`
      : `${(100 * shares[0]).toPrecision(2)}% of heaps lose`;
  const costs = plans
    .filter(({ kernel }, index) => plans.findIndex((other) => other.kernel === kernel) === index)
    .map((each) => `${each.kernel.name} ${Number(totalCost(each).toPrecision(2))}`);
  const why = job.kernel === undefined ? "the cheapest" : "as asked";
  return `From heap ${done}: kernel ${plan.kernel.name}, ${why}, for ${set}${done > 0 ? `, ${seen}` : ""}. Estimated ns a heap: ${costs.join(", ")}.`;
}
