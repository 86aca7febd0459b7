// How a ruleset is made fast, parted by who asks. It gives any of these members, and defaults.ts has the rest.

import type { Shape } from "../base/board.js";
import type { RunError } from "../base/errors.js";
import type { Work } from "../base/work.js";
import type { CapRows } from "../engine/capRows.js";
import type { Engine } from "../engine/driver.js";
import type { Job, Reading } from "../engine/job.js";
import type { Span } from "../engine/span.js";
import type { Values } from "../engine/values.js";
import type { PeriodMethod, PeriodResult, Proof } from "../periods/finding.js";
import type { Left, Rules } from "./ruleset.js";

/** The mask under which the fewest heaps of a splitting game are rare. */
export interface SparseSpace {
  /** A heap is rare when its value has an even number of these bits. */
  readonly mask: number;
  /** Whether an odd heap, less the first splitting take, counts as one more such bit. */
  readonly maskParity: boolean;
  /** How many heaps are rare, counting heap 0, and the last of them. */
  readonly rareHeaps: number;
  readonly lastRareHeap: number;
}

/** Statistics that only some games have. */
export interface ExtraTally {
  add(span: Span): void;
  totals(): SparseSpace;
}

export interface TableSolver<R> {
  /** The names that `--kernel` takes. */
  kernels(reading: Reading): string[];
  /** The job's heaps, in order. */
  spans(job: Job<R>, engine: Engine): AsyncGenerator<Span>;
  /** A table whose zeros are the positions that lose in misere play. */
  misereSpans(job: Job<R>, engine: Engine): AsyncGenerator<Span>;
  /** The most heaps, up to `count`, that a table can have without a period to fill it. */
  longestTable(rules: R, reading: Reading, count: number, kernel?: string): number;
  /** Refuses a board that needs too much, and says what it needs. */
  checkBoard(job: Job<R>): void;
  /** What is wrong with a longer one. */
  readonly excess: "is too big for memory" | "would take too long";
  /** Whether something that shows on the way, such as a period, may take a table further. */
  mayGoFurther(rules: R): boolean;
  /** The same game for the heaps below `count`, without what makes no difference to them. */
  cutTo(rules: R, count: number): R;
  /** Whether its tables also give `capRows`. */
  readonly hasCapRows: boolean;
  readonly extraTally?: (rules: R) => ExtraTally | undefined;
  /** By a theorem, the losing heaps below a count of any size. */
  readonly losingBelow?: (rules: R, count: bigint) => bigint[];
}

/** For limits and plans. None changes a value. */
export interface Estimates<R> {
  /** No value of the heaps below `count` is greater. */
  greatestValue(rules: R, count: number, shape?: Shape): number;
  /** Whether values grow with the heap, so that a histogram must end somewhere. */
  readonly valuesGrow: boolean;
  /** A guess at one thread's nanoseconds a heap, good to a factor of ten or so. Undefined if only a trial can tell. */
  nanoseconds(rules: R, count: number): number | undefined;
  /** At least so many of the heaps below `count` lose. */
  leastLosing(rules: R, count: number): number;
  /** About how many options a position has, up to this heap. */
  optionCount(rules: R, heap: number): number;
}

export interface PeriodSolver<R> {
  method(rules: R, reading: Reading, kernel: string | undefined): PeriodMethod;
  /** The finite set that a search's kernel can take the game for. */
  setOf(rules: R): { readonly moves: Float64Array; readonly variant: string } | undefined;
  /** The default limit of `value` and `solve`. */
  heapLimit(rules: R, kernel: string | undefined): number;
  /** The most heaps to seek the period of a far heap in, unless a limit is given. */
  readonly farLimit: number;
  /** From this heap on, a period is tried before a table. */
  readonly periodFirstFrom: number;
}

/** A heap, and its game's period if no table reaches it. */
export interface Located<R> extends Pick<PeriodResult, "proof" | "values" | "pattern"> {
  readonly rules: R;
  readonly heap: bigint;
}

/** What a solver may ask for. It is computed where the caller's options say. */
export interface Context {
  readonly kernel: string | undefined;
  /** The caller's own limit, if there is one. */
  readonly limit: number | undefined;
  /** Whether a table reaches the heap, within the caller's limit. */
  reaches(rules: Rules, heap: bigint): boolean;
  /** The error for a heap that none does. */
  pastTable(rules: Rules, heap: bigint, why: string): RunError;
  /** The rules that matter to a heap, and their period unless a table reaches it. */
  locate<R extends Rules>(rules: R, heap: bigint): Promise<Located<R>>;
  values(rules: Rules, from: number, to: number): Promise<Values>;
  /** The values of some heaps, or of some cells of a board. They ascend. */
  valuesAt(rules: Rules, heaps: Float64Array, shape?: Shape): Promise<Uint32Array>;
  /** Refuses a board past the caller's limit, or the game's. */
  checkBoard(rules: Rules, shape: Shape): void;
  /** The values of a board, row by row. */
  board(rules: Rules, shape: Shape): Promise<Values>;
  /** The losing positions of a board, by their indexes, some at a time. */
  losing(rules: Rules, shape: Shape): AsyncIterable<Float64Array>;
  capRows(rules: Rules, from: number, to: number): AsyncIterable<CapRows>;
  /** Runs work that pauses often, so that it can be cancelled. */
  runWork<T>(work: Work<T>): Promise<T>;
}

/** Answers for the positions that a sum has of one game. */
export interface Component<P> {
  valueAt(at: P): bigint;
  valueAfter(at: P, move: Left): bigint;
  /** In the order of the ruleset's moves. It may also pause, with nothing. */
  movesTo(at: P, value: bigint): Iterable<Left | undefined>;
}

/** Who wins a position whose value is out of reach. */
export interface Theorem {
  readonly name: string;
  /** Why the value is not known. */
  readonly obstacle: RunError;
  readonly winningMoves: readonly Left[];
}

/** What the verifier walks of one component: sums of positions, each after all that it can move to. */
export interface Extent<P> {
  readonly count: number;
  /** At most so many in all. */
  readonly moves: number;
  sums(): Iterable<readonly P[]>;
}

export interface SumSolver<R, P> {
  component(rules: R, positions: readonly P[], context: Context): Promise<Component<P>>;
  /** As its component would say, but maybe sooner or further. */
  value(rules: R, at: P, context: Context): Promise<bigint>;
  theorem(rules: R, at: P, context: Context): Theorem | undefined;
  /** The winning moves of a position that is played alone, if its value is out of reach and its outcome is not. */
  movesByOutcomes(rules: R, at: P, context: Context): Promise<Left[] | undefined>;
  /** Whether every position of value 0 that has a move has one to value 1. Sums of such games follow Bouton's rule in misere play. */
  followsBouton(rules: R): boolean;
  /**
   * Of a game on one heap: the moves whose parts are accepted. What decides that has this period, so
   * a part may be given as a smaller heap in its place. An empty part may be given as 0. It may pause, with nothing.
   */
  movesWhere(
    rules: R,
    heap: bigint,
    proof: Proof | undefined,
    accepts: (...parts: number[]) => boolean,
  ): Iterable<Left | undefined>;
  /** Without one, the verifier walks what play can reach. */
  extent(rules: R, at: P): Extent<P> | undefined;
}

export interface Solver<R extends Rules = Rules, P = unknown> {
  readonly tables: TableSolver<R>;
  readonly estimates: Estimates<R>;
  readonly periods: PeriodSolver<R>;
  readonly sums: SumSolver<R, P>;
}

export type OwnSolver<R extends Rules, P> = {
  readonly [Part in keyof Solver]?: Partial<Solver<R, P>[Part]>;
};
