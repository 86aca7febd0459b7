// A class's polynomial in t, as one in the family's parameter.

import { gcd, magnitude } from "../base/arithmetic.js";
import type { Differences } from "../patterns/sums.js";
import { spellPolynomial } from "../search/fit/polynomial.js";
import type { Class } from "./family.js";

/** Its coefficients, the constant first, are these over the denominator. It is in lowest terms. */
export interface Polynomial {
  readonly numerators: readonly bigint[];
  readonly denominator: bigint;
}

/** Newton's formula, nested as Horner's: each order multiplies by (t - order) / (order + 1). */
export function inParameter(differences: Differences, { first, modulus }: Class): Polynomial {
  let numerators: bigint[] = [];
  let denominator = 1n;
  for (let order = differences.length - 1; order >= 0; order--) {
    const root = BigInt(first + modulus * order);
    const before = numerators;
    numerators = [0n, ...before].map((shifted, power) => shifted - root * (before[power] ?? 0n));
    denominator *= BigInt(modulus * (order + 1));
    numerators[0] += differences[order] * denominator;
  }
  const common = numerators.reduce(
    (divisor, numerator) => gcd(divisor, magnitude(numerator)),
    denominator,
  );
  const degree = Math.max(
    numerators.findLastIndex((numerator) => numerator !== 0n),
    0,
  );
  return {
    numerators: numerators.slice(0, degree + 1).map((numerator) => numerator / common),
    denominator: denominator / common,
  };
}

/** Whether it has this value there. */
export function hasValue(
  { numerators, denominator }: Polynomial,
  at: number,
  value: number,
): boolean {
  return (
    numerators.reduceRight((sum, numerator) => sum * BigInt(at) + numerator, 0n) ===
    denominator * BigInt(value)
  );
}

export function spell({ numerators, denominator }: Polynomial, name: string): string {
  const monomials = numerators.map((coefficient, power) => ({ coefficient, exponents: [power] }));
  const kept = monomials.filter(({ coefficient }) => coefficient !== 0n).reverse();
  return spellPolynomial({ monomials: kept, denominator, freedom: numerators.length }, [name]);
}

/** A coefficient is a number if it is whole and at most 2^53, and else text such as `3/2`. */
export function coefficientsOf({ numerators, denominator }: Polynomial): (number | string)[] {
  return numerators.map((numerator) => {
    const common = gcd(magnitude(numerator), denominator);
    const whole = numerator / common;
    if (common !== denominator) return `${whole}/${denominator / common}`;
    return magnitude(whole) > 2 ** 53 ? String(whole) : Number(whole);
  });
}
