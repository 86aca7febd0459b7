// Rewrites a term so that it needs only whole numbers: `k < n/2.0` becomes `k*2 < n`.
//
// In the result `/` and `sqrt` round down, and there is no `//`, `isqrt` or decimal point. A `floor`
// or `ceil` that remains holds a root or the like, which only exact.ts can evaluate.

import { decimalOf } from "./exact.js";
import {
  hasDecimal,
  isComparison,
  isDecimal,
  mapOperands,
  measureOf,
  operandsOf,
  operatorOf,
  type Term,
} from "./term.js";

/** What becomes of an exact result. With `whole`, a fraction is an error; with `truth`, only whether it is 0 counts. */
export type Rounding = "whole" | "floor" | "ceil" | "truth";

/** A term with no value. Whoever meets it must ask the formula as it was typed what is wrong. */
export const UNSOUND: Term = ["/", 1, 0];

/** The denominator is positive. */
type Ratio = readonly [numerator: Term, denominator: Term];

/** Denominators are repeated, so a term can grow without bound. */
const MOST_SIZE = 2000;
const MOST_DEPTH = 200;

function times(a: Term, b: Term): Term {
  if (a === 1) return b;
  return b === 1 ? a : ["*", a, b];
}

function divided([a, b]: Ratio, [c, d]: Ratio): Ratio {
  if (typeof c === "number" && c > 0) return [times(a, d), times(b, c)];
  // The sign has no value at 0.
  const sign: Term = ["/", c, ["abs", c]];
  return [times(times(a, d), sign), times(b, ["abs", c])];
}

function rounded([a, b]: Ratio, rounding: Rounding): Term {
  if (b === 1 || rounding === "truth") return a;
  if (rounding === "floor") return ["/", a, b];
  if (rounding === "ceil") return ["-", 0, ["/", ["-", 0, a], b]];
  return ["?", ["%", a, b], UNSOUND, ["/", a, b]];
}

function combined(operator: string, ratios: Ratio[]): Ratio | undefined {
  const [first, second = [0, 1], third = [0, 1]] = ratios;
  const [a, b] = first;
  const [c, d] = second;
  const crossed: Term = [operator, times(a, d), times(c, b)];
  if (["+", "-", "%", "min", "max"].includes(operator)) return [crossed, times(b, d)];
  if (isComparison(operator)) return [crossed, 1];
  if (operator === "*") return [times(a, c), times(b, d)];
  if (operator === "/") return divided(first, second);
  if (operator === "//") return [rounded(divided(first, second), "floor"), 1];
  if (operator === "floor" || operator === "ceil") return [rounded(first, operator), 1];
  if (operator === "abs") return [["abs", a], b];
  if (operator === "isqrt") return [["sqrt", rounded(first, "floor")], 1];
  if (operator === "&&" || operator === "||") return [[operator, a, c], 1];
  if (operator === "?") return [["?", a, c, third[0]], d === third[1] ? d : ["?", a, d, third[1]]];
  if (operator === "^") return d === 1 ? [["^", a, c], b === 1 ? 1 : ["^", b, c]] : undefined;
  if (operator === "sqrt" || operator === "log2") return undefined;
  return [[operator, ...ratios.map((ratio) => rounded(ratio, "whole"))], 1];
}

/** Undefined if the term may be irrational, or grows too long. */
export function ratioOf(term: Term): Ratio | undefined {
  if (typeof term === "string" && isDecimal(term)) {
    const [a, b] = decimalOf(term).low.map(Number);
    return Number.isSafeInteger(a) && Number.isSafeInteger(b) ? [a, b] : undefined;
  }
  if (typeof term !== "object") return [term, 1];
  const ratios: Ratio[] = [];
  for (const operand of operandsOf(term)) {
    const ratio = ratioOf(operand);
    if (!ratio) return undefined;
    ratios.push(ratio);
  }
  const ratio = combined(term[0], ratios);
  const { size, depth } = measureOf(ratio ? ["/", ...ratio] : 0);
  return size > MOST_SIZE || depth > MOST_DEPTH ? undefined : ratio;
}

/** Undefined if it has no ratio. */
export function exactAsWhole(term: Term, rounding: Rounding): Term | undefined {
  const ratio = ratioOf(term);
  return ratio && rounded(ratio, rounding);
}

function withoutFractions(term: Term): Term {
  const operator = operatorOf(term);
  if (operator === "floor" || operator === "ceil")
    return exactAsWhole(operandsOf(term)[0], operator) ?? term;
  const changed = mapOperands(term, withoutFractions);
  if (operator === "//") return ["/", ...operandsOf(changed)];
  return operator === "isqrt" ? ["sqrt", ...operandsOf(changed)] : changed;
}

/** Where this has a value, it is the formula's. It may have none where the formula does. */
export function wholeTerm(term: Term, rounding: Rounding): Term {
  if (!hasDecimal(term)) return withoutFractions(term);
  const whole = exactAsWhole(term, rounding);
  if (whole !== undefined) return whole;
  if (rounding === "truth") return ["floor", ["!=", term, 0]];
  if (rounding !== "whole") return [rounding, term];
  return ["?", ["floor", ["==", ["%", term, 1], 0]], ["floor", term], UNSOUND];
}
