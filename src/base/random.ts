// Seeded draws. What a seed gives is part of a stored search, so this must never change.

/** MurmurHash3's finaliser. */
export function mix(word: number): number {
  const first = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  const second = Math.imul(first ^ (first >>> 13), 0xc2b2ae35);
  return (second ^ (second >>> 16)) >>> 0;
}

/** Draws whole numbers below a bound of up to 2^53. Each seed has many independent streams. */
export function seededRandom(seed: number, stream = 0): (bound: number) => number {
  let left = 0x243f6a88;
  let right = 0x13198a2e;
  for (const word of [seed, seed / 2 ** 32, stream, stream / 2 ** 32])
    [left, right] = [mix(right + mix(left ^ word)), left ^ word];
  const next = (): number => {
    left = (left + 0x9e3779b9) | 0;
    return mix(mix(left) ^ right);
  };
  return (bound) => Math.floor((((next() >>> 11) * 2 ** 32 + next()) / 2 ** 53) * bound);
}
