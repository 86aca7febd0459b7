// The functions that a compiled rule calls, where they are too long to write in place.
// Each gives NO_VALUE where it has none below 2^53, and the rule then hands its heap to the plain walk.

export const NO_VALUE: i64 = i64(1) << 53;

export function rulePower(base: i64, exponent: i64): i64 {
  if (exponent < 0) return NO_VALUE;
  if (exponent === 0) return 1;
  if (abs(base) < 2) return exponent & 1 ? base : abs(base);
  let result = base;
  for (let left = exponent - 1; left > 0; left--) {
    if (abs(f64(result) * f64(base)) >= f64(NO_VALUE)) return NO_VALUE;
    result *= base;
  }
  return result;
}

/** Stein's method, which needs no division. */
export function ruleGcd(first: i64, second: i64): i64 {
  let a = abs(first);
  let b = abs(second);
  if (a === 0 || b === 0) return a | b;
  const twos = ctz(a | b);
  a >>= ctz(a);
  while (b !== 0) {
    b >>= ctz(b);
    const lesser = min(a, b);
    b = abs(a - b);
    a = lesser;
  }
  return a << twos;
}

export function ruleLcm(a: i64, b: i64): i64 {
  if (a === 0) return 0;
  const part = a / ruleGcd(a, b);
  return abs(f64(part) * f64(b)) >= f64(NO_VALUE) ? NO_VALUE : abs(part * b);
}

export function ruleRoot(number: i64, _unused: i64): i64 {
  if (number < 0) return NO_VALUE;
  const root = i64(sqrt(f64(number)));
  return root * root > number ? root - 1 : root;
}

/** A greater number takes too long by trial division. */
export function ruleIsPrime(number: i64, _unused: i64): i64 {
  if (number >= i64(1) << 31) return NO_VALUE;
  if (number < 4) return i64(number > 1);
  const small = u32(number);
  if (small % 2 === 0 || small % 3 === 0) return 0;
  for (let factor: u32 = 5; factor * factor <= small; factor += 6)
    if (small % factor === 0 || small % (factor + 2) === 0) return 0;
  return 1;
}

/** No number below 2^32 has more divisors. */
export const DIVISORS_BYTES: u32 = 4 * 1920;

/** Writes each divisor once, as a u32, and returns where they end. */
export function listDivisors(number: u32, list: usize): usize {
  let end = list;
  for (let low: u32 = 1; u64(low) * low <= number; low++) {
    if (number % low !== 0) continue;
    store<u32>(end, low);
    end += 4;
    if (low * low === number) break;
    store<u32>(end, number / low);
    end += 4;
  }
  return end;
}
