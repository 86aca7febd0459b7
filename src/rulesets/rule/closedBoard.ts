// A board that holds all that play can reach, for a rule on tuples in which a later heap may grow.

import type { Shape } from "../../base/board.js";
import { Bounder } from "../../formula/bounds.js";
import { lastStepRounded } from "../../formula/rounding.js";
import { allOf, conjuncts, type Term } from "../../formula/term.js";
import { insideLoops, wholeClause } from "./analysis.js";
import type { Rule } from "./rules.js";

const MOST_ROWS = 2 ** 12;

/** Goes down the first heap, and bounds the others. Undefined unless they grow only as the first falls. */
function closure({ names, clauses }: Rule, start: Shape): number[] | undefined {
  const wholes = clauses.map((clause) => wholeClause(clause, names));
  let most = start.map((side) => side - 1);
  for (let first = most[0]; first >= 0; first--) {
    const row = most;
    const boundsAt = (axis: number) =>
      axis === 0 ? { low: first, high: first } : { low: 0, high: row[axis] };
    const outer = new Bounder(new Map(names.map((name, axis) => [name, boundsAt(axis)])));
    for (const { loops, parts } of wholes) {
      const bounder = insideLoops(outer, loops);
      const highs = parts.map((part) => bounder.of(part).high);
      const grows = highs.some((high, axis) => axis > 0 && high > row[axis]);
      if (!(highs[0] <= first) || (grows && highs[0] === first)) return undefined;
      if (highs[0] >= 0) most = most.map((high, axis) => Math.max(high, highs[axis]));
    }
  }
  return most.every(Number.isSafeInteger) ? most.map((high) => high + 1) : undefined;
}

/**
 * That board, and the rule without the moves that leave it. Play from `start` makes none of those, so its
 * values are the same. Undefined if no heap grows, or no such board is found.
 */
export function closedBoard(rule: Rule, start: Shape): { rules: Rule; shape: Shape } | undefined {
  const shape = start[0] <= MOST_ROWS ? closure(rule, start) : undefined;
  if (!shape?.some((side, axis) => side > start[axis])) return undefined;
  const clauses = rule.clauses.map((clause) => {
    const within = clause.parts.map(
      (part, axis): Term => ["<", lastStepRounded(part), shape[axis]],
    );
    return { ...clause, test: allOf([...conjuncts(clause.test), ...within.slice(1)]) };
  });
  return { rules: { ...rule, clauses }, shape };
}
