// Chooses the width at which a crowded window has few changes.

import { commonMultiple } from "../base/arithmetic.js";
import { mix, type Trace } from "./trace.js";

export const MOST_WIDTH = 4096;

/** A multiple of the width, if a good part of the window repeats every so many heaps. */
export function betterWidth({ machine, shapeHashes, gapHashes }: Trace): number | undefined {
  const { changes, windowSize, width } = machine;
  const end = changes.values.length;
  const length = Math.max(windowSize >> 5, 8);
  const latest = new Map<number, number>();
  // How many stretches of that many changes overlap an equal one, by how many changes lie between.
  const votes = new Map<number, { count: number; at: number }>();
  for (let to = end - windowSize + length; to <= end; to++) {
    const key = mix(shapeHashes.of(to - length, to), gapHashes.of(to - length, to)) >> 1;
    const lag = to - (latest.get(key) ?? -Infinity);
    latest.set(key, to);
    if (lag <= length) votes.set(lag, { count: (votes.get(lag)?.count ?? 0) + 1, at: to });
  }
  for (const [lag, { count, at }] of [...votes].sort(([, a], [, b]) => b.count - a.count)) {
    if (12 * count < windowSize) break;
    if (changes.gapSlopes.slice(at - lag, at).some((slope) => slope !== 0)) continue;
    const heaps = changes.gapOffsets.slice(at - lag, at).reduce((sum, gap) => sum + gap);
    const wider = commonMultiple(heaps, width);
    // Each edge of a stretch has up to that many changes, so a wider block pays only for a longer stretch.
    if (wider > width && wider <= Math.min(count, MOST_WIDTH)) return wider;
  }
  return undefined;
}
