// The polynomial in two or three parameters that a figure follows, maybe with their gcd divided out.

import { commonDivisor } from "../../base/arithmetic.js";
import type { Work } from "../../base/work.js";
import { type FitOrReason, LEAST_CONFIRMATIONS, TOO_FEW } from "./law.js";
import {
  degreeOf,
  type FittedPolynomial,
  MOST_DEGREE,
  polynomialThrough,
  type Samples,
  spellPolynomial,
} from "./polynomial.js";

/** Each name must also take two values more than determine the polynomial along it. */
function isConfirmed(
  { columns, values }: Samples,
  { monomials, freedom }: FittedPolynomial,
): boolean {
  const wanted = freedom + Math.max(freedom + 1, LEAST_CONFIRMATIONS);
  const distinct = new Set<string>();
  for (let row = 0; row < values.length && distinct.size < wanted; row++)
    distinct.add(columns.map((column) => column[row]).join());
  return (
    distinct.size === wanted &&
    columns.every((column, name) => {
      const degree = Math.max(0, ...monomials.map(({ exponents }) => exponents[name]));
      return degree === 0 || new Set(column).size >= degree + 3;
    })
  );
}

/** With the gcd divided out of the parameters, and its power `scale` out of the figure. */
function reduced({ columns, values }: Samples, scale: number): Samples | undefined {
  const divisors = values.map((_, row) =>
    columns.reduce((divisor, column) => commonDivisor(divisor, column[row]), 0),
  );
  const smaller = values.map((value, row) => value / divisors[row] ** scale);
  if (divisors.includes(0) || !smaller.every(Number.isInteger)) return undefined;
  const divided = columns.map((column) => column.map((each, row) => each / divisors[row]));
  return { columns: divided, values: smaller };
}

/** In the parameters themselves, with the gcd as one more name. */
function withDivisor(polynomial: FittedPolynomial, scale: number): FittedPolynomial {
  const monomials = polynomial.monomials.map(({ exponents, coefficient }) => ({
    exponents: [...exponents, scale - degreeOf(exponents)],
    coefficient,
  }));
  return { ...polynomial, monomials };
}

/** Multiplying every move by a number multiplies a period by it, and leaves a greatest value alone. */
export function* fitSeveralParameters(given: Samples, names: string[]): Work<FitOrReason> {
  let isUnconfirmed = false;
  for (const scale of [undefined, 1, 0]) {
    yield;
    const rows = scale === undefined ? given : reduced(given, scale);
    const found = rows && polynomialThrough(rows);
    if (!rows || !found) continue;
    isUnconfirmed = true;
    if (!isConfirmed(rows, found)) continue;
    const formula =
      scale === undefined
        ? spellPolynomial(found, names)
        : spellPolynomial(withDivisor(found, scale), [...names, `gcd(${names})`]);
    const pieces = [{ remainders: [0], formula }];
    const games = given.values.length;
    return { formula, modulus: 1, parameter: null, from: null, pieces, exceptions: [], games };
  }
  if (isUnconfirmed) return TOO_FEW;
  return `no polynomial in ${names.join(", ")} of degree up to ${MOST_DEGREE} holds for all the games, with or without their gcd divided out. A condition or groups may part the cases`;
}
