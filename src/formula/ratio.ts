// An exact number as whole terms: a ratio, which may hold one square root or logarithm.

import type { Term } from "./term.js";

/** A term with no value. Whoever meets it must ask the formula as it was typed what is wrong. */
export const UNSOUND: Term = ["//", 1, 0];

/** `factor` times the square root or the logarithm of `of`. */
export interface Irrational {
  readonly factor: Term;
  readonly kind: "sqrt" | "log2";
  readonly of: Term;
}

/** The numerator plus the irrational part, over the denominator, which is positive. */
export type Ratio = readonly [numerator: Term, denominator: Term, irrational?: Irrational];

/** What becomes of an exact result. With `whole`, a fraction is an error; with `truth`, only whether it is 0 counts. */
export type Rounding = "whole" | "floor" | "ceil" | "truth";

const foldedOr = (number: number, term: Term): Term =>
  Number.isSafeInteger(number) ? number + 0 : term;
const constantOf = (term: Term): number => (typeof term === "number" ? term : Number.NaN);

export function times(a: Term, b: Term): Term {
  if (a === 1) return b;
  return b === 1 ? a : foldedOr(constantOf(a) * constantOf(b), ["*", a, b]);
}

export function plus(a: Term, b: Term): Term {
  if (a === 0) return b;
  return b === 0 ? a : foldedOr(constantOf(a) + constantOf(b), ["+", a, b]);
}

export function minus(a: Term, b: Term): Term {
  return b === 0 ? a : foldedOr(constantOf(a) - constantOf(b), ["-", a, b]);
}

/** Its numerator and irrational part, each times the factor. */
export function scaled([above, , irrational]: Ratio, factor: Term, below: Term): Ratio {
  const part = irrational && { ...irrational, factor: times(irrational.factor, factor) };
  return [above === 0 && part ? 0 : times(above, factor), below, part];
}

/** The whole numbers at or below it, and at or above it. */
function neighboursOf({ factor, kind, of }: Irrational): Record<"floor" | "ceil", Term> {
  const isRoot = kind === "sqrt";
  const size: Term = typeof factor === "number" ? Math.abs(factor) : ["abs", factor];
  const power: Term = size === 1 ? of : ["^", of, size];
  const inner = isRoot ? times(times(size, size), of) : power;
  const round = isRoot ? "isqrt" : "ilog2";
  // With the factor taken inside, `of` could lose its sign.
  const isSafe = size === 1 || (typeof of === "number" && of > 0);
  const down = plus([round, inner], isSafe ? 0 : ["*", 0, [round, of]]);
  const isBetween: Term = isRoot ? ["<", ["*", down, down], inner] : [">", ["popcount", inner], 1];
  const up: Term = ["+", down, isBetween];
  const bySign = (ifPositive: Term, ifNegative: Term): Term => {
    if (typeof factor === "number") return factor >= 0 ? ifPositive : minus(0, ifNegative);
    return ["?", [">=", factor, 0], ifPositive, minus(0, ifNegative)];
  };
  return { floor: bySign(down, up), ceil: bySign(up, down) };
}

/** Whether a ratio stands in this relation to 0. */
export function compared(operator: string, [above, , irrational]: Ratio): Term {
  if (!irrational) return [operator, above, 0];
  const { floor, ceil } = neighboursOf(irrational);
  const ofFloor: Term = [operator, plus(above, floor), 0];
  const ofCeil: Term = [operator, plus(above, ceil), 0];
  if (operator === "==") return ["&&", ofFloor, ofCeil];
  if (operator === "!=") return ["||", ofFloor, ofCeil];
  return operator === "<" || operator === ">=" ? ofFloor : ofCeil;
}

export function rounded(ratio: Ratio, rounding: Rounding): Term {
  const [above, below, irrational] = ratio;
  if (irrational) {
    if (rounding === "truth") return compared("!=", ratio);
    const { floor, ceil } = neighboursOf(irrational);
    const near = rounded([plus(above, rounding === "ceil" ? ceil : floor), below], rounding);
    return rounding === "whole" ? ["?", ["==", floor, ceil], near, UNSOUND] : near;
  }
  if (below === 1 || rounding === "truth") return above;
  if (rounding === "floor") return ["//", above, below];
  if (rounding === "ceil") return ["-", 0, ["//", ["-", 0, above], below]];
  return ["?", ["%", above, below], UNSOUND, ["//", above, below]];
}
