// The Walsh-Hadamard transform of a tally of values. For each mask, it is how many more heaps have
// an even number of the mask's bits in their value than an odd number.

import { InputError } from "../base/errors.js";
import type { Work } from "../base/work.js";
import { MOST_TALLIED } from "../engine/cells.js";
import type { Cycle } from "../engine/job.js";

/** How many masks have each such excess. */
export type Spectrum = Map<bigint, bigint>;

function addTo<Key>(counts: Map<Key, bigint>, key: Key, amount: bigint): void {
  const sum = (counts.get(key) ?? 0n) + amount;
  if (sum === 0n) counts.delete(key);
  else counts.set(key, sum);
}

/** `tally` has the number of heaps of each value. */
export function* spectrumOfTally(tally: readonly bigint[]): Work<Spectrum> {
  const length = 2 ** Math.ceil(Math.log2(Math.max(tally.length, 1)));
  const sums = Array.from({ length }, (_, value) => tally[value] ?? 0n);
  for (let bit = 1; bit < length; bit *= 2) {
    for (let low = 0; low < length; low = (low + bit + 1) & ~bit) {
      const a = sums[low];
      const b = sums[low + bit];
      sums[low] = a + b;
      sums[low + bit] = a - b;
      if (low % 65536 === 0) yield;
    }
  }
  const spectrum: Spectrum = new Map();
  for (const excess of sums) addTo(spectrum, excess, 1n);
  return spectrum;
}

/**
 * A tally too long to list. At each of these values, the number of heaps is so much more than at the
 * value one stride less. At all others it is the same.
 */
type Jumps = Map<bigint, bigint>;

const MOST_STEPS = 2 ** 21;

/**
 * The sums and the differences of the tally's neighbours: what is left to transform once a mask's
 * lowest bit is chosen. An even stride halves. An odd one is first doubled, by taking each step twice.
 */
function halves(steps: Jumps, stride: bigint): Jumps[] {
  const sums: Jumps = new Map();
  const differences: Jumps = new Map();
  for (const [first, change] of steps) {
    for (const value of stride % 2n === 0n ? [first] : [first, first + stride]) {
      addTo(sums, value / 2n, change);
      addTo(differences, value / 2n, value % 2n === 0n ? change : -change);
    }
  }
  return [sums, differences];
}

const keyOf = (steps: Jumps): string =>
  Array.from(steps, ([value, change]) => `${value.toString(16)} ${change}`)
    .sort()
    .join();

/** Masks that leave the same steps are counted together, so the cost mostly follows the values' digits. */
function* spectrumOfSteps(given: Jumps, firstStride: bigint): Work<Spectrum> {
  let level = [{ steps: given, masks: 1n }];
  let stride = firstStride;
  let work = 0;
  for (
    let end = [...given.keys()].reduce((a, b) => (a > b ? a : b), 1n);
    end > 1n;
    end = (end + 1n) / 2n
  ) {
    const next = new Map<string, (typeof level)[number]>();
    for (const { steps: before, masks } of level) {
      work += before.size;
      if (work > MOST_STEPS)
        throw new InputError(
          "The values of so many heaps are too varied to count by. Ask for heaps whose values stay below 2^21.",
        );
      for (const steps of halves(before, stride)) {
        const key = keyOf(steps);
        next.set(key, { steps, masks: masks + (next.get(key)?.masks ?? 0n) });
      }
      yield;
    }
    level = [...next.values()];
    if (stride % 2n === 0n) stride /= 2n;
  }
  const spectrum: Spectrum = new Map();
  for (const { steps, masks } of level) addTo(spectrum, steps.get(0n) ?? 0n, masks);
  return spectrum;
}

/** For each heap up to the end of the first cycle: the first value that it stands for in the range, and how many heaps. */
function* classesOf(cycle: Cycle, from: bigint, to: bigint): Generator<[bigint, bigint]> {
  const period = BigInt(cycle.period);
  const saltus = BigInt(cycle.saltus);
  for (const [heap, value] of cycle.values.entries()) {
    const turnsBelow = (end: bigint): bigint => {
      if (end <= heap) return 0n;
      return heap < cycle.preperiod ? 1n : (end - BigInt(heap) - 1n) / period + 1n;
    };
    const first = turnsBelow(from);
    const end = turnsBelow(to);
    if (first < end) yield [BigInt(value) + first * saltus, end - first];
  }
}

export function* spectrumOfCycle(cycle: Cycle, from: bigint, to: bigint): Work<Spectrum> {
  const { saltus, period } = cycle;
  const tally: bigint[] = [];
  const steps: Jumps = new Map();
  if (saltus > 0 && to > 2n ** 1024n)
    throw new InputError("Where values grow with the heap, a count goes up to 2^1024 heaps.");
  const isListed = saltus === 0 || (saltus > 1 && (Number(to) * saltus) / period < MOST_TALLIED);
  for (const [value, heaps] of classesOf(cycle, from, to)) {
    yield;
    const end = value + heaps * BigInt(saltus);
    if (!isListed) {
      addTo(steps, value, 1n);
      addTo(steps, end, -1n);
      continue;
    }
    while (tally.length <= end) tally.push(0n);
    if (saltus === 0) tally[Number(value)] += heaps;
    else for (let each = Number(value); each < end; each += saltus) tally[each]++;
  }
  return yield* isListed ? spectrumOfTally(tally) : spectrumOfSteps(steps, BigInt(saltus));
}
