// What the processor and shaders/search.wgsl agree on: constants, the order of fields, and sets as words.

import type { TreeNode } from "../setSolver.js";

/** Each of these is a constant of the shader too. */
export const CONSTANTS = {
  GROUP_THREADS: 128,
  /** A thread looks for its next game once in so many steps. */
  ROUND_STEPS: 8,
  /** Longer periods are tallied by the processor. Under one game in 3,000 has one. */
  PERIODS: 2048,
  /** So is a longer preperiod, if the search has a condition. */
  PREPERIODS: 4096,
  /** One walk in 2 to this many is handed over, whatever its period. */
  SPOT_BITS: 14,
  UNKNOWN: 0,
  KEPT: 1,
  DROPPED: 2,
} as const;

/** An item has 2 to this many games. One walk of the tree answers for about ten. */
export const ITEM_BITS = { tree: 6, sets: 4 } as const;

export const MOST_MOVE = 64;
/** Sums of games then fit in 32 bits. */
export const MOST_DEVICE_GAMES = 2 ** 31;
/** The greatest `Thread`, rounded up. */
export const THREAD_BYTES = 160;

/** The place of each field of `Results`, in u32s. */
export const RESULTS = {
  nextItem: 0,
  busyThreads: 1,
  handedCount: 2,
  dropped: 3,
  preperiodsLow: 4,
  preperiodsHigh: 5,
  steps: 6,
  stepSlots: 7,
  histogram: 8,
  handed: 8 + CONSTANTS.PERIODS,
} as const;

export const HANDED_WORDS = 6;
export const BAR_WORDS = 3;

/** A set of moves: bit 32 - s of `high` for a move s up to 32, and bit 64 - s of `low` for the others. */
export interface Halves {
  readonly low: number;
  readonly high: number;
}

/** A walk that a shader has handed over. */
export interface HandedOver {
  /** 0 if the processor must solve it. */
  readonly period: number;
  readonly preperiod: number;
  readonly moves: Halves;
  readonly undecided: Halves;
}

export function handedOverAt(results: Uint32Array, index: number): HandedOver {
  const at = RESULTS.handed + HANDED_WORDS * index;
  return {
    period: results[at],
    preperiod: results[at + 1],
    moves: { low: results[at + 2], high: results[at + 3] },
    undecided: { low: results[at + 4], high: results[at + 5] },
  };
}

/** `mask` has bit s for move s. */
export function halvesOf(mask: bigint): Halves {
  const bits = (mask >> 1n).toString(2).padStart(MOST_MOVE, "0");
  const mirrored = [...bits].reverse().join("");
  return {
    low: Number.parseInt(mirrored.slice(32), 2),
    high: Number.parseInt(mirrored.slice(0, 32), 2),
  };
}

export function movesOf({ low, high }: Halves): number[] {
  const moves: number[] = [];
  for (let rest = high; rest !== 0; rest ^= 1 << (31 - Math.clz32(rest)))
    moves.push(1 + Math.clz32(rest));
  for (let rest = low; rest !== 0; rest ^= 1 << (31 - Math.clz32(rest)))
    moves.push(33 + Math.clz32(rest));
  return moves;
}

export function greatestMove({ moves: { low, high } }: HandedOver): number {
  return low === 0 ? 1 + Math.clz32(high & -high) : 33 + Math.clz32(low & -low);
}

export function gamesOf(walk: HandedOver): number {
  return 2 ** movesOf(walk.undecided).length;
}

export function nodeOf({ moves, undecided }: HandedOver): TreeNode {
  return { moves: movesOf(moves), undecided: movesOf(undecided) };
}
