// The sets of a given size or greatest move, by their index.

import { tooBig } from "../../base/errors.js";
import { seededRandom } from "../../base/random.js";
import type { Sets } from "../plan.js";

export type Subsets = Extract<Sets, { kind: "sets" }>;

/** Pascal's triangle, as far as lazy searches and the GPU need it. */
const SMALL_BINOMIALS: number[][] = [[1]];
const MOST_SMALL = 65;

function pascalRow(items: number): number[] {
  if (!SMALL_BINOMIALS[items]) {
    const above = pascalRow(items - 1);
    SMALL_BINOMIALS[items] = [1, ...above.map((ways, taken) => ways + (above[taken + 1] ?? 0))];
  }
  return SMALL_BINOMIALS[items];
}

/** Exact below 2^53, and at least that past it. */
export function choose(items: number, taken: number): number {
  if (taken < 0 || taken > items) return 0;
  if (items <= MOST_SMALL) return pascalRow(items)[taken];
  let ways = 1n;
  for (let index = 1; index <= Math.min(taken, items - taken) && ways <= 2 ** 54; index++)
    ways = (ways * BigInt(items - index + 1)) / BigInt(index);
  return Number(ways);
}

/** The subset of 1..max with this index, in the order of their moves. */
export function subsetAt(index: number, size: number, max: number): number[] {
  const moves: number[] = [];
  // Counted from the end, a set's index is a sum of binomials: the combinatorial number system.
  for (let rest = choose(max, size) - 1 - index, left = size, high = max; left > 0; left--) {
    let low = left - 1;
    while (high - low > 1) {
      const middle = Math.floor((low + high) / 2);
      if (choose(middle, left) <= rest) low = middle;
      else high = middle;
    }
    moves.push(max - low);
    rest = rest - choose(low, left);
    high = low;
  }
  return moves;
}

/** The symmetric set with greatest move `max` whose moves up to its half are these. */
function mirrored(half: number[], max: number): number[] {
  return [
    ...half,
    ...half
      .map((move) => max - move)
      .filter((move) => 2 * move > max)
      .reverse(),
    max,
  ];
}

/** A symmetric set of `size` moves has pairs below its greatest, and for an even size the half too. */
function symmetricCount(size: number, max: number): number {
  const pairs = (size - 1) >> 1;
  const ofEven = choose(max >> 1, pairs + 1);
  return size % 2 === 0 ? ofEven : ofEven + choose((max + 1) >> 1, pairs + 1);
}

/** Symmetric sets go by their greatest move, and then in the order of their moves. */
function symmetricAt(index: number, size: number, max: number): number[] {
  let low = 0;
  let greatest = max;
  while (greatest - low > 1) {
    const middle = Math.floor((low + greatest) / 2);
    if (symmetricCount(size, middle) <= index) low = middle;
    else greatest = middle;
  }
  const half = subsetAt(index - symmetricCount(size, low), (size - 1) >> 1, (greatest - 1) >> 1);
  return mirrored(size % 2 === 0 ? [...half, greatest / 2] : half, greatest);
}

function wholeCount({ size, max, symmetric }: Subsets): number {
  if (size === 0) return 2 ** (symmetric ? max >> 1 : max - 1);
  return symmetric ? symmetricCount(size, max) : choose(max, size);
}

export function countSubsets(sets: Subsets): number {
  const { sample, size, symmetric } = sets;
  const whole = wholeCount(sets);
  if (whole >= 2 ** 53 && (!sample || (symmetric && size > 0)))
    throw tooBig("This family has 2^53 games or more.", sample ? "max" : "sample");
  return sample && whole > 0 ? sample.count : whole;
}

/** The set of any size that has the moves which `has` accepts. */
function anySize({ max, symmetric }: Subsets, has: (move: number) => boolean): number[] {
  const moves: number[] = [];
  for (let move = 1; move <= (symmetric ? max / 2 : max - 1); move++)
    if (has(move)) moves.push(move);
  return symmetric ? mirrored(moves, max) : [...moves, max];
}

/** A set of a sample or of a symmetric family. The kernel lists the other families itself. */
export function setAt(sets: Subsets, index: number): number[] {
  const { size, max, symmetric, sample } = sets;
  if (!sample) {
    return size > 0
      ? (symmetric ? symmetricAt : subsetAt)(index, size, max)
      : anySize(sets, (move) => Math.floor(index / 2 ** (move - 1)) % 2 === 1);
  }
  const below = seededRandom(sample.seed, index);
  if (size === 0) return anySize(sets, () => below(2) === 1);
  if (symmetric) return symmetricAt(below(wholeCount(sets)), size, max);
  // Floyd's way to draw a subset.
  const moves = new Set<number>();
  for (let most = max - size + 1; most <= max; most++) {
    const move = 1 + below(most);
    moves.add(moves.has(move) ? most : move);
  }
  return [...moves].sort((a, b) => a - b);
}
