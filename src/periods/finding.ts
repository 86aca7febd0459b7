// What a search for a period reports, on its way and at its end.

import type { Engine } from "../engine/driver.js";
import type { Repeat } from "../engine/finalRepeat.js";
import type { Resolved, SavedWindow } from "../engine/job.js";
import type { Values } from "../engine/values.js";
import type { Pattern, Wanted } from "../patterns/pattern.js";

export interface Proof extends Repeat {
  /** How much greater a value is than the one a period before. */
  readonly saltus: number;
}

/** All that a search needs to go on from. For an octal game that has only `ahead`, that is the whole table. */
export interface PeriodState {
  readonly ahead?: SavedWindow;
  readonly behind?: SavedWindow;
  readonly early?: SavedWindow;
  readonly late?: SavedWindow;
  readonly period?: number;
  readonly preperiod?: number;
  /** The rest is of the game whose moves are divided by this. */
  readonly divisor?: number;
}

export interface Finding {
  readonly done: number;
  readonly notes?: readonly string[];
  /** Valid until the search goes on. */
  readonly state?: () => PeriodState;
}

export interface PeriodResult {
  /** If they were asked for and the proof has them: the values up to twice its preperiod and period. */
  readonly values?: Values;
  readonly proof?: Proof;
  /** If that is how the period was found. Where its figures pass 2^53, there is no `proof` beside it. */
  readonly pattern?: Pattern;
  readonly observed?: Proof;
  /** Why the search ended short of its limit. */
  readonly reason?: string;
}

export interface PeriodRequest extends Resolved {
  readonly limit: number;
  readonly resumed?: PeriodState;
  readonly wantsValues?: boolean;
  /** Whether the caller gave the limit. If not, it bounds only the tables, and a pattern has a budget of work. */
  readonly isLimitGiven: boolean;
  readonly wantsOfPattern?: Wanted;
  /** Seeks only a pattern, and for at most so long. */
  readonly patternMs?: number;
}

/** As a kernel's name, it forces a pattern. */
export const BY_PATTERN = "pattern";

/** How one game's period is sought. */
export interface PeriodMethod {
  /** Why no period of the game can be proven, if none can. */
  readonly obstacle?: string;
  readonly defaultLimit: number;
  /** For a proof by a window that comes again: its heaps, and whether memory has room for it. */
  readonly window?: { readonly heaps: number; readonly fits: boolean };
  /** Whether the game's pattern is sought too, which needs no such room. */
  readonly seeksPattern?: boolean;
  find(request: PeriodRequest, engine: Engine): AsyncGenerator<Finding, PeriodResult>;
}

/** The least heap, `margin` or more into the cycle, that is whole periods below `heap`, and how much less its value is. */
export function fold(heap: bigint, proof: Proof | undefined, margin = 0): [number, bigint] {
  if (!proof || heap < proof.preperiod + margin) return [Number(heap), 0n];
  const periods = (heap - BigInt(proof.preperiod + margin)) / BigInt(proof.period);
  return [Number(heap - periods * BigInt(proof.period)), periods * BigInt(proof.saltus)];
}
