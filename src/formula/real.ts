// Real numbers, each between two fractions. They are one fraction unless a root or a logarithm made it.

import { gcd, magnitude } from "../base/arithmetic.js";
import { InputError } from "../base/errors.js";

/** The denominator is positive. */
export type Fraction = readonly [numerator: bigint, denominator: bigint];

export interface Real {
  readonly low: Fraction;
  readonly high: Fraction;
}

/** A root is found to so many binary places. */
const PLACES = 128n;
const MOST_BITS = 2 ** 14;
const MOST_DEGREE = 100n;

const bitsOf = (number: bigint): number => magnitude(number).toString(2).length;

function tooLong(): InputError {
  return new InputError(`has over ${MOST_BITS} binary digits`);
}

export function tooClose(): InputError {
  return new InputError("has a root or a logarithm that is too close to call");
}

function fraction(numerator: bigint, denominator: bigint): Fraction {
  if (bitsOf(numerator) + bitsOf(denominator) > MOST_BITS) throw tooLong();
  const common = gcd(magnitude(numerator), magnitude(denominator));
  const signed = denominator < 0n ? -common : common;
  return [numerator / signed, denominator / signed];
}

export function exactly(numerator: bigint, denominator = 1n): Real {
  const only: Fraction = denominator === 1n ? [numerator, 1n] : fraction(numerator, denominator);
  return { low: only, high: only };
}

const difference = ([a, b]: Fraction, [c, d]: Fraction): bigint => a * d - c * b;
const isExact = ({ low, high }: Real): boolean => low === high || difference(low, high) === 0n;

/** For an operation whose extremes lie at its operands' ends. */
function atEnds(a: Real, b: Real, operation: (a: Fraction, b: Fraction) => Fraction): Real {
  const endsOf = (real: Real): Fraction[] => (isExact(real) ? [real.low] : [real.low, real.high]);
  const results = endsOf(a).flatMap((first) => endsOf(b).map((second) => operation(first, second)));
  results.sort((first, second) => Number(difference(first, second)));
  return { low: results[0], high: results[results.length - 1] };
}

export const add = (x: Real, y: Real): Real =>
  atEnds(x, y, ([a, b], [c, d]) => fraction(a * d + c * b, b * d));
export const multiply = (x: Real, y: Real): Real =>
  atEnds(x, y, ([a, b], [c, d]) => fraction(a * c, b * d));
export const subtract = (x: Real, y: Real): Real => add(x, multiply(exactly(-1n), y));

/** -1, 0 or 1. */
export function signOf({ low, high }: Real): number {
  const [first, last] = [low, high].map(([numerator]) => Math.sign(Number(numerator)));
  if (first !== last) throw tooClose();
  return first;
}

export function divide(x: Real, y: Real): Real {
  if (signOf(y) === 0) throw new InputError("divides by zero");
  return atEnds(x, y, ([a, b], [c, d]) => fraction(a * d, b * c));
}

export function floorOf({ low, high }: Real): bigint {
  const [first, last] = [low, high].map(([a, b]) => a / b - (a % b < 0n ? 1n : 0n));
  if (first !== last) throw tooClose();
  return first;
}

export const ceilingOf = (real: Real): bigint => -floorOf(multiply(exactly(-1n), real));

/** Undefined unless it is a whole number. */
export function wholeOf(real: Real): bigint | undefined {
  const floor = floorOf(real);
  return isExact(real) && real.low[1] === 1n ? floor : undefined;
}

/** The nearest double, if both parts are below 2^53. */
export function approximate({ low: [numerator, denominator] }: Real): number {
  const excess = BigInt(Math.max(bitsOf(denominator) - 512, 0));
  return Number(numerator >> excess) / Number(denominator >> excess);
}

/** Newton's method, which falls to the root rounded down. */
export function rootOfDegree(number: bigint, degree: bigint): bigint {
  if (number === 0n) return 0n;
  let root = 1n << (BigInt(bitsOf(number)) / degree + 1n);
  for (;;) {
    const next = ((degree - 1n) * root + number / root ** (degree - 1n)) / degree;
    if (next >= root) return root;
    root = next;
  }
}

function rootOfFraction([a, b]: Fraction, degree: bigint): Real {
  if (bitsOf(b) * Number(degree) > MOST_BITS) throw tooLong();
  const scaled = (a * b ** (degree - 1n)) << (PLACES * degree);
  const root = rootOfDegree(scaled, degree);
  const low = fraction(root, b << PLACES);
  return { low, high: root ** degree === scaled ? low : fraction(root + 1n, b << PLACES) };
}

export function raise(base: Real, exponent: Real): Real {
  const [times, degree] = exponent.low;
  if (!isExact(exponent) || degree > MOST_DEGREE)
    throw new InputError(`needs an exponent that is a fraction, over ${MOST_DEGREE} at most`);
  if (times < 0n) return divide(exactly(1n), raise(base, exactly(-times, degree)));
  if (degree > 1n && signOf(base) < 0) throw new InputError("is a root of a negative number");
  let result = exactly(1n);
  for (const bit of times.toString(2)) {
    result = multiply(result, result);
    if (bit === "1") result = multiply(result, base);
  }
  if (degree === 1n) return result;
  const ofLow = rootOfFraction(result.low, degree);
  return isExact(result) ? ofLow : { ...ofLow, high: rootOfFraction(result.high, degree).high };
}

/** Squaring a number between 1 and 2 doubles its logarithm, and so shows the next binary place. */
function logOfFraction([a, b]: Fraction): Real {
  const ONE = 1n << (2n * PLACES);
  const fixedAt = (shift: bigint): bigint =>
    ((a * ONE) << (shift < 0n ? -shift : 0n)) / (b << (shift > 0n ? shift : 0n));
  let log = BigInt(bitsOf(a) - bitsOf(b));
  if (fixedAt(log) < ONE) log--;
  if ((a & (a - 1n)) === 0n && (b & (b - 1n)) === 0n) return exactly(log);
  let rest = fixedAt(log);
  for (let place = 0n; place < PLACES; place++) {
    rest = (rest * rest) / ONE;
    log *= 2n;
    if (rest < 2n * ONE) continue;
    rest /= 2n;
    log++;
  }
  return { low: fraction(log, 1n << PLACES), high: fraction(log + 2n, 1n << PLACES) };
}

export function log2(real: Real): Real {
  if (signOf(real) <= 0) throw new InputError("needs a number above 0");
  const ofLow = logOfFraction(real.low);
  return isExact(real) ? ofLow : { ...ofLow, high: logOfFraction(real.high).high };
}
