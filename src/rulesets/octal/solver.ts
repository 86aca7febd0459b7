import { heapSums, valuedBy } from "../../game/heaps/components.js";
import type { Component, Context, Located, OwnSolver } from "../../game/solver.js";
import { SHORT_LIMIT } from "../../periods/limits.js";
import { observing } from "../../periods/observe.js";
import { MOST_WHOLE_HEAPS } from "./gap.js";
import { cycleEndOf, movesWhere } from "./movesWhere.js";
import { proveOctal } from "./period.js";
import { type Octal, octal, SPLITS, takesThat } from "./rules.js";
import { octalSpans } from "./spans.js";
import { SparseTally } from "./sparseTally.js";

async function component(greatest: Located<Octal>, context: Context): Promise<Component<bigint>> {
  const { rules, proof, heap } = greatest;
  const count = Math.min(Number(heap) + 1, 2 * cycleEndOf(proof));
  const values = greatest.values ?? (await context.values(rules, 0, count));
  return {
    ...valuedBy(values, greatest),
    movesTo(from, wanted) {
      const value = Number(wanted);
      const accepts = (first: number, second: number): boolean =>
        (values[first] ^ values[second]) === value;
      return movesWhere(rules, from, proof, accepts);
    },
  };
}

export const octalSolver: OwnSolver<Octal, bigint> = {
  tables: {
    kernels: () => ["octal"],
    spans: octalSpans,
    longestTable: (_rules, _reading, count) => Math.min(count, MOST_WHOLE_HEAPS),
    mayGoFurther: () => true,
    extraTally(rules) {
      const splits = takesThat(rules, SPLITS);
      return splits.length > 0 ? new SparseTally(splits) : undefined;
    },
  },
  estimates: {
    greatestValue: () => 65535,
    nanoseconds: (_, count) => 200 + Math.min(count / 10, 5000),
    optionCount: (rules, heap) =>
      rules.digits.filter(Boolean).length * (octal.traits(rules).mostParts > 1 ? heap / 2 : 1),
  },
  periods: {
    method: (rules) =>
      rules.unequal
        ? observing(rules, octalSpans)
        : {
            defaultLimit: SHORT_LIMIT,
            find: (request, engine) => proveOctal(rules, request, engine),
          },
    heapLimit: () => SHORT_LIMIT,
  },
  sums: { ...heapSums(component), movesWhere },
};
