// What can be known of a whole term without evaluating it: its least and greatest value, and its trend.

import { OPERATIONS } from "./operations.js";
import { isTruth, mentions, operandsOf, type Term } from "./term.js";

/** Wherever the term has a value, it lies between these. They may be infinite. */
export interface Bounds {
  readonly low: number;
  readonly high: number;
}

export const UNBOUNDED: Bounds = { low: -Infinity, high: Infinity };
const NATURAL: Bounds = { low: 0, high: Infinity };

export const sizeOf = ({ low, high }: Bounds): number => Math.max(-low, high);

function spanning(...numbers: number[]): Bounds {
  // Infinity times 0 stands for a finite number times 0.
  const known = numbers.map((number) => number || 0);
  return { low: Math.min(...known), high: Math.max(...known) };
}

function quotientBounds(a: Bounds, b: Bounds): Bounds {
  if (b.low < 0) return { low: -sizeOf(a), high: sizeOf(a) };
  const least = Math.max(b.low, 1);
  const most = Math.min(Math.max(b.high, 1), 2 ** 53);
  const ends = [a.low / least, a.low / most, a.high / least, a.high / most];
  return spanning(...ends.map(Math.floor));
}

function powerBounds(a: Bounds, b: Bounds): Bounds {
  const high = sizeOf(a) <= 1 ? 1 : Math.ceil(sizeOf(a) ** Math.max(b.high, 0) * (1 + 2 ** -40));
  return { low: a.low < 0 ? -high : Math.min(a.low, 1), high };
}

function bitBounds(a: Bounds, b: Bounds): Bounds {
  const limit = 2 * Math.max(sizeOf(a), sizeOf(b)) + 1;
  return { low: Math.min(a.low, b.low) < 0 ? -limit : 0, high: limit };
}

const BOUNDS: Readonly<Record<string, (a: Bounds, b: Bounds, c: Bounds) => Bounds>> = {
  "+": (a, b) => ({ low: a.low + b.low, high: a.high + b.high }),
  "-": (a, b) => ({ low: a.low - b.high, high: a.high - b.low }),
  "*": (a, b) => spanning(a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high),
  "//": quotientBounds,
  "%": (_, b) => spanning(0, Math.min(b.low + 1, 0), Math.max(b.high - 1, 0)),
  "^": powerBounds,
  "?": (_, b, c) => spanning(b.low, b.high, c.low, c.high),
  "&": (a, b) =>
    b.low >= 0 ? spanning(0, b.high) : a.low >= 0 ? spanning(0, a.high) : bitBounds(a, b),
  "|": bitBounds,
  xor: bitBounds,
  "<<": (a, b) => spanning(a.low, a.high, a.low * 2 ** b.high, a.high * 2 ** b.high),
  ">>": (a) => spanning(0, a.low, a.high),
  min: (a, b) => ({ low: Math.min(a.low, b.low), high: Math.min(a.high, b.high) }),
  max: (a, b) => ({ low: Math.max(a.low, b.low), high: Math.max(a.high, b.high) }),
  abs: (a) => ({ low: Math.max(a.low, 0), high: sizeOf(a) }),
  gcd: (a, b) => spanning(0, sizeOf(a), sizeOf(b)),
  lcm: (a, b) => spanning(0, sizeOf(a) * sizeOf(b)),
  isqrt: (a) => ({ low: a.low >= 1 ? 1 : 0, high: Math.floor(Math.sqrt(Math.max(a.high, 0))) }),
  ilog2: () => spanning(0, 52),
  popcount: () => spanning(0, 53),
  omega: () => spanning(0, 40),
  bigomega: () => spanning(0, 40),
  phi: (a) => spanning(1, Math.max(a.high, 1)),
  tau: (a) => spanning(1, Math.max(a.high, 1)),
  sigma: (a) => spanning(1, 8 * Math.max(a.high, 1)),
  prime: () => spanning(2, 2 ** 27),
  fact: (a) => spanning(1, OPERATIONS.fact(Math.min(Math.max(a.high, 0), 99), 0)),
  fib: (a) => spanning(a.low >= 1 ? 1 : 0, OPERATIONS.fib(Math.min(Math.max(a.high, 1), 99), 0)),
};

/** Bounds terms, given those of their names. */
export class Bounder {
  readonly #names: ReadonlyMap<string, Bounds>;
  readonly #known = new Map<Term, Bounds>();

  constructor(names: ReadonlyMap<string, Bounds>) {
    this.#names = names;
  }

  /** With one more name. */
  and(name: string, bounds: Bounds): Bounder {
    return new Bounder(new Map([...this.#names, [name, bounds]]));
  }

  of(term: Term): Bounds {
    if (typeof term === "number") return { low: term, high: term };
    if (typeof term === "string") return this.#names.get(term) ?? UNBOUNDED;
    const known = this.#known.get(term) ?? this.#ofOperation(term[0], term);
    this.#known.set(term, known);
    return known;
  }

  #ofOperation(operator: string, term: Term): Bounds {
    if (operator !== "?" && isTruth(term)) return { ...NATURAL, high: 1 };
    if (!(operator in BOUNDS)) return UNBOUNDED;
    const operands: Bounds[] = [];
    for (const operand of operandsOf(term)) operands.push(this.of(operand));
    const [a, b, c] = operands;
    const { low, high } = BOUNDS[operator](a, b, c);
    // Past 2^53 a bound would be rounded, maybe inwards.
    return {
      low: low > -(2 ** 53) ? Math.min(low, 2 ** 52) : -Infinity,
      high: high < 2 ** 53 ? Math.max(high, -(2 ** 52)) : Infinity,
    };
  }

  /** 1 if the term never falls as the name grows, and passes any bound; -1 for the reverse; 0 if it lacks the name; else NaN. */
  trendOf(term: Term, name: string): number {
    if (typeof term !== "object") return Number(term === name);
    if (!mentions(term, name)) return 0;
    const [operator, a, b = 0] = term;
    const first = this.trendOf(a, name);
    const second = this.trendOf(b, name) * (operator === "-" ? -1 : 1);
    const joint = first * second >= 0 ? first || second : Number.NaN;
    const isPositive = (part: Term): boolean => this.of(part).low >= 1;
    if (operator === "+" || operator === "-") return joint;
    if (operator === "*" && first === 0) return isPositive(a) ? second : Number.NaN;
    if (second === 0 && ["*", "//"].includes(operator)) return isPositive(b) ? first : Number.NaN;
    const isRising =
      ["isqrt", "fact", "fib", "prime"].includes(operator) ||
      (["*", "<<"].includes(operator) && isPositive(a) && this.of(b).low >= 0) ||
      (operator === "^" && this.of(a).low >= (first ? 1 : 2) && this.of(b).low >= (second ? 0 : 1));
    return isRising && joint === 1 ? 1 : Number.NaN;
  }
}
