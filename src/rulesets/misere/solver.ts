import { gridOf, solverOf, traitsOf } from "../../game/registry.js";
import type { OwnSolver, TableSolver } from "../../game/solver.js";
import { provingOrObserving } from "../../periods/proveByTable.js";
import { type Misere, misere } from "./rules.js";
import { splittingPeriod, splittingSpans } from "./splitting.js";

/** Of a game on one heap. A board has its own limits. */
const MOST_HEAPS = 2 ** 29;
const SPLITTING_NANOSECONDS = 1e7;

function isSplittingHeap({ game }: Misere): boolean {
  const { isHeap, mostParts } = traitsOf(game);
  return isHeap && mostParts > 1;
}

const tables: Pick<TableSolver<Misere>, "kernels" | "spans" | "longestTable" | "checkBoard"> = {
  kernels: () => ["misere"],
  spans: (job, engine) =>
    isSplittingHeap(job.rules)
      ? splittingSpans(job, engine)
      : solverOf(job.rules.game).tables.misereSpans({ ...job, rules: job.rules.game }, engine),
  checkBoard: (job) =>
    solverOf(job.rules.game).tables.checkBoard({ ...job, rules: job.rules.game }),
  longestTable: ({ game }, _reading, count) =>
    solverOf(game).tables.longestTable(
      game,
      "values",
      gridOf(game)?.axes === 1 ? Math.min(count, MOST_HEAPS) : count,
    ),
};

export const misereSolver: OwnSolver<Misere, unknown> = {
  tables,
  // Where heaps split, no count says how long a table takes.
  estimates: {
    nanoseconds: (rules) => (isSplittingHeap(rules) ? SPLITTING_NANOSECONDS : undefined),
  },
  periods: {
    method(rules) {
      if (isSplittingHeap(rules)) return splittingPeriod(rules);
      return provingOrObserving(rules, tables, misere.recurrence?.(rules), "code");
    },
  },
};
