// Rewrites a term as a whole term, which needs only whole numbers: `k < n/2` becomes `k*2 < n`.
//
// A whole term has `//`, `isqrt` and `ilog2`, and no `/`, `sqrt`, `log2`, `**` or decimal point. The
// exception is what a `floor` or `ceil` holds, which only exact.ts can evaluate.

import { decimalOf } from "./exact.js";
import {
  compared,
  minus,
  plus,
  type Ratio,
  type Rounding,
  rounded,
  scaled,
  times,
  UNSOUND,
} from "./ratio.js";
import { isFloorOrCeil, isWhole, lastStepRounded } from "./rounding.js";
import { isComparison, isDecimal, isSameTerm, measureOf, operandsOf, type Term } from "./term.js";

/** Denominators are repeated, so a term can grow without bound. */
const MOST_SIZE = 2000;
const MOST_DEPTH = 200;
/** Of whole numbers, any other operation is itself a whole term. */
const REWRITTEN = ["/", "sqrt", "log2", "floor", "ceil", "**"];

function sum(operator: string, first: Ratio, second: Ratio): Ratio | undefined {
  const below = times(first[1], second[1]);
  const [a, , x] = scaled(first, second[1], below);
  const [b, , y] = scaled(second, first[1], below);
  const join = operator === "+" ? plus : minus;
  if (x && y && (x.kind !== y.kind || !isSameTerm(x.of, y.of))) return undefined;
  const part = x ?? y;
  return [join(a, b), below, part && { ...part, factor: join(x?.factor ?? 0, y?.factor ?? 0) }];
}

function product(first: Ratio, second: Ratio): Ratio | undefined {
  if (first[2] && second[2]) return undefined;
  const below = times(first[1], second[1]);
  return second[2] ? scaled(second, first[0], below) : scaled(first, second[0], below);
}

function quotient(first: Ratio, [c, d, irrational]: Ratio): Ratio | undefined {
  if (irrational) {
    if (irrational.kind !== "sqrt" || c !== 0) return undefined;
    const above = product(first, [0, 1, { ...irrational, factor: 1 }]);
    return above && quotient(above, [times(irrational.factor, irrational.of), d]);
  }
  if (typeof c === "number" && c > 0) return scaled(first, d, times(first[1], c));
  // The sign has no value at 0.
  const sign: Term = ["//", c, ["abs", c]];
  return scaled(first, times(d, sign), times(first[1], ["abs", c]));
}

function irrationalOf(kind: "sqrt" | "log2", [a, b, irrational]: Ratio): Ratio | undefined {
  if (irrational || (kind === "log2" && b !== 1)) return undefined;
  return [0, b, { factor: 1, kind, of: times(a, b) }];
}

function power(base: Ratio, [c, d, irrational]: Ratio): Ratio | undefined {
  const [a, b] = base;
  if (base[2] || irrational) return undefined;
  if (c === 1 && d === 2) return irrationalOf("sqrt", base);
  return d === 1 ? [["^", a, c], b === 1 ? 1 : ["^", b, c]] : undefined;
}

/** For the operations that may meet an irrational number. */
function combined(operator: string, ratios: Ratio[]): Ratio | undefined {
  const [first, second] = ratios;
  if (operator === "+" || operator === "-") return sum(operator, first, second);
  if (operator === "*") return product(first, second);
  if (operator === "/") return quotient(first, second);
  if (operator === "^" || operator === "**") return power(first, second);
  if (operator === "sqrt" || operator === "log2") return irrationalOf(operator, first);
  if (operator === "floor" || operator === "ceil") return [rounded(first, operator), 1];
  if (operator === "isqrt") return [["isqrt", rounded(first, "floor")], 1];
  if (operator === "&&" || operator === "||")
    return [[operator, rounded(first, "truth"), rounded(second, "truth")], 1];
  if (operator === "//") {
    const exact = quotient(first, second);
    return exact && [rounded(exact, "floor"), 1];
  }
  if (ratios.every((ratio) => !ratio[2])) return ofRationals(operator, ratios);
  if (isComparison(operator)) {
    const difference = sum("-", first, second);
    return difference && [compared(operator, difference), 1];
  }
  const floored = operator === "%" ? combined("//", ratios) : undefined;
  const multiple = floored && product(second, floored);
  return multiple && sum("-", first, multiple);
}

function ofRationals(operator: string, ratios: Ratio[]): Ratio {
  const [[a, b], [c, d] = [0, 1], [e, f] = [0, 1]] = ratios;
  const crossed: Term = [operator, times(a, d), times(c, b)];
  if (["%", "min", "max"].includes(operator)) return [crossed, times(b, d)];
  if (isComparison(operator)) return [crossed, 1];
  if (operator === "abs") return [["abs", a], b];
  if (operator === "?") return [["?", a, c, e], d === f ? d : ["?", a, d, f]];
  return [[operator, ...ratios.map((ratio) => rounded(ratio, "whole"))], 1];
}

function isShort([above, below, irrational]: Ratio): boolean {
  const { size, depth } = measureOf([
    "",
    above,
    below,
    irrational?.factor ?? 0,
    irrational?.of ?? 0,
  ]);
  return size <= MOST_SIZE && depth <= MOST_DEPTH;
}

/** Undefined if the term mixes irrational numbers, or grows too long. */
export function ratioOf(term: Term): Ratio | undefined {
  if (typeof term === "string" && isDecimal(term)) {
    const [a, b] = decimalOf(term).low.map(Number);
    return Number.isSafeInteger(a) && Number.isSafeInteger(b) ? [a, b] : undefined;
  }
  if (typeof term !== "object") return [term, 1];
  const [operator] = term;
  const operands = operandsOf(term);
  const ratios: Ratio[] = [];
  for (const operand of operands) {
    const ratio = ratioOf(operand);
    if (ratio) ratios.push(ratio);
  }
  const isKnown = ratios.length === operands.length;
  const isOfWholes = isKnown && ratios.every(([, below, irrational]) => below === 1 && !irrational);
  if (isOfWholes && !REWRITTEN.includes(operator))
    return [[operator, ...ratios.map(([above]) => above)], 1];
  const ratio = isKnown ? combined(operator, ratios) : undefined;
  if (ratio && isShort(ratio)) return ratio;
  if (isFloorOrCeil(term)) return [term, 1];
  return isWhole(term) ? [onlyExactly(term, "whole"), 1] : undefined;
}

/** For a term that has no ratio. */
function onlyExactly(term: Term, rounding: Rounding): Term {
  if (rounding === "truth") return ["floor", ["!=", term, 0]];
  if (rounding !== "whole") return [rounding, term];
  return ["?", ["floor", ["==", ["%", term, 1], 0]], ["floor", term], UNSOUND];
}

/** The term, rounded, in whole numbers alone. Evaluating it gives the formula's value or fails, as when a numerator overflows. The caller then evaluates the formula exactly. */
export function wholeTerm(given: Term, rounding: Rounding): Term {
  const term = rounding === "whole" ? lastStepRounded(given) : given;
  const ratio = ratioOf(term);
  return ratio ? rounded(ratio, rounding) : onlyExactly(term, rounding);
}
