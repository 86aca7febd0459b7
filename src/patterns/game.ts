// What patterns are sought of: one subtraction game, or a family whose moves are linear in t.

/** The number `offset + slope * t`. One game has slope 0 throughout. */
export type Linear = readonly [offset: number, slope: number];

export interface ClassGame {
  /** The least and the greatest move of each range of moves. */
  readonly ranges: readonly (readonly [Linear, Linear])[];
  readonly play: "normal" | "misere" | "sink" | "losing";
  /** How far below 0 each losing heap lies, ascending. */
  readonly seeds: readonly number[];
  readonly outcomes: boolean;
}

/** For every large enough t. */
export const compare = (a: Linear, b: Linear): number => a[1] - b[1] || a[0] - b[0];

export const minus = (a: Linear, b: Linear): Linear => [a[0] - b[0], a[1] - b[1]];

export function greatestMove({ ranges }: ClassGame): Linear {
  return ranges.map(([, last]) => last).reduce((a, b) => (compare(a, b) < 0 ? b : a));
}

/** The first heap whose value is the mex of its options. In misere play a heap with no move wins, and in sink play heap 0 loses. */
export function firstHeap({ ranges, play }: ClassGame): Linear {
  if (play !== "misere") return [play === "sink" ? 1 : 0, 0];
  return ranges.map(([first]) => first).reduce((a, b) => (compare(a, b) > 0 ? b : a));
}

/** The value of the heaps before that, but for seeds. A heap that is `absent` is no option, and for outcomes a winning one is as good. */
export function valueBelow({ play, outcomes }: ClassGame, absent: number): number {
  if (play === "sink") return 0;
  return outcomes ? 1 : absent;
}

/** The least t from which every comparison that was made comes out as it does for large t. */
export class Threshold {
  least = 0;

  /** For a number that is positive for large t. */
  keepPositive(offset: number, slope: number): void {
    if (slope > 0 && offset + slope * this.least <= 0) this.least = Math.floor(-offset / slope) + 1;
  }

  compare(a: Linear, b: Linear): number {
    const sign = Math.sign(compare(a, b));
    this.keepPositive(sign * (a[0] - b[0]), sign * (a[1] - b[1]));
    return sign;
  }
}

/** The members go different ways, by the remainder of t on division by `by`. */
export interface Split {
  readonly kind: "split";
  readonly by: number;
}
