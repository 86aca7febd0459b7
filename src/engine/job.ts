// A request for a table. The engine looks at none of its rules.

import type { Shape } from "../base/board.js";
import type { ValuesView } from "./values.js";

/** What is asked of each position. */
export type Reading = "values" | "outcomes";

/** A heap, and as many before it as the next ones depend on. For outcomes, a losing one is odd. */
export interface SavedWindow {
  readonly heap: number;
  readonly before: ValuesView;
}

/** A proven period, and the values of the heaps up to the end of its first cycle. */
export interface Cycle {
  readonly preperiod: number;
  readonly period: number;
  readonly saltus: number;
  readonly values: ValuesView;
}

/** A game as it is computed, and what is asked of its positions. */
export interface Resolved<R = { readonly ruleset: string }> {
  readonly rules: R;
  /** The game as the caller named it, if `rules` is another with the same values. */
  readonly game?: { readonly ruleset: string };
  readonly reading: Reading;
  /** Forces this kernel, and turns off filling from a period. */
  readonly kernel: string | undefined;
}

export interface Job<R = { readonly ruleset: string }> extends Resolved<R> {
  /** Of a board, whose cells are the job's heaps. */
  readonly shape?: Shape;
  /** The heaps wanted are `from` to `to - 1`. Those below `from` are computed and not given. */
  readonly from: number;
  readonly to: number;
  /** Turns off filling and dividing out a common divisor, and leaves the choice of kernel. */
  readonly unfilled?: boolean;
  /** Where the table of a finite set or an octal game goes on from, instead of heap 0. */
  readonly start?: SavedWindow;
  /** If given, the values are read from this, and none is computed. */
  readonly cycle?: Cycle;
  /** Or from this, which src/patterns/ reads. */
  readonly pattern?: object;
  /** The caller will stop before `to`, so memory for all the heaps need not be free. */
  readonly isOpenEnded?: boolean;
  /** Only tests give it. It makes a short table keep its earlier heaps as a long one does, in cells and pages of these sizes. */
  readonly paging?: {
    readonly cellHeaps: number;
    readonly pageHeaps: number;
    readonly isListed: boolean;
  };
}
