// Bounds a term between two doubles. That mostly decides its floor, at a thousandth of the cost of exact.ts.

import { isDecimal, operandsOf, type Term } from "./term.js";

/** Both are NaN where they say nothing. */
type Between = readonly [low: number, high: number];
type Bounding = (values: ArrayLike<number>) => Between;

const UNKNOWN: Between = [Number.NaN, Number.NaN];
/** Far more than the error of any one operation on doubles. */
const SLACK = 2 ** -46;

function around(...numbers: number[]): Between {
  const low = Math.min(...numbers);
  const high = Math.max(...numbers);
  return [low - Math.abs(low) * SLACK, high + Math.abs(high) * SLACK];
}

/** Whether exact.ts takes it as an exponent: a whole number, or one over another, up to 100. */
function isPlainExponent(term: Term): boolean {
  const parts = typeof term === "object" && term[0] === "/" ? operandsOf(term) : [term];
  return parts.every((part) => typeof part === "number" && part >= 1 && part <= 100);
}

const OPERATIONS: Readonly<Record<string, (first: Between, second: Between) => Between>> = {
  "+": ([a, b], [c, d]) => around(a + c, b + d),
  "-": ([a, b], [c, d]) => around(a - d, b - c),
  "*": ([a, b], [c, d]) => around(a * c, a * d, b * c, b * d),
  "/": ([a, b], [c, d]) => (c * d > 0 ? around(a / c, a / d, b / c, b / d) : UNKNOWN),
  "^": ([a, b], [c, d]) => (a > 0 ? around(a ** c, a ** d, b ** c, b ** d) : UNKNOWN),
  sqrt: ([a, b]) => around(Math.sqrt(a), Math.sqrt(b)),
  log2: ([a, b]) => (a > 0 ? around(Math.log2(a), Math.log2(b)) : UNKNOWN),
};

function boundingOf(term: Term, names: readonly string[]): Bounding {
  if (typeof term === "number") return () => [term, term];
  if (typeof term === "string") {
    const index = names.indexOf(term);
    return isDecimal(term)
      ? () => around(Number(term))
      : (values) => [values[index], values[index]];
  }
  const operation = OPERATIONS[term[0]];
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
