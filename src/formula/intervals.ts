// Arithmetic on what is known of a number: that it lies between two others.

/** Wherever the term has a value, it lies between these. They may be infinite. */
export interface Bounds {
  readonly low: number;
  readonly high: number;
}

export const UNBOUNDED: Bounds = { low: -Infinity, high: Infinity };

export const sizeOf = ({ low, high }: Bounds): number => Math.max(-low, high);

export function spanning(...numbers: number[]): Bounds {
  // Infinity times 0 stands for a finite number times 0.
  const known = numbers.map((number) => number || 0);
  return { low: Math.min(...known), high: Math.max(...known) };
}

export function quotientBounds(a: Bounds, b: Bounds): Bounds {
  if (b.low < 0) return { low: -sizeOf(a), high: sizeOf(a) };
  const least = Math.max(b.low, 1);
  const most = Math.min(Math.max(b.high, 1), 2 ** 53);
  const ends = [a.low / least, a.low / most, a.high / least, a.high / most];
  return spanning(...ends.map(Math.floor));
}

export function powerBounds(a: Bounds, b: Bounds): Bounds {
  const high = sizeOf(a) <= 1 ? 1 : Math.ceil(sizeOf(a) ** Math.max(b.high, 0) * (1 + 2 ** -40));
  return { low: a.low < 0 ? -high : Math.min(a.low, 1), high };
}

export function bitBounds(a: Bounds, b: Bounds): Bounds {
  const limit = 2 * Math.max(sizeOf(a), sizeOf(b)) + 1;
  return { low: Math.min(a.low, b.low) < 0 ? -limit : 0, high: limit };
}

/** Two doubles round a real number. Both are NaN where they say nothing. */
export type Between = readonly [low: number, high: number];

export const UNKNOWN: Between = [Number.NaN, Number.NaN];
/** Far more than the error of any one operation on doubles. */
const SLACK = 2 ** -46;

export function around(...numbers: number[]): Between {
  const low = Math.min(...numbers);
  const high = Math.max(...numbers);
  return [low - Math.abs(low) * SLACK, high + Math.abs(high) * SLACK];
}
