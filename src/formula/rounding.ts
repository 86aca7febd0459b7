// Which formulas are whole by their form, and how to spell one that rounds.

import { isDecimal, mapOperands, operandsOf, operatorOf, type Term } from "./term.js";

/** The operations that make fractions of whole numbers, each with its spelling that rounds down. */
const ROUNDED = new Map<string, (operands: Term[]) => Term>([
  ["/", (operands) => ["//", ...operands]],
  ["sqrt", (operands) => ["isqrt", ...operands]],
  ["log2", (operands) => ["floor", ["log2", ...operands]]],
]);
/** Those that pass a fraction on. */
const PASSING = ["+", "-", "*", "%", "^", "**", "min", "max", "abs"];

export const isFloorOrCeil = (term: Term): boolean => ["floor", "ceil"].includes(operatorOf(term));

/** Whether only a negative exponent could make it a fraction. */
export function isWhole(term: Term): boolean {
  if (typeof term !== "object") return !isDecimal(term) || String(term).endsWith(".0");
  const [operator, ...operands] = term;
  if (operator === "?") return operands.slice(1).every(isWhole);
  return PASSING.includes(operator) ? operands.every(isWhole) : !ROUNDED.has(operator);
}

/** What a heap or a move means: if only its last operation is inexact, that rounds down. */
export function lastStepRounded(term: Term): Term {
  if (typeof term !== "object") return term;
  const [operator, ...operands] = term;
  if (operator === "?") return ["?", operands[0], ...operands.slice(1).map(lastStepRounded)];
  const rounded = ROUNDED.get(operator);
  return rounded && operands.every(isWhole) ? rounded(operands) : term;
}

/** With each step rounded down, but for those inside `floor` and `ceil`. */
export function eachStepRounded(term: Term): Term {
  if (typeof term !== "object" || isFloorOrCeil(term)) return term;
  const inner = mapOperands(term, eachStepRounded);
  return ROUNDED.get(term[0])?.(operandsOf(inner)) ?? inner;
}
