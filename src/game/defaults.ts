// What every member of a solver is, given only the rules: slow, and right.

import { fold } from "../periods/finding.js";
import { LONG_LIMIT } from "../periods/limits.js";
import { provingOrObserving } from "../periods/proveByTable.js";
import { gridOf, movesOf, rulesetOf } from "./registry.js";
import type { Rules } from "./ruleset.js";
import type { OwnSolver, Solver } from "./solver.js";
import { componentByWalk } from "./walk.js";
import { walkedSpans } from "./walkedTable.js";

const MOST_HEAPS = 2 ** 24;

export function withDefaults<R extends Rules, P>(own: OwnSolver<R, P>): Solver<R, P> {
  const solver: Solver<R, P> = {
    tables: {
      kernels: () => ["options"],
      spans: (job, engine) => walkedSpans(job, engine),
      misereSpans: (job, engine) => walkedSpans(job, engine, 1),
      longestTable: (_rules, _reading, count) => Math.min(count, MOST_HEAPS),
      checkBoard() {},
      excess: "is too big for memory",
      mayGoFurther: () => false,
      cutTo: (rules) => rules,
      hasCapRows: false,
      ...own.tables,
    },
    estimates: {
      greatestValue: () => 2 ** 32 - 1,
      valuesGrow: false,
      nanoseconds: () => undefined,
      leastLosing: () => 0,
      optionCount(rules, heap) {
        let count = 0;
        const at = gridOf(rules)?.positionAt([heap]);
        for (const _ of movesOf({ rules, at })) if (++count > MOST_HEAPS) break;
        return count;
      },
      ...own.estimates,
    },
    periods: {
      method(rules) {
        return provingOrObserving(
          rules,
          solver.tables,
          rulesetOf(rules).recurrence?.(rules),
          "walked",
        );
      },
      setOf: () => undefined,
      heapLimit: () => LONG_LIMIT,
      farLimit: Infinity,
      periodFirstFrom: Infinity,
      ...own.periods,
    },
    sums: {
      component: (rules, positions, context) => context.runWork(componentByWalk(rules, positions)),
      value: async (rules, at, context) =>
        (await solver.sums.component(rules, [at], context)).valueAt(at),
      theorem: () => undefined,
      movesByOutcomes: async () => undefined,
      followsBouton: () => false,
      *movesWhere(rules, heap, proof, accepts) {
        for (const move of movesOf({ rules, at: heap }))
          yield accepts(...move.to.map((part) => fold(BigInt(part), proof)[0])) ? move : undefined;
      },
      extent: () => undefined,
      ...own.sums,
    },
  };
  return solver;
}
