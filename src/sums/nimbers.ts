// The arithmetic of nimbers. Numbers give a number, and any `bigint` among them gives a `bigint`.

import { InputError } from "../base/errors.js";
import { mexOf } from "../base/lists.js";
import { parseWhole } from "../text/numbers.js";

const MOST_PRODUCT_BITS = 1024;

function combine(
  operands: (number | bigint)[],
  first: bigint,
  step: (a: bigint, b: bigint) => bigint,
): number | bigint {
  const result = operands.reduce<bigint>(
    (sum, operand) => step(sum, parseWhole(operand, "A nimber")),
    first,
  );
  if (operands.some((operand) => typeof operand !== "number")) return result;
  if (result > Number.MAX_SAFE_INTEGER)
    throw new InputError("The result is past 2^53, and not exact as a number. Pass a bigint.");
  return Number(result);
}

/**
 * The least whole number that is not among the values.
 * @throws {@link InputError} on a value that is negative or not whole.
 * @example
 * mex([0, 1, 3]); // 2
 */
export function mex(values: Iterable<number | bigint>): number {
  return mexOf(Array.from(values, (value) => Number(parseWhole(value, "A nimber"))));
}

/**
 * The XOR of the values, exact at any size.
 * @throws {@link InputError} on a value that is negative or not whole.
 * @example
 * nimSum(2 ** 40, 5, 3); // 1099511627782
 */
export function nimSum(...values: number[]): number;
export function nimSum(...values: (number | bigint)[]): bigint;
export function nimSum(...values: (number | bigint)[]): number | bigint {
  return combine(values, 0n, (a, b) => a ^ b);
}

/** Of nimbers below 2^bits, where `bits` is a power of two. With F = 2^(bits/2), F times F is F + F/2. */
function multiply(a: bigint, b: bigint, bits: bigint): bigint {
  if (a < 2n || b < 2n) return a * b;
  const half = bits / 2n;
  const low = (1n << half) - 1n;
  const lows = multiply(a & low, b & low, half);
  const highs = multiply(a >> half, b >> half, half);
  const crossed = multiply((a >> half) ^ (a & low), (b >> half) ^ (b & low), half);
  return ((crossed ^ lows) << half) ^ lows ^ multiply(highs, 1n << (half - 1n), half);
}

/**
 * The nim-product of values below 2^1024.
 * @throws {@link InputError} on a value that is negative, not whole or too great.
 * @example
 * nimProduct(8, 8); // 13
 */
export function nimProduct(...values: number[]): number;
export function nimProduct(...values: (number | bigint)[]): bigint;
export function nimProduct(...values: (number | bigint)[]): number | bigint {
  return combine(values, 1n, (a, b) => {
    const length = (a | b).toString(2).length;
    if (length > MOST_PRODUCT_BITS)
      throw new InputError("A factor of a nim-product is below 2^1024.");
    return multiply(a, b, BigInt(2 ** Math.ceil(Math.log2(length))));
  });
}
