// The periods of some games. The kernel's memory is one kind of them, and a game that it cannot take another.

import type { Proof } from "../periods/finding.js";
import type { SummaryBuilder } from "./summary.js";

/** Each result stands for one game or more. */
export interface Results {
  readonly count: number;
  /** Whether any may have the period 0 or Infinity. */
  readonly hasGaps: boolean;
  readonly saltus: number;
  preperiod(index: number): number;
  /** 0 until it is solved, and Infinity if it has no proof within the limit. */
  period(index: number): number;
  games(index: number): number;
  settle(index: number, proof: Proof | undefined): void;
  /** Leaves it out of the tally. */
  drop(index: number): void;
  /** Counts them, and gives each that may be a record or among the `top` longest periods. */
  tally(summaries: SummaryBuilder, top: number): Iterable<number>;
}

/** Of one game, which the caller solves. */
export function oneResult(): Results {
  let found: Proof = { preperiod: 0, period: 0, saltus: 0 };
  let games = 1;
  return {
    count: 1,
    hasGaps: true,
    get saltus(): number {
      return found.saltus;
    },
    preperiod: () => found.preperiod,
    period: () => found.period,
    games: () => games,
    settle(_index, proof) {
      found = proof ?? { ...found, period: Infinity };
    },
    drop() {
      games = 0;
    },
    tally(summaries) {
      if (games === 0) return [];
      summaries.count({ matched: 1, preperiodSum: found.preperiod, periodSum: found.period });
      summaries.countPeriod(found.period, 1);
      return [0];
    },
  };
}
