// Bounds a term between two doubles. That mostly decides its floor, at a thousandth of the cost of exact.ts.

import { around, type Between, UNKNOWN } from "./intervals.js";
import { recordOf } from "./operators.js";
import { isDecimal, operandsOf, type Term } from "./term.js";

type Bounding = (values: ArrayLike<number>) => Between;

/** Whether exact.ts takes it as an exponent: a whole number, or one over another, up to 100. */
function isPlainExponent(term: Term): boolean {
  const parts = typeof term === "object" && term[0] === "/" ? operandsOf(term) : [term];
  return parts.every((part) => typeof part === "number" && part >= 1 && part <= 100);
}

function boundingOf(term: Term, names: readonly string[]): Bounding {
  if (typeof term === "number") return () => [term, term];
  if (typeof term === "string") {
    const index = names.indexOf(term);
    return isDecimal(term)
      ? () => around(Number(term))
      : (values) => [values[index], values[index]];
  }
  const operation = recordOf(term[0]).nearby;
  if (!operation || (term[0] === "^" && !isPlainExponent(term[2]))) return () => UNKNOWN;
  const [first, second = (): Between => UNKNOWN] = operandsOf(term).map((operand) =>
    boundingOf(operand, names),
  );
  return (values) => operation(first(values), second(values));
}

/** The term's floor, if the term is surely not whole, and else NaN. */
export function clearFloorOf(
  term: Term,
  names: readonly string[],
): (values: ArrayLike<number>) => number {
  const bounding = boundingOf(term, names);
  return (values) => {
    const [low, high] = bounding(values);
    const floor = Math.floor(low);
    return floor < low && high < floor + 1 ? floor : Number.NaN;
  };
}
