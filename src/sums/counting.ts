// How many choices of heaps have nim-sum 0, from the spectrum of their values.
//
// Weigh a choice by +1 or -1, as its nim-sum has an even or an odd number of a mask's bits. Over all
// masks, the weights of a losing choice add up to their number, and those of any other cancel.

import { InputError, tooBig } from "../base/errors.js";
import type { Work } from "../base/work.js";
import type { Spectrum } from "./spectrum.js";

export interface Choice {
  /** How many heaps there are to choose from, and how many are chosen. */
  readonly among: bigint;
  readonly heaps: bigint;
  readonly unordered: boolean;
  readonly distinct: boolean;
  readonly modulus: bigint | undefined;
}

export interface Counts {
  readonly losing: bigint;
  readonly winning: bigint;
}

const MOST_DIGITS = 100_000;
const MOST_UNORDERED_DIGITS = 1_000_000;
/** In operations on 64 bits: under a minute. */
const MOST_WORK = 2 ** 33;

/** About how many digits the number of all choices has. */
function digitsOf({ among, heaps, unordered, distinct }: Choice): number {
  const count = Number(heaps);
  const size = Number(among);
  const each = size < Infinity ? Math.log10(size) : 1.2 * among.toString(16).length;
  if (among < 2n || heaps === 0n || (distinct && heaps > among)) return 1;
  if (!unordered || size === Infinity) return count * each;
  const fewer = Math.min(count, size - 1);
  return fewer * Math.log10((Math.E * (size + count)) / fewer);
}

/** Whether the count goes by a recurrence, a heap at a time, and not by a power. */
const isStepped = ({ unordered, distinct }: Choice): boolean => unordered || distinct;

export function checkChoice(choice: Choice): void {
  const { modulus } = choice;
  const digits = digitsOf(choice);
  if (modulus === undefined && digits > MOST_DIGITS)
    throw new InputError(
      `This count has over ${MOST_DIGITS} digits. Ask for it to a modulus, with the option modulo.`,
      { code: "too-big", field: "modulo" },
    );
  if (isStepped(choice) && (digits > MOST_UNORDERED_DIGITS || choice.heaps > 2 ** 24))
    throw tooBig(
      "A count of multisets, or of distinct heaps, is first found exactly, and is limited to 2^24 heaps and a million digits. Choose fewer heaps.",
      "heaps",
    );
}

function powerOf(base: bigint, exponent: bigint, modulus: bigint | undefined): bigint {
  let result = 1n;
  for (const bit of exponent.toString(2)) {
    result *= bit === "1" ? result * base : result;
    if (modulus) result %= modulus;
  }
  return result;
}

/**
 * The weights of all multisets: the coefficient of x^heaps in (1 - x)^-even (1 + x)^-odd. That
 * function F has (1 - x^2) F' = (excess + among x) F, which gives each coefficient from the two before.
 * For sets it is (1 + x)^even (1 - x)^odd, which only turns the sign of `among`.
 */
function* steppedWeight(excess: bigint, choice: Choice): Work<bigint> {
  const { heaps, distinct, unordered } = choice;
  const among = distinct ? -choice.among : choice.among;
  let before = 0n;
  let last = 1n;
  for (let size = 0n; size < heaps; size++) {
    // Each set stands in size! orders, so for those the division is left out.
    const sum = excess * last + (among + size - 1n) * before * (unordered ? 1n : size);
    before = last;
    last = unordered ? sum / (size + 1n) : sum;
    if (size % 256n === 0n) yield;
  }
  return last;
}

export function reducedCounts(losing: bigint, all: bigint, modulus: bigint | undefined): Counts {
  const reduced = (count: bigint): bigint =>
    modulus ? ((count % modulus) + modulus) % modulus : count;
  return { losing: reduced(losing), winning: reduced(all - losing) };
}

export function* countChoices(finding: Work<Spectrum>, choice: Choice): Work<Counts> {
  const spectrum = yield* finding;
  const { among, heaps, modulus } = choice;
  const words = modulus && !isStepped(choice) ? 1 : digitsOf(choice) / 19;
  if (
    spectrum.size * (isStepped(choice) ? Number(heaps) : Math.sqrt(words)) * (words + 32) >
    MOST_WORK
  )
    throw tooBig("This count takes over 2^33 steps. Choose fewer heaps, or from fewer.");
  const masks = [...spectrum.values()].reduce((sum, count) => sum + count, 0n);
  function* weightOf(excess: bigint): Work<bigint> {
    if (isStepped(choice)) return yield* steppedWeight(excess, choice);
    yield;
    return powerOf(excess, heaps, modulus && modulus * masks);
  }
  let sum = 0n;
  for (const [excess, count] of spectrum) sum += count * (yield* weightOf(excess));
  return reducedCounts(sum / masks, yield* weightOf(among), modulus);
}
