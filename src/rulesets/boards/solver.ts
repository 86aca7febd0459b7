import { cellsOf, type Shape } from "../../base/board.js";
import { RunError, spellBytes, tooBig } from "../../base/errors.js";
import { driveTable, type Engine } from "../../engine/driver.js";
import type { Job } from "../../engine/job.js";
import type { Span } from "../../engine/span.js";
import { componentByBoard, shapeHolding } from "../../game/boardComponent.js";
import type { OwnSolver } from "../../game/solver.js";
import { componentByWalk } from "../../game/walk.js";
import { walkedSpans } from "../../game/walkedTable.js";
import { movesByOutcomes } from "./byOutcomes.js";
import { geometryOf, greatestValueIn, isInOrder } from "./geometry.js";
import { LosingLinesTable } from "./losingLines.js";
import { type BoardPlan, bytesOf, MOST_BYTES, planBoard } from "./plan.js";
import { isWythoff, type Vectors } from "./rules.js";
import { BoardTable } from "./table.js";
import { TiledTable, tileBudget } from "./tiles.js";
import { wythoffMoves } from "./wythoff.js";

const MOST_WALKED = 2 ** 20;
/** Rows are numbered in 32 bits, and a row's cells in 31. */
const MOST_ROWS = 2 ** 31;
const MOST_WIDTH = 2 ** 30;
/** Past this many positions, Wythoff's theorem says who wins sooner than a board would. */
const MOST_BEFORE_THEOREM = 2 ** 28;

const planOf = ({ rules, shape, reading, kernel }: Job<Vectors>): BoardPlan =>
  planBoard(rules, shape as Shape, reading, kernel);
const isWalked = ({ rules, kernel }: Job<Vectors>): boolean =>
  kernel === "options" || !isInOrder(rules);

/** Returns how many cells it has given, which is all of them unless too few tiles came again. */
async function* tiledSpans(
  job: Job,
  plan: BoardPlan,
  engine: Engine,
): AsyncGenerator<Span, number> {
  for await (const span of driveTable(
    job,
    engine,
    Infinity,
    (instance) => new TiledTable(plan, instance),
  )) {
    yield span;
    if ((span.table as TiledTable).isSpent) return span.done;
  }
  return job.to;
}

async function* boardSpans(job: Job<Vectors>, engine: Engine, endValue = 0): AsyncGenerator<Span> {
  if (isWalked(job)) return yield* walkedSpans(job, engine, endValue);
  const plan = planOf(job);
  const isTiled = endValue === 0 && job.kernel === undefined && tileBudget(plan) > 0;
  const from = isTiled ? yield* tiledSpans(job, plan, engine) : 0;
  if (from === job.to) return;
  yield* driveTable({ ...job, from }, engine, bytesOf(plan) / 32, (instance, scheduler) =>
    plan.kernel === "losing-lines"
      ? new LosingLinesTable(plan, endValue, instance)
      : new BoardTable(plan, endValue, instance, scheduler),
  );
}

function checkBoard(job: Job<Vectors>): void {
  const refuse = (why: string): Error =>
    tooBig(`A board of ${job.shape?.join("x")} ${why}.`, "count");
  if (isWalked(job)) {
    if (job.to <= MOST_WALKED) return;
    throw refuse(
      `has ${job.to} positions. Where a vector's first entry that is not 0 is negative, the board is walked, up to 2^20`,
    );
  }
  const plan = planOf(job);
  const [sideX, sideY, width] = plan.geometry.sides;
  if (sideX * sideY > MOST_ROWS || width > MOST_WIDTH)
    throw refuse(
      `needs ${sideX * sideY} rows of ${width} positions, and the most is 2^31 rows of 2^30`,
    );
  if (plan.kernel === "losing-lines" && plan.lines.count >= 2 ** 31)
    throw refuse(`has ${plan.lines.count} lines along its rays, and the most is 2^31`);
  if (bytesOf(plan) > MOST_BYTES)
    throw refuse(
      `needs ${spellBytes(bytesOf(plan))} of memory, and the most is ${spellBytes(MOST_BYTES)}`,
    );
  if (job.to > 2 ** 53 && plan.kernel !== "losing-lines") throw refuse("has over 2^53 positions");
}

export const vectorsSolver: OwnSolver<Vectors, bigint[]> = {
  tables: {
    kernels: () => ["rays", "untiled", "options"],
    spans: (job, engine) => boardSpans(job, engine),
    misereSpans: (job, engine) => boardSpans(job, engine, 1),
    longestTable: (_rules, _reading, count) => count,
    checkBoard,
  },
  estimates: {
    greatestValue: (rules, count, shape = []) =>
      isInOrder(rules) ? greatestValueIn(geometryOf(rules, shape)) : count,
    valuesGrow: true,
    nanoseconds: (rules) => (isInOrder(rules) ? 1 + 30 * rules.rays.length : 1e4),
  },
  sums: {
    component: (rules, positions, context) =>
      isInOrder(rules)
        ? componentByBoard(rules, positions, context)
        : context.runWork(componentByWalk(rules, positions)),
    movesByOutcomes,
    theorem(rules, at, context) {
      const shape = shapeHolding([at]);
      const isNear =
        cellsOf(shape) <= (context.limit ?? MOST_BEFORE_THEOREM) && Math.max(...shape) <= 2 ** 20;
      if (isNear || !isWythoff(rules) || context.kernel !== undefined) return undefined;
      const obstacle = new RunError(
        "Its value would take too large a board. Wythoff's theorem tells only who wins it alone, and with which moves.",
        { code: "too-big" },
      );
      return { name: "Wythoff's theorem", obstacle, winningMoves: wythoffMoves(at) };
    },
  },
};
