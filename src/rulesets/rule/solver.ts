import { InputError, RunError } from "../../base/errors.js";
import { componentByBoard, shapeHolding } from "../../game/boardComponent.js";
import { componentByMoves, greatestOf, heapSums } from "../../game/heaps/components.js";
import type { Component, Context, OwnSolver, TableSolver } from "../../game/solver.js";
import { componentByWalk } from "../../game/walk.js";
import { provingOrObserving } from "../../periods/proveByTable.js";
import { closedBoard } from "./closedBoard.js";
import { recurrenceOf } from "./recurrence.js";
import type { Rule } from "./rules.js";
import { ruleSpans } from "./tables.js";
import { movesOfRule } from "./walk.js";

const MOST_HEAPS = 2 ** 29;
/** From this heap on, it is worth seeing whether play reaches only a few. */
const FAR_HEAP = 2 ** 20;
/** How many moves that may look at, if a table is the alternative, and if there is no table or board. */
const WALKED_MOVES = { beforeTable: 2 ** 13, pastTable: 2 ** 21, withoutBoard: 2 ** 24 };

const ruleTables: Pick<TableSolver<Rule>, "kernels" | "spans" | "misereSpans" | "longestTable"> = {
  kernels: () => ["rule"],
  spans: (job, engine) => ruleSpans(job, engine),
  misereSpans: (job, engine) => ruleSpans(job, engine, 1),
  longestTable: (_rules, _reading, count) => Math.min(count, MOST_HEAPS),
};

const byTable = heapSums<Rule>((greatest, context) =>
  componentByMoves(greatest, context, (heap) => movesOfRule(greatest.rules, [heap])),
);

/** A rule that divides reaches few heaps from a far one. Undefined if a table or a period should serve. */
async function byWalk(
  rules: Rule,
  heaps: readonly bigint[],
  context: Context,
): Promise<Component<bigint> | undefined> {
  const greatest = greatestOf(heaps);
  const isNear = context.reaches(rules, greatest);
  const isForced = context.kernel !== undefined;
  if ((isNear && greatest < FAR_HEAP) || isForced || recurrenceOf(rules)) return undefined;
  if (greatest >= 2 ** 53) return undefined;
  const mostMoves = WALKED_MOVES[isNear ? "beforeTable" : "pastTable"];
  try {
    return await context.runWork(componentByWalk(rules, heaps, { mostMoves }));
  } catch (error) {
    if (!(error instanceof RunError)) throw error;
    if (isNear) return undefined;
    throw context.pastTable(rules, greatest, error.message);
  }
}

export const ruleSolver: OwnSolver<Rule, bigint> = {
  tables: ruleTables,
  estimates: { valuesGrow: true },
  periods: {
    method(rules) {
      return provingOrObserving(rules, ruleTables, recurrenceOf(rules), "rule");
    },
    farLimit: 2 ** 20,
  },
  sums: {
    ...byTable,
    component: async (rules, heaps, context) =>
      (await byWalk(rules, heaps, context)) ?? byTable.component(rules, heaps, context),
    value: async (rules, heap, context) =>
      (await byWalk(rules, [heap], context))?.valueAt(heap) ?? byTable.value(rules, heap, context),
  },
};

/** Play from a position may reach little of its board, as in Euclid's game, or parts of the board may have no values. */
export const tupleRuleSolver: OwnSolver<Rule, bigint[]> = {
  tables: ruleTables,
  estimates: { valuesGrow: true },
  sums: {
    async component(rules, positions, context) {
      const walk = (mostMoves?: number) =>
        context.runWork(componentByWalk(rules, positions, { mostMoves }));
      const ways = [
        () => walk(WALKED_MOVES.beforeTable),
        () =>
          componentByBoard(rules, positions, context, closedBoard(rules, shapeHolding(positions))),
      ];
      for (const way of ways) {
        try {
          return await way();
        } catch (error) {
          if (!(error instanceof RunError || error instanceof InputError)) throw error;
        }
      }
      return walk(WALKED_MOVES.withoutBoard);
    },
  },
};
