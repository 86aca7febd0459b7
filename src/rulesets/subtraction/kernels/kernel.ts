// A kernel, as the planner sees it: what it would cost for a game, and the memory it needs.
//
// Costs are nanoseconds a heap on one thread. They are fitted to `grundy bench sweep`, which
// times every kernel on every shape, and they matter only as compared with each other.

import { type KernelName, roundUp } from "../../../engine/instance.js";
import type { Fields } from "../../../engine/struct.js";

/** What the planner knows of a game around the heaps that come next. */
export interface SetShape {
  /** The moves that those heaps can make. */
  readonly moves: Uint32Array;
  /** The moves that the kernel will be given, and the greatest of them. */
  readonly allMoves: Uint32Array;
  readonly greatestMove: number;
  /** How many values recent heaps span. For outcomes it is 1: only value 0 is known. */
  readonly values: number;
  /** The share of recent heaps that have each of the first 1,024 values. */
  readonly shares: ArrayLike<number>;
  readonly valueLimit: number;
  /** How many heaps the table can hold, and for outcomes how many of those in reach lose. */
  readonly capacity: number;
  countLosing(): number;
  /** How many recent heaps there are, and how many of each value and remainder: `modulus` counts a value. */
  recentByClass(modulus: number): { heaps: number; counts: Uint32Array };
}

export interface Cost {
  /** The work that threads share. */
  readonly gather: number;
  /** The work that is done in order. */
  readonly finish: number;
  /** What each further thread adds to `finish`, since its block cannot be gathered from. */
  readonly lag?: number;
  /** The variant of the kernel that costs so much. */
  readonly variant: number;
}

/** The fields of assembly/job.ts that a kernel decides, and the memory that it needs. */
export interface Setup {
  readonly own: Partial<Fields<"SubtractionSetup">>;
  readonly sharedBytes: number;
  readonly scratchBytes: number;
}

export interface Kernel {
  readonly name: KernelName;
  readonly block: number;
  /** One cost for each variant that is worth weighing. */
  costs(shape: SetShape): Cost[];
  setup(shape: SetShape, variant: number): Setup;
}

export const oddLines = (bytes: number): number => roundUp(bytes, 128) + 64;
export const windowOf = ({ moves }: SetShape): number => moves.at(-1) ?? 0;

/** Eight copies of the move bitset: see assembly/movebits.ts. */
export function moveBits({ greatestMove }: SetShape): {
  moveBitsBytes: number;
  sharedBytes: number;
} {
  const moveBitsBytes = oddLines((greatestMove + 2048 + 4096) / 8 + 16);
  return { moveBitsBytes, sharedBytes: 64 + 8 * moveBitsBytes };
}
