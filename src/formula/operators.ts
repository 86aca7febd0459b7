// One record for each operator and function of formulas.

import {
  atLeast,
  commonDivisor,
  commonMultiple,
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
import {
  around,
  type Between,
  type Bounds,
  bitBounds,
  powerBounds,
  quotientBounds,
  sizeOf,
  spanning,
  UNKNOWN,
} from "./intervals.js";
import {
  add,
  ceilingOf,
  divide,
  exactly,
  floorOf,
  log2,
  multiply,
  type Real,
  raise,
  signOf,
  subtract,
} from "./real.js";
import type { Term } from "./term.js";

/** How tightly the operators bind, from the loosest. */
export const LEVELS = {
  choice: 0,
  or: 1,
  and: 2,
  not: 3,
  comparison: 4,
  bitOr: 5,
  bitAnd: 6,
  shift: 7,
  sum: 8,
  product: 9,
  power: 10,
};

interface Operator {
  /** Of one that is not spelt as a function. */
  readonly level?: number;
  /** Of a function that can be typed: how many numbers it takes. */
  readonly arity?: 1 | 2 | "many";
  /** As Python, Maple or PARI spells it. */
  readonly alias?: string;
  readonly words?: (a: string, b: string, c: string) => string;
  /** Whether it gives true or false, and not an amount. */
  readonly isTruth?: true;
  /** Whether a fraction in it may give a fraction. */
  readonly passesFractions?: true;
  /** Of one that makes fractions of whole numbers: its spelling that rounds down. */
  readonly roundedDown?: (operands: Term[]) => Term;
  /** On whole numbers below 2^53. A result that is not a safe integer is too great. An error's message follows the term's spelling. */
  readonly whole?: (a: number, b: number) => number;
  /** On any numbers. Without it, it needs whole ones. */
  readonly real?: (a: Real, b: Real) => Real;
  readonly nearby?: (a: Between, b: Between) => Between;
  readonly bounds?: (a: Bounds, b: Bounds, c: Bounds) => Bounds;
  /** Of a function of one number: whether it never falls, and passes any bound. */
  readonly rises?: true;
  /** The WebAssembly instruction that it is, or else its function in assembly/rule/arithmetic.ts. */
  readonly instruction?: string;
  readonly helper?: string;
}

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

const HALF = exactly(1n, 2n);
const floored = (real: Real): Real => exactly(floorOf(real));
const isLess = (a: Real, b: Real): boolean => signOf(subtract(a, b)) < 0;

function comparison(
  words: string,
  instruction: string,
  holds: (a: number, b: number) => boolean,
): Operator {
  return {
    level: LEVELS.comparison,
    words: (a, b) => `${a} ${words} ${b}`,
    isTruth: true,
    whole: (a, b) => Number(holds(a, b)),
    real: (a, b) => exactly(BigInt(holds(signOf(subtract(a, b)), 0))),
    instruction,
  };
}

const POWER: Operator = {
  level: LEVELS.power,
  words: (a, b) => `${a} to the power ${b}`,
  passesFractions: true,
  real: raise,
};

/** Of a function that looks its number up in a list. */
const listed = (list: readonly number[], index: number): number =>
  list[atLeast(0, index)] ?? Infinity;

const RECORDS: Readonly<Record<string, Operator>> = {
  "?": {
    level: LEVELS.choice,
    words: (a, b, c) => `${b} if ${a}, and else ${c}`,
    bounds: (_, b, c) => spanning(b.low, b.high, c.low, c.high),
  },
  "||": { level: LEVELS.or, words: (a, b) => `${a} or ${b}`, isTruth: true },
  "&&": { level: LEVELS.and, words: (a, b) => `${a} and ${b}`, isTruth: true },
  "==": comparison("is", "eq", (a, b) => a === b),
  "!=": comparison("is not", "ne", (a, b) => a !== b),
  "<": comparison("is below", "lt_s", (a, b) => a < b),
  "<=": comparison("is at most", "le_s", (a, b) => a <= b),
  ">": comparison("is above", "gt_s", (a, b) => a > b),
  ">=": comparison("is at least", "ge_s", (a, b) => a >= b),
  "|": {
    level: LEVELS.bitOr,
    words: (a, b) => `the bits in either ${a} or ${b}`,
    whole: bitwise((a, b) => a | b),
    bounds: bitBounds,
    instruction: "or",
  },
  "&": {
    level: LEVELS.bitAnd,
    words: (a, b) => `the bits in both ${a} and ${b}`,
    whole: bitwise((a, b) => a & b),
    bounds: (a, b) =>
      b.low >= 0 ? spanning(0, b.high) : a.low >= 0 ? spanning(0, a.high) : bitBounds(a, b),
    instruction: "and",
  },
  "<<": {
    level: LEVELS.shift,
    whole: (a, b) => (atLeast(0, b) && a ? a * 2 ** b : a),
    bounds: (a, b) => spanning(a.low, a.high, a.low * 2 ** b.high, a.high * 2 ** b.high),
  },
  ">>": {
    level: LEVELS.shift,
    whole: (a, b) => Math.floor(a / 2 ** Math.min(atLeast(0, b), 60)),
    bounds: (a) => spanning(0, a.low, a.high),
  },
  "+": {
    level: LEVELS.sum,
    words: (a, b) => `${a} plus ${b}`,
    passesFractions: true,
    whole: (a, b) => a + b,
    real: add,
    nearby: ([a, b], [c, d]) => around(a + c, b + d),
    bounds: (a, b) => ({ low: a.low + b.low, high: a.high + b.high }),
    instruction: "add",
  },
  "-": {
    level: LEVELS.sum,
    words: (a, b) => (a === "0" ? `minus ${b}` : `${a} minus ${b}`),
    passesFractions: true,
    whole: (a, b) => a - b,
    real: subtract,
    nearby: ([a, b], [c, d]) => around(a - d, b - c),
    bounds: (a, b) => ({ low: a.low - b.high, high: a.high - b.low }),
    instruction: "sub",
  },
  "*": {
    level: LEVELS.product,
    words: (a, b) => `${a} times ${b}`,
    passesFractions: true,
    whole: (a, b) => a * b,
    real: multiply,
    nearby: ([a, b], [c, d]) => around(a * c, a * d, b * c, b * d),
    bounds: (a, b) => spanning(a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high),
    instruction: "mul",
  },
  "/": {
    level: LEVELS.product,
    words: (a, b) => `${a} divided by ${b}`,
    roundedDown: (operands) => ["//", ...operands],
    real: divide,
    nearby: ([a, b], [c, d]) => (c * d > 0 ? around(a / c, a / d, b / c, b / d) : UNKNOWN),
  },
  "//": {
    level: LEVELS.product,
    words: (a, b) => `${a} divided by ${b}, rounded down`,
    whole: (a, b) => Math.floor(a / divisor(b)),
    real: (a, b) => floored(divide(a, b)),
    bounds: quotientBounds,
  },
  "%": {
    level: LEVELS.product,
    words: (a, b) => `the remainder of ${a} divided by ${b}`,
    passesFractions: true,
    whole: remainder,
    real: (a, b) => subtract(a, multiply(b, floored(divide(a, b)))),
    bounds: (_, b) => spanning(0, Math.min(b.low + 1, 0), Math.max(b.high - 1, 0)),
  },
  "^": {
    ...POWER,
    whole: power,
    nearby: ([a, b], [c, d]) => (a > 0 ? around(a ** c, a ** d, b ** c, b ** d) : UNKNOWN),
    bounds: powerBounds,
    helper: "rulePower",
  },
  "**": POWER,
  pow: { arity: 2 },
  abs: {
    arity: 1,
    passesFractions: true,
    whole: Math.abs,
    real: (a) => multiply(a, exactly(BigInt(signOf(a)))),
    bounds: (a) => ({ low: Math.max(a.low, 0), high: sizeOf(a) }),
  },
  sqrt: {
    arity: 1,
    words: (a) => `the square root of ${a}`,
    roundedDown: (operands) => ["isqrt", ...operands],
    real: (a) => raise(a, HALF),
    nearby: ([a, b]) => around(Math.sqrt(a), Math.sqrt(b)),
  },
  isqrt: {
    arity: 1,
    alias: "sqrtint",
    words: (a) => `the square root of ${a}, rounded down`,
    whole: wholeRoot,
    real: (a) => floored(raise(a, HALF)),
    bounds: (a) => ({ low: a.low >= 1 ? 1 : 0, high: Math.floor(Math.sqrt(Math.max(a.high, 0))) }),
    rises: true,
    helper: "ruleRoot",
  },
  floor: { arity: 1, words: (a) => `${a}, rounded down`, real: floored },
  ceil: {
    arity: 1,
    alias: "ceiling",
    words: (a) => `${a}, rounded up`,
    real: (a) => exactly(ceilingOf(a)),
  },
  log2: {
    arity: 1,
    words: (a) => `the logarithm of ${a} to base 2`,
    roundedDown: (operands) => ["floor", ["log2", ...operands]],
    real: log2,
    nearby: ([a, b]) => (a > 0 ? around(Math.log2(a), Math.log2(b)) : UNKNOWN),
  },
  ilog2: { whole: (a) => bitLength(atLeast(1, a)) - 1, bounds: () => spanning(0, 52) },
  popcount: { arity: 1, alias: "hammingweight", whole: popcount, bounds: () => spanning(0, 53) },
  isprime: {
    arity: 1,
    alias: "is_prime",
    words: (a) => `${a} is a prime`,
    isTruth: true,
    whole: (a) => Number(isPrime(a)),
    helper: "ruleIsPrime",
  },
  prime: {
    arity: 1,
    words: (a) => `prime number ${a} in order`,
    whole: (a) => primesTo(atLeast(1, a))[a],
    bounds: () => spanning(2, 2 ** 27),
    rises: true,
  },
  fib: {
    arity: 1,
    alias: "fibonacci",
    whole: (a) => listed(FIBONACCI, a),
    bounds: (a) => spanning(a.low >= 1 ? 1 : 0, listed(FIBONACCI, Math.max(a.high, 1))),
    rises: true,
  },
  fact: {
    arity: 1,
    alias: "factorial",
    words: (a) => `the factorial of ${a}`,
    whole: (a) => listed(FACTORIALS, a),
    bounds: (a) => spanning(1, listed(FACTORIALS, Math.max(a.high, 0))),
    rises: true,
  },
  phi: {
    arity: 1,
    alias: "eulerphi",
    whole: multiplicative((prime, times) => (prime - 1) * power(prime, times - 1)),
    bounds: (a) => spanning(1, Math.max(a.high, 1)),
  },
  sigma: {
    arity: 1,
    whole: multiplicative(sumOfPowers),
    bounds: (a) => spanning(1, 8 * Math.max(a.high, 1)),
  },
  tau: {
    arity: 1,
    alias: "numdiv",
    whole: multiplicative((_, times) => times + 1),
    bounds: (a) => spanning(1, Math.max(a.high, 1)),
  },
  omega: { arity: 1, whole: (a) => factorsOf(a).length, bounds: () => spanning(0, 40) },
  bigomega: {
    arity: 1,
    whole: (a) => factorsOf(a).reduce((sum, [, times]) => sum + times, 0),
    bounds: () => spanning(0, 40),
  },
  gcd: {
    arity: "many",
    whole: commonDivisor,
    bounds: (a, b) => spanning(0, sizeOf(a), sizeOf(b)),
    helper: "ruleGcd",
  },
  lcm: {
    arity: "many",
    whole: (a, b) => a && Math.abs(commonMultiple(a, b)),
    bounds: (a, b) => spanning(0, sizeOf(a) * sizeOf(b)),
    helper: "ruleLcm",
  },
  min: {
    arity: "many",
    words: (a, b) => `the lesser of ${a} and ${b}`,
    passesFractions: true,
    whole: Math.min,
    real: (a, b) => (isLess(a, b) ? a : b),
    bounds: (a, b) => ({ low: Math.min(a.low, b.low), high: Math.min(a.high, b.high) }),
  },
  max: {
    arity: "many",
    words: (a, b) => `the greater of ${a} and ${b}`,
    passesFractions: true,
    whole: Math.max,
    real: (a, b) => (isLess(a, b) ? b : a),
    bounds: (a, b) => ({ low: Math.max(a.low, b.low), high: Math.max(a.high, b.high) }),
  },
  xor: {
    arity: "many",
    alias: "bitxor",
    words: (a, b) => `the nim-sum of ${a} and ${b}`,
    whole: bitwise((a, b) => a ^ b),
    bounds: bitBounds,
    instruction: "xor",
  },
};

const BY_NAME = new Map(Object.entries(RECORDS));

/** It is empty for any other word, such as a function that a scope has added. */
export const recordOf = (name: string): Operator => BY_NAME.get(name) ?? {};

/** The function that each word calls. */
export const FUNCTIONS = new Map<string, string>();
for (const [name, { arity, alias = name }] of BY_NAME)
  if (arity) FUNCTIONS.set(name, name).set(alias, name);
