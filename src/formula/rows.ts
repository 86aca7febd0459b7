// Goes through some loops: each row is the values that their names take together.

import { InputError, unlessRefused } from "../base/errors.js";
import { formulaOf } from "./formula.js";
import type { Loops } from "./loops.js";
import { type Run, runOf } from "./sources.js";
import { conjuncts, mentions } from "./term.js";

/** The most values that the names of one clause may take at one position. */
export const MOST_ROWS = 2 ** 30;
export const TOO_MANY_ROWS = "its ranges have over 2^30 values.";

/** `values` starts with those of the outer names, and is reused for each row. A named set ends after `largest`. */
export type RowLister = (
  values: number[],
  largest: number,
  mostRows?: number,
) => Generator<number[]>;

/** A test that names neither a loop nor a later one guards it: where that fails, the loop need have no values. */
function guardedRun(
  { loops, test }: Loops,
  depth: number,
  names: readonly string[],
): (values: number[]) => Run {
  const run = runOf(loops[depth], names);
  const guards = conjuncts(test)
    .filter((part) => !loops.slice(depth).some(({ name }) => mentions(part, name)))
    .map((part) => formulaOf(part, { names, rounding: "truth" }));
  return (values) => {
    try {
      return run(values);
    } catch (error) {
      if (guards.some((guard) => unlessRefused(() => guard(values)) === 0)) return [];
      throw error;
    }
  };
}

/** The rows that pass the test. If `isPast` is given, it alone ends the last loop's named set, and it may end a range. */
export function rowsOf(
  { loops, test }: Loops,
  outer: readonly string[],
  isPast?: (values: number[]) => boolean,
): RowLister {
  const names = [...outer, ...loops.map(({ name }) => name)];
  const runs = loops.map((_, depth) => guardedRun({ loops, test }, depth, names));
  const passes = formulaOf(test ?? 1, { names, rounding: "truth" });
  return function* (values, largest, mostRows = MOST_ROWS) {
    let rows = 0;
    function count(more: number): void {
      rows += more;
      if (rows > mostRows) throw new InputError(TOO_MANY_ROWS);
    }
    function* from(depth: number): Generator<number[]> {
      const run = runs[depth](values);
      const isLast = depth === runs.length - 1;
      const isEndless = run.length === Infinity;
      if (!isEndless) count(run.length);
      for (let index = 0; index < run.length; index++) {
        const value = run.at(index);
        if (value === undefined) return;
        values[outer.length + depth] = value;
        if (isLast && isPast ? isPast(values) : isEndless && value > largest) return;
        if (isEndless) count(1);
        if (!isLast) yield* from(depth + 1);
        else if (passes(values) !== 0) yield values;
      }
    }
    if (runs.length > 0) yield* from(0);
    else if (passes(values) !== 0) yield values;
  };
}
