// Every kernel on sets of every shape. The costs in src/rulesets/subtraction/kernels/ are fitted to this.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { askedOf } from "../src/api/size.js";
import type { Reading } from "../src/engine/job.js";
import { kernelsFor } from "../src/rulesets/subtraction/kernels/index.js";
import { scan } from "../src/tables/run.js";
import { figure, type Rival, race, ratio, type Timed } from "./measure.js";
import { buildNative, grundyStats, type NativeLoop, type Workload } from "./programs.js";
import { randomSet, randomSource } from "./randomSets.js";
import type { Row, Setting, Suite } from "./suite.js";

const FULL = {
  sizes: [2, 5, 12, 30, 100, 300, 1000, 3000, 10000],
  spacings: [2, 20, 200, 2000],
  leasts: [1, 20, 1000],
};
const QUICK = { sizes: [2, 30, 1000, 10000], spacings: [2, 200], leasts: [1] };
/** A kernel that takes so many times as long as the planner's cold run is far from the best. */
const GIVE_UP_AFTER = 1.5;

/** Times one kernel, or the planner, in this process. */
async function timeKernel(
  moves: number[],
  kind: Reading,
  count: number,
  mostSeconds: number,
  kernel?: string,
): Promise<Timed> {
  const signal = AbortSignal.timeout(Math.ceil(1000 * mostSeconds));
  const job = askedOf(moves, kind, count, { kernel });
  const started = performance.now();
  let zeros = 0;
  try {
    for await (const { totals } of scan({ job, copy: false, tally: true }, { threads: 1, signal }))
      zeros = totals?.zeros ?? 0;
  } catch (error) {
    if (!signal.aborted) throw error;
    return { seconds: Infinity };
  }
  return { seconds: (performance.now() - started) / 1000, facts: { zeros } };
}

/** Enough heaps to take the native loop some 0.3 s, and to reach a good part of the moves. */
function heapsFor(moves: number[], kind: Reading): number {
  const greatest = Math.max(...moves);
  // Where the least move is a good part of the greatest, so many heaps lose.
  const losingShare = Math.min(...moves) / greatest;
  if (kind === "outcomes") return Math.round(Math.min(1e8, 6e8 / (losingShare * moves.length)));
  const beforeAllMoves = Math.min(Math.sqrt((7e8 * greatest) / moves.length), greatest);
  return Math.round(Math.max(3.5e8 / (moves.length + 3), beforeAllMoves));
}

async function sweepSet(
  job: string,
  moves: number[],
  kind: Reading,
  { folder, rounds }: Setting,
  native?: NativeLoop,
): Promise<Row> {
  const file = join(folder, "moves.txt");
  writeFileSync(file, moves.join("\n"));
  const count = heapsFor(moves, kind);
  const workload: Workload = {
    kind: kind === "values" ? "table" : "outcomes",
    game: `@${file}`,
    count,
  };
  const names = kernelsFor(kind).map(({ name }) => name);
  let cold: Timed = { seconds: 0 };
  const rivals: Record<string, Rival | undefined> = {
    native: native && (() => native(workload)),
    cold() {
      cold = grundyStats(workload, 1);
      return cold;
    },
    planner: () => timeKernel(moves, kind, count, 3600),
  };
  for (const name of names)
    rivals[name] = () => timeKernel(moves, kind, count, 0.1 + GIVE_UP_AFTER * cold.seconds, name);
  const best = await race(job, rivals, rounds);
  const perHeap = (name: string): number | null => figure((1e9 * Number(best[name])) / count);
  const quickest = Math.min(...names.map((name) => best[name] ?? Infinity));
  return {
    job,
    "C++ s": figure(best.native),
    "x C++": ratio(best.native, best.cold),
    "planner ns": perHeap("planner"),
    "planner / best": ratio(best.planner, quickest),
    "kernels ns": names.map((name) => `${name} ${perHeap(name) ?? "slow"}`).join(", "),
  };
}

export const sweepSuite: Suite = {
  method:
    "Seeded random sets, by number of moves, mean gap between moves, and least move. One thread. x C++ is from a cold start; the ns a heap are from a warm process. A forced kernel computes every heap, while the planner may fill from a period; planner / best is its time over that of the quickest kernel.",
  async *rows(setting) {
    const native = buildNative(setting.folder);
    const { sizes, spacings, leasts } = setting.full ? FULL : QUICK;
    const shapes = sizes.flatMap((size) =>
      spacings.flatMap((gap) => leasts.map((least) => [size, gap, least])),
    );
    for (const kind of ["values", "outcomes"] as const) {
      for (const [size, gap, least] of shapes) {
        const job = `${kind} ${size} moves, gap ${gap}, from ${least}`;
        if (!setting.wants(job)) continue;
        const moves = randomSet(
          randomSource(1009 * size + 31 * gap + least),
          size,
          least,
          size * gap,
        );
        yield await sweepSet(job, moves, kind, setting, native);
      }
    }
  },
};
