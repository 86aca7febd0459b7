// Which formulas are whole by their form, and how to spell one that rounds.

import { recordOf } from "./operators.js";
import { isDecimal, mapOperands, operandsOf, operatorOf, type Term } from "./term.js";

export const isFloorOrCeil = (term: Term): boolean => ["floor", "ceil"].includes(operatorOf(term));

/** Whether only a negative exponent could make it a fraction. */
export function isWhole(term: Term): boolean {
  if (typeof term !== "object") return !isDecimal(term) || String(term).endsWith(".0");
  const [operator, ...operands] = term;
  if (operator === "?") return operands.slice(1).every(isWhole);
  const { passesFractions, roundedDown } = recordOf(operator);
  return passesFractions ? operands.every(isWhole) : !roundedDown;
}

/** What a heap or a move means: if only its last operation is inexact, that rounds down. */
export function lastStepRounded(term: Term): Term {
  if (typeof term !== "object") return term;
  const [operator, ...operands] = term;
  if (operator === "?") return ["?", operands[0], ...operands.slice(1).map(lastStepRounded)];
  const rounded = recordOf(operator).roundedDown;
  return rounded && operands.every(isWhole) ? rounded(operands) : term;
}

/** With each step rounded down, but for those inside `floor` and `ceil`. */
export function eachStepRounded(term: Term): Term {
  if (typeof term !== "object" || isFloorOrCeil(term)) return term;
  const inner = mapOperands(term, eachStepRounded);
  return recordOf(term[0]).roundedDown?.(operandsOf(inner)) ?? inner;
}
