// The operators and functions of formulas, on whole numbers below 2^53.

import {
  atLeast,
  commonDivisor,
  divisor,
  FACTORIALS,
  FIBONACCI,
  factorsOf,
  isPrime,
  power,
  primesTo,
  remainder,
  wholeRoot,
} from "../base/arithmetic.js";

export const OF_ONE = [
  "abs",
  "sqrt",
  "isqrt",
  "floor",
  "ceil",
  "log2",
  "popcount",
  "isprime",
  "prime",
  "fib",
  "fact",
  "phi",
  "sigma",
  "tau",
  "omega",
  "bigomega",
];
export const OF_TWO = ["pow"];
export const OF_MANY = ["gcd", "lcm", "min", "max", "xor"];

/** As Python, Maple and PARI spell them. */
export const ALIASES = new Map([
  ["is_prime", "isprime"],
  ["factorial", "fact"],
  ["fibonacci", "fib"],
  ["ceiling", "ceil"],
  ["sqrtint", "isqrt"],
  ["eulerphi", "phi"],
  ["numdiv", "tau"],
  ["hammingweight", "popcount"],
  ["bitxor", "xor"],
]);

const HIGH = 2 ** 32;

/** A negative number has endless ones in front, as in Python. */
function bitwise(operation: (a: number, b: number) => number): (a: number, b: number) => number {
  return (a, b) =>
    HIGH * operation(Math.floor(a / HIGH), Math.floor(b / HIGH)) + (operation(a, b) >>> 0);
}

function bitLength(number: number): number {
  return number < HIGH ? 32 - Math.clz32(number) : 64 - Math.clz32(number / HIGH);
}

function popcount(number: number): number {
  let ones = 0;
  for (let rest = atLeast(0, number); rest > 0; rest = Math.floor(rest / 2)) ones += rest % 2;
  return ones;
}

function multiplicative(of: (prime: number, times: number) => number): (a: number) => number {
  return (a) => factorsOf(a).reduce((product, [prime, times]) => product * of(prime, times), 1);
}

function sumOfPowers(prime: number, times: number): number {
  return times === 0 ? 1 : 1 + prime * sumOfPowers(prime, times - 1);
}

const quotient = (a: number, b: number): number => Math.floor(a / divisor(b));

/** Those of whole terms. A result that is not a safe integer is too great. An error's message follows the term's spelling. */
export const OPERATIONS: Readonly<Record<string, (a: number, b: number) => number>> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "//": quotient,
  "%": remainder,
  "^": power,
  "==": (a, b) => Number(a === b),
  "!=": (a, b) => Number(a !== b),
  "<": (a, b) => Number(a < b),
  "<=": (a, b) => Number(a <= b),
  ">": (a, b) => Number(a > b),
  ">=": (a, b) => Number(a >= b),
  "&": bitwise((a, b) => a & b),
  "|": bitwise((a, b) => a | b),
  xor: bitwise((a, b) => a ^ b),
  "<<": (a, b) => (atLeast(0, b) && a ? a * 2 ** b : a),
  ">>": (a, b) => Math.floor(a / 2 ** Math.min(atLeast(0, b), 60)),
  gcd: commonDivisor,
  lcm: (a, b) => a && Math.abs((a / commonDivisor(a, b)) * b),
  min: Math.min,
  max: Math.max,
  abs: Math.abs,
  isqrt: wholeRoot,
  ilog2: (a) => bitLength(atLeast(1, a)) - 1,
  popcount,
  isprime: (a) => Number(isPrime(a)),
  prime: (a) => primesTo(atLeast(1, a))[a],
  fib: (a) => FIBONACCI[atLeast(0, a)] ?? Infinity,
  fact: (a) => FACTORIALS[atLeast(0, a)] ?? Infinity,
  phi: multiplicative((prime, times) => (prime - 1) * power(prime, times - 1)),
  sigma: multiplicative(sumOfPowers),
  tau: multiplicative((_, times) => times + 1),
  omega: (a) => factorsOf(a).length,
  bigomega: (a) => factorsOf(a).reduce((sum, [, times]) => sum + times, 0),
};
