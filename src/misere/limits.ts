// A quotient may be infinite, and a genus may take a search without end. So both have limits.

import type { Work } from "../base/work.js";

export const MOST_ELEMENTS = 4096;
export const MOST_BYTES = 2 ** 29;
/** Of heaps that differ as games. Each is a level of recursion. */
export const MOST_ATOMS = 1000;
export const MOST_HEAPS = 2 ** 14;
export const USUAL_SECONDS = 60;

/** Its message names the limit, as a clause. What was finished before still holds. */
export class LimitReached extends Error {}

/** Runs the work for at most so long, and returns the limit that stopped it, if one did. */
export function* upToLimits(work: Work, seconds: number): Work<string | undefined> {
  const deadline = performance.now() + 1000 * seconds;
  try {
    for (const pause of work) {
      if (performance.now() > deadline) return `the limit of ${seconds} seconds was reached`;
      yield pause;
    }
    return undefined;
  } catch (error) {
    if (error instanceof LimitReached) return error.message;
    throw error;
  }
}
