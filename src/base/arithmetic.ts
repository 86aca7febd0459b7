// Exact arithmetic on whole numbers.

import { InputError } from "./errors.js";

export function divisor(number: number): number {
  if (number === 0) throw new InputError("divides by zero");
  return number;
}

export function remainder(a: number, b: number): number {
  const rest = a % divisor(b);
  return rest !== 0 && rest < 0 !== b < 0 ? rest + b : rest;
}

export function commonDivisor(a: number, b: number): number {
  return b === 0 ? Math.abs(a) : commonDivisor(b, a % b);
}

export const commonMultiple = (a: number, b: number): number => (a / commonDivisor(a, b)) * b;

export function power(base: number, exponent: number): number {
  if (exponent < 0) throw new InputError("has a negative exponent");
  const rough = base ** exponent;
  if (Math.abs(rough) > 2 ** 54 || Math.abs(base) < 2) return rough;
  // The operator ** need not be exact, and products below 2^53 are.
  let exact = 1;
  for (let left = exponent; left > 0; left--) exact *= base;
  return exact;
}

const SEGMENT = 2 ** 15;

/** The odd primes of the segment at `start`, given all the lower odd primes up to its root. */
function sieveSegment(start: number, known: number[]): number[] {
  const composite = new Uint8Array(SEGMENT);
  const found: number[] = [];
  // The first segment finds its own divisors.
  const divisors = start === 0 ? found : known;
  for (let offset = start === 0 ? 3 : 1, used = 0; offset < SEGMENT; offset += 2) {
    for (; used < divisors.length && divisors[used] ** 2 < start + SEGMENT; used++) {
      const prime = divisors[used];
      const first = Math.max(prime, Math.ceil(start / prime) | 1) * prime;
      for (let at = first - start; at < SEGMENT; at += 2 * prime) composite[at] = 1;
    }
    if (composite[offset] === 0) found.push(start + offset);
  }
  return found;
}

export function* primes(): Generator<number, never> {
  yield 2;
  const known: number[] = [];
  for (let start = 0; ; start += SEGMENT) {
    const found = sieveSegment(start, known);
    // These sieve to 2^32, which is past the longest table.
    if (start < 2 ** 16) known.push(...found);
    yield* found;
  }
}

const MOST_PRIME_INDEX = 2 ** 22;
const knownPrimes = [0];
const laterPrimes = primes();

/** Entry k is the kth prime, for k from 1 to `most` or more. */
export function primesTo(most: number): readonly number[] {
  if (most > MOST_PRIME_INDEX) throw new InputError("asks for a prime past the 2^22nd");
  while (knownPrimes.length <= most) knownPrimes.push(laterPrimes.next().value);
  return knownPrimes;
}

function whileExact(first: number[], next: (terms: number[]) => number): readonly number[] {
  const terms = [...first];
  while (Number.isSafeInteger(next(terms))) terms.push(next(terms));
  return terms;
}

export const FIBONACCI = whileExact(
  [0, 1],
  (terms) => terms[terms.length - 1] + terms[terms.length - 2],
);
export const FACTORIALS = whileExact([1], (terms) => terms[terms.length - 1] * terms.length);

export function atLeast(least: number, number: number): number {
  if (number < least) throw new InputError(`is of ${number}, and needs ${least} or more`);
  return number;
}

export function wholeRoot(number: number): number {
  const root = Math.floor(Math.sqrt(atLeast(0, number)));
  return root * root > number ? root - 1 : root;
}

export const MOST_FACTORED = 2 ** 40;

/** Each prime that divides a number, ascending, and how many times. */
export function factorsOf(number: number): [number, number][] {
  if (number > MOST_FACTORED) throw new InputError(`is of ${number}, and needs 2^40 or less`);
  const factors: [number, number][] = [];
  let rest = atLeast(1, number);
  for (let prime = 2; prime * prime <= rest; prime += prime === 2 ? 1 : 2) {
    let times = 0;
    for (; rest % prime === 0; times++) rest /= prime;
    if (times > 0) factors.push([prime, times]);
  }
  if (rest > 1) factors.push([rest, 1]);
  return factors;
}

/** No composite below 3 * 10^18 passes Miller and Rabin's test to all these bases. */
const WITNESSES = [2n, 3n, 5n, 7n, 11n, 13n, 17n, 19n, 23n];

function passes(number: bigint, witness: bigint): boolean {
  const bits = (number - 1n).toString(2);
  const oddPart = bits.replace(/0+$/, "");
  let residue = 1n;
  for (const bit of oddPart) residue = (residue * residue * (bit === "1" ? witness : 1n)) % number;
  if (residue === 1n) return true;
  for (let left = bits.length - oddPart.length; left > 0; left--) {
    if (residue === number - 1n) return true;
    residue = (residue * residue) % number;
  }
  return false;
}

export function isPrime(number: number): boolean {
  if (number > 2 ** 26) return WITNESSES.every((witness) => passes(BigInt(number), witness));
  for (let factor = 2; factor * factor <= number; factor += factor === 2 ? 1 : 2)
    if (number % factor === 0) return false;
  return number > 1;
}

export const magnitude = (number: bigint): bigint => (number < 0n ? -number : number);

export function gcd(first: bigint, second: bigint): bigint {
  let a = first;
  let b = second;
  while (b !== 0n) {
    const rest = a % b;
    a = b;
    b = rest;
  }
  return a;
}

const LOW_DIGITS = 18;
const LOW_UNIT = 10n ** BigInt(LOW_DIGITS);
const HUGE = 1n << 4096n;
const heads = new Map<bigint, string>();

/** Writing 100,000 digits takes 10 ms, and the heaps of one position's moves differ only in the last few. */
export function decimal(number: bigint): string {
  if (number < HUGE) return String(number);
  const head = number / LOW_UNIT;
  if (heads.size > 4) heads.clear();
  if (!heads.has(head)) heads.set(head, String(head));
  return heads.get(head) + String(number - head * LOW_UNIT).padStart(LOW_DIGITS, "0");
}
