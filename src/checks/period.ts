// Proves a claimed period again, and that it and its preperiod are least, from the definition.

import type { Work } from "../base/work.js";
import type { Recurrence } from "../game/ruleset.js";
import { type Definition, ringOf } from "./definition.js";

export interface Claim {
  readonly outcomes: boolean;
  readonly preperiod: number;
  readonly period: number;
  readonly saltus: number;
}

export interface HugeClaim extends Omit<Claim, "preperiod" | "period"> {
  readonly preperiod: number | bigint;
  readonly period: number | bigint;
}

/** It ends with what is wrong, if anything. */
export type Check = Work<string | undefined>;

export const MOST_WINDOW = 2 ** 28;
export const NOT_LEAST_PREPERIOD = "The preperiod is not the least: the repeat starts sooner.";

/**
 * For a sequence in which each term depends only on the `window` before it. The window at the
 * preperiod must first recur a period later. Earlier windows are watched too, so that a claim far
 * too large fails soon.
 */
export function* checkByWindows(
  next: (heap: number) => number,
  window: number,
  claim: Claim,
): Check {
  if (window > MOST_WINDOW) return "Its proof compares too many heaps at once to be checked.";
  const { preperiod, period } = claim;
  const total = preperiod + period + window;
  const [ring, mask] = ringOf(window);
  const saved = new Uint32Array(window);
  // A rolling hash picks the windows that are worth comparing.
  const BASE = 0x2f0b4c47;
  let weight = 1;
  for (let index = 0; index < window; index++) weight = Math.imul(weight, BASE);
  let hash = 0;
  let savedHash = 0;
  let savedAt = -1;
  let lastBefore = -1;
  let startsSooner = false;
  const isSaved = (start: number): boolean =>
    saved.every((term, index) => term === ring[(start + index) & mask]);
  const save = (start: number): void =>
    saved.forEach((_, index) => {
      saved[index] = ring[(start + index) & mask];
    });
  for (let heap = 0; heap < total; heap++) {
    const term = next(heap) >>> 0;
    const leaving = heap < window ? 0 : ring[(heap - window) & mask];
    hash = (Math.imul(hash, BASE) + term - Math.imul(leaving, weight)) | 0;
    ring[heap & mask] = term;
    if (heap === preperiod - 1) lastBefore = term;
    if (heap === preperiod - 1 + period) startsSooner = term === lastBefore;
    const start = heap + 1 - window;
    if (savedAt >= 0 && hash === savedHash && isSaved(start)) {
      if (savedAt < preperiod || startsSooner) return NOT_LEAST_PREPERIOD;
      return start - savedAt === period ? undefined : `The least period is ${start - savedAt}.`;
    }
    if (start === preperiod || (start >= 0 && start < preperiod && start > 2 * savedAt)) {
      save(start);
      savedHash = hash;
      savedAt = start;
    }
    if ((heap & 4095) === 0) yield { done: heap, total };
  }
  return `The ${window} heaps from ${preperiod} on do not stand again ${period} later.`;
}

export const NO_CERTIFICATE = "No certificate proves such a period of this game.";
export const NO_SALTUS = "This game's saltus is 0.";

/** The period must hold until the window at the preperiod has come again, at the same remainder. For outcomes, only whether a value is 0 counts. */
export function checkRecurrence(
  claim: Claim,
  { from, window, modulus }: Recurrence,
  define: (count: number) => Definition,
): Check {
  let multiple = claim.period;
  while (multiple % modulus !== 0) multiple += claim.period;
  const total = Math.max(claim.preperiod, from) + multiple + window;
  return checkByTable(claim, total, 2 ** 27, () => {
    const { expected, enter } = define(total);
    return {
      expected: (heap) => (claim.outcomes ? Math.min(expected(heap), 1) : expected(heap)),
      enter,
    };
  });
}

/** For a game whose period is proven once it holds in the first `total` heaps. Its definition may keep them in `values`. */
export function* checkByTable(
  { preperiod, period }: Claim,
  total: number,
  most: number,
  define: (values: Uint16Array) => Definition,
): Check {
  if (total > most)
    return `Its proof takes more than the 2^${Math.log2(most)} heaps that can be checked.`;
  const values = new Uint16Array(total);
  const definition = define(values);
  for (let heap = 0; heap < total; heap++) {
    const value = definition.expected(heap);
    if (value > 65535) return "It has a value past 65,535, which cannot be checked.";
    definition.enter(heap, value);
    values[heap] = value;
    if (heap >= preperiod + period && value !== values[heap - period])
      return `Heaps ${heap - period} and ${heap} differ in value.`;
    if ((heap & 255) === 0) yield { done: heap, total };
  }
  if (values[preperiod - 1] === values[preperiod - 1 + period]) return NOT_LEAST_PREPERIOD;
  const cycle = values.subarray(preperiod, preperiod + period);
  for (let shorter = 1; shorter < period; shorter++) {
    if (period % shorter === 0 && cycle.every((value, index) => value === cycle[index % shorter]))
      return `The least period is ${shorter}.`;
  }
  return undefined;
}
