// The polynomial through some rows, found and checked exactly.

import { gcd, magnitude } from "../../base/arithmetic.js";

export const MOST_DEGREE = 4;

/** Whole numbers: a column for each name, and the values that the polynomial is to have. */
export interface Samples {
  readonly columns: readonly (readonly number[])[];
  readonly values: readonly number[];
}

export interface Monomial {
  /** One for each name. */
  readonly exponents: readonly number[];
  readonly coefficient: bigint;
}

/** The sum of its monomials, over its denominator. The highest come first. */
export interface FittedPolynomial {
  readonly monomials: readonly Monomial[];
  readonly denominator: bigint;
  /** How many coefficients a polynomial of its degree has. */
  readonly freedom: number;
}

export const degreeOf = (exponents: readonly number[]): number =>
  exponents.reduce((sum, exponent) => sum + exponent, 0);

/** Those of one total degree. */
function exponentsOf(names: number, degree: number): number[][] {
  if (names === 1) return [[degree]];
  return Array.from({ length: degree + 1 }, (_, first) =>
    exponentsOf(names - 1, degree - first).map((rest) => [first, ...rest]),
  ).flat();
}

function productAt({ columns }: Samples, row: number, exponents: readonly number[]): bigint {
  return exponents.reduce((product, exponent, name) => {
    return product * BigInt(columns[name][row]) ** BigInt(exponent);
  }, 1n);
}

/** Doubles decide, unless they could have rounded. */
export function testerOf(
  { monomials, denominator }: FittedPolynomial,
  rows: Samples,
): (row: number) => boolean {
  const { columns, values } = rows;
  const coefficients = monomials.map(({ coefficient }) => Number(coefficient));
  const below = Number(denominator);
  return (row) => {
    let sum = -below * values[row];
    let size = Math.abs(sum);
    for (let index = 0; index < monomials.length; index++) {
      const { exponents } = monomials[index];
      let product = coefficients[index];
      for (let name = 0; name < exponents.length; name++)
        for (let times = exponents[name]; times > 0; times--) product *= columns[name][row];
      sum += product;
      size += Math.abs(product);
    }
    if (size < 2 ** 53) return sum === 0;
    let exact = 0n;
    for (const { exponents, coefficient } of monomials)
      exact += coefficient * productAt(rows, row, exponents);
    return exact === denominator * BigInt(values[row]);
  };
}

/** Linear equations in reduced echelon form. Each lists its coefficients, and then its right side. */
class System {
  readonly #equations = new Map<number, bigint[]>();

  static #without(equation: bigint[], pivot: number, by: bigint[]): bigint[] {
    const rest = equation.map((each, index) => each * by[pivot] - by[index] * equation[pivot]);
    const common = rest.reduce((divisor, each) => gcd(divisor, magnitude(each)), 0n);
    return common > 1n ? rest.map((each) => each / common) : rest;
  }

  /** Takes one that the solution so far fails. Returns false if it contradicts the others. */
  add(given: bigint[]): boolean {
    let equation = given;
    for (const [pivot, by] of this.#equations) equation = System.#without(equation, pivot, by);
    const pivot = equation.findIndex((each) => each !== 0n);
    if (pivot === equation.length - 1) return false;
    for (const [other, earlier] of this.#equations)
      this.#equations.set(other, System.#without(earlier, pivot, equation));
    this.#equations.set(pivot, equation);
    return true;
  }

  /** An unknown that nothing determines is 0. */
  solution(unknowns: number[][]): FittedPolynomial {
    const solved = [...this.#equations].filter(([, equation]) => equation.at(-1) !== 0n);
    let denominator = 1n;
    for (const [pivot, equation] of solved) {
      const own = magnitude(equation[pivot]);
      const needed = own / gcd(own, magnitude(equation[unknowns.length]));
      denominator *= needed / gcd(denominator, needed);
    }
    const monomials = solved
      .sort(([a], [b]) => b - a)
      .map(([pivot, equation]) => ({
        exponents: unknowns[pivot],
        coefficient: (equation[unknowns.length] * denominator) / equation[pivot],
      }));
    return { monomials, denominator, freedom: unknowns.length };
  }
}

/** Only a row that the polynomial so far misses becomes an equation. The others confirm it. */
function withExponents(rows: Samples, unknowns: number[][]): FittedPolynomial | undefined {
  const { length } = rows.values;
  const system = new System();
  let polynomial = system.solution(unknowns);
  let holdsAt = testerOf(polynomial, rows);
  let confirmed = 0;
  for (let row = length - 1; confirmed < length; row = (row || length) - 1) {
    confirmed++;
    if (holdsAt(row)) continue;
    const products = unknowns.map((exponents) => productAt(rows, row, exponents));
    if (!system.add([...products, BigInt(rows.values[row])])) return undefined;
    polynomial = system.solution(unknowns);
    holdsAt = testerOf(polynomial, rows);
    confirmed = 1;
  }
  return polynomial;
}

/** That of the least degree, if there is one. */
export function polynomialThrough(rows: Samples): FittedPolynomial | undefined {
  const unknowns: number[][] = [];
  for (let degree = 0; degree <= MOST_DEGREE; degree++) {
    unknowns.push(...exponentsOf(rows.columns.length, degree));
    const polynomial = withExponents(rows, unknowns);
    if (polynomial) return polynomial;
  }
  return undefined;
}

function spellProduct(
  coefficient: bigint,
  names: readonly string[],
  exponents: readonly number[],
): string {
  const powers = names.flatMap((name, index) =>
    exponents[index] > 1 ? `${name}^${exponents[index]}` : exponents[index] === 1 ? name : [],
  );
  return (coefficient === 1n && powers.length > 0 ? powers : [coefficient, ...powers]).join("*");
}

/** In our own language. An exponent may be negative, and that name then divides the whole. */
export function spellPolynomial(
  { monomials, denominator }: FittedPolynomial,
  names: readonly string[],
): string {
  const lifts = names.map((_, name) =>
    Math.max(0, ...monomials.map(({ exponents }) => -exponents[name])),
  );
  // A sign before a power would be ambiguous, so a positive part comes first.
  const first = monomials.findIndex(({ coefficient }) => coefficient > 0n);
  const ordered = first > 0 ? [monomials[first], ...monomials.toSpliced(first, 1)] : monomials;
  const parts = ordered.map(({ coefficient, exponents }) => {
    const lifted = exponents.map((exponent, name) => exponent + lifts[name]);
    return (coefficient > 0n ? "+" : "-") + spellProduct(magnitude(coefficient), names, lifted);
  });
  const above = first < 0 ? `0${parts.join("")}` : parts.join("").slice(1);
  const below = spellProduct(denominator, names, lifts);
  if (below === "1") return above;
  const isSum = first < 0 || parts.length > 1;
  return `${isSum ? `(${above})` : above}/${below.includes("*") ? `(${below})` : below}`;
}
