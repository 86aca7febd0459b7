// Sums over a program's loops, in closed form. A round's sum is a polynomial in its counter.

import { depthOf, type Form, isLoop, type Nest, type ProgramLoop, type Sized } from "./program.js";

/** A polynomial, as its value at 0 and its differences there of each order. */
export type Differences = readonly bigint[];

/** From its values at 0, 1, 2, ... */
export function differencesOf(values: readonly bigint[]): Differences {
  const row = [...values];
  for (let order = 1; order < row.length; order++)
    for (let index = row.length - 1; index >= order; index--) row[index] -= row[index - 1];
  return row;
}

/** By Newton's formula. */
export function valueAt(differences: Differences, at: bigint): bigint {
  let sum = 0n;
  let binomial = 1n;
  for (const [order, difference] of differences.entries()) {
    sum += binomial * difference;
    binomial = (binomial * (at - BigInt(order))) / BigInt(order + 1);
  }
  return sum;
}

/** `point` is t, and then the counters. */
export function formAt(form: Form, point: readonly bigint[]): bigint {
  let sum = BigInt(form[0]);
  for (let index = 1; index < form.length; index++)
    if (form[index] !== 0) sum += BigInt(form[index]) * point[index - 1];
  return sum;
}

/** What a leaf counts for. It must be linear in its heaps, among those with one remainder on division by the width. */
export type Weight<Leaf> = (leaf: Leaf, heaps: bigint) => bigint;

export const HEAPS: Weight<unknown> = (_, heaps) => heaps;

/** The sum over a loop's first rounds, as a polynomial in how many. */
export function sumOfRounds<Leaf extends Sized>(
  { body }: ProgramLoop<Leaf>,
  point: readonly bigint[],
  weight: Weight<Leaf>,
): Differences {
  const rounds = Array.from({ length: depthOf(body) + 2 }, (_, round) =>
    sumOf(body, [...point, BigInt(round)], weight),
  );
  return [0n, ...differencesOf(rounds)];
}

export function sumOf<Leaf extends Sized>(
  items: Nest<Leaf>,
  point: readonly bigint[],
  weight: Weight<Leaf> = HEAPS,
): bigint {
  let sum = 0n;
  for (const item of items)
    sum += isLoop(item)
      ? valueAt(sumOfRounds(item, point, weight), formAt(item.count, point))
      : weight(item, formAt(item.heaps, point));
  return sum;
}

/** A program's heaps, as a polynomial in t. */
export function heapsOf(items: Nest<Sized>): Differences {
  return differencesOf(
    Array.from({ length: depthOf(items) + 2 }, (_, t) => sumOf(items, [BigInt(t)])),
  );
}
