// The memory of assembly/search/: sets or trees of sets go in, and results come out.

import { Arena, type KernelInstance } from "../engine/instance.js";
import type { Struct } from "../engine/struct.js";
import {
  LOSING_PLAY,
  MISERE_PLAY,
  NORMAL_PLAY,
  SEARCH_PLANE_BYTES,
  SEARCH_PLANES,
  SEARCH_SMALL,
  SEARCH_WALKS_END,
  SEARCH_WINDOW,
  SINK_PLAY,
  STRUCTS,
} from "../generated/layout.js";
import type { Proof } from "../periods/finding.js";
import { LONG_LIMIT } from "../periods/limits.js";
import type { Variant } from "../rulesets/subtraction/rules.js";
import type { FamilyContext } from "./families/family.js";
import type { Results } from "./results.js";
import type { SummaryBuilder } from "./summary.js";

const LANES_BYTES = 2 ** 19;
const FORKS_BYTES = 2 ** 14;
const PLAYS = { normal: NORMAL_PLAY, misere: MISERE_PLAY, sink: SINK_PLAY, losing: LOSING_PLAY };
const SEED_BYTES = 2 ** 13 + 64;
export const MOST_SETS = 2 ** 14;

// Results are read by the million, so through plain arrays.
const { bytes: RESULT_BYTES, fields: RESULT } = STRUCTS.Result;
const FLOATS = RESULT_BYTES / 8;
const WORDS = RESULT_BYTES / 4;
const [PREPERIOD, PERIOD, GAMES] = [RESULT.preperiod, RESULT.period, RESULT.games].map(
  ([offset]) => offset / 8,
);
const [GREATEST_MOVE, FIRST_WORD] = [RESULT.greatestMove, RESULT.firstWord].map(
  ([offset]) => offset / 4,
);

/** The sets that have these moves and some of the undecided ones. Both lists ascend. */
export interface TreeNode {
  readonly moves: number[];
  readonly undecided: number[];
}

/** The places of the bits in the 64-bit word that starts at this u32, ascending. */
function bitsAt(words: Uint32Array, at: number): number[] {
  const places: number[] = [];
  for (let half = 0; half < 2; half++)
    for (let rest = words[at + half]; rest !== 0; rest &= rest - 1)
      places.push(32 * half + 31 - Math.clz32(rest & -rest));
  return places;
}

/** The low 32 bits, in the other order. */
function mirrored(number: number): number {
  let bits = 0;
  for (let rest = number | 0; rest !== 0; rest &= rest - 1) bits |= 1 << Math.clz32(rest & -rest);
  return bits;
}

/** Reads the two masks of assembly/search/tree.ts. */
function nodeAt(words: Uint32Array, at: number): TreeNode {
  const undecided = bitsAt(words, at + 2).map((place) => 63 - place);
  return { moves: bitsAt(words, at), undecided: undecided.reverse() };
}

export class SetSolver implements Results {
  readonly saltus = 0;
  /** Each set's size, and then its moves. */
  readonly words: Uint32Array;

  /** How many tallied games have each small period. */
  readonly #histogram: Float64Array;
  /** Their longest period for each small greatest move. */
  readonly #longest: Float64Array;
  readonly #instance: KernelInstance;
  readonly #results: Float64Array;
  readonly #resultWords: Uint32Array;
  readonly #deferred: Uint32Array;
  readonly #weights: Float64Array;
  readonly #listed: Uint32Array;
  readonly #state: Struct<"Search">;
  readonly #set: Uint32Array;
  readonly #ownSeeds: Uint32Array;

  constructor(instance: KernelInstance, { plan, variant }: FamilyContext) {
    const { outcomes, limit = LONG_LIMIT } = plan;
    const { play, seeds }: Variant = plan.allSeeds ? { play: "losing" } : variant;
    const arena = new Arena(instance, SEARCH_WALKS_END);
    this.#instance = instance;
    this.words = arena.words(8 * MOST_SETS);
    this.#results = arena.floats(FLOATS * MOST_SETS);
    this.#resultWords = new Uint32Array(
      instance.memory.buffer,
      this.#results.byteOffset,
      WORDS * MOST_SETS,
    );
    this.#set = arena.words(SEARCH_WINDOW);
    const below = arena.words(SEED_BYTES / 4).fill(play === "sink" ? 2 ** 32 - 1 : 0);
    for (const seed of seeds ?? []) {
      const bit = 8 * SEED_BYTES - seed;
      if (seed <= SEARCH_WINDOW) below[bit >> 5] |= 1 << bit;
    }
    this.#ownSeeds = arena.words(2 * MOST_SETS);
    this.#listed = arena.words(MOST_SETS);
    this.#histogram = arena.floats(SEARCH_SMALL + 1).fill(0);
    this.#longest = arena.floats(SEARCH_SMALL + 1).fill(0);
    this.#deferred = arena.words(2 ** 12);
    this.#weights = arena.floats(64 * 64);
    const planes = arena.take((outcomes ? 2 : SEARCH_PLANES + 1) * SEARCH_PLANE_BYTES) + 2 ** 14;
    const leastPrimes = arena.take(2 * SEARCH_SMALL);
    const forks = arena.take(FORKS_BYTES);
    instance.exports.listLeastPrimes(leastPrimes, SEARCH_SMALL);
    this.#state = arena.struct("Search", {
      limit,
      matched: 0,
      preperiodSum: 0,
      periodSum: 0,
      sets: this.words.byteOffset,
      results: this.#results.byteOffset,
      count: 0,
      solved: 0,
      next: 0,
      open: 0,
      planes,
      outcomes: Number(outcomes),
      play: PLAYS[play],
      seeds: below.byteOffset + SEED_BYTES,
      ownSeeds: 0,
      histogram: this.#histogram.byteOffset,
      longest: this.#longest.byteOffset,
      games: arena.take(256),
      lanes: arena.take(LANES_BYTES),
      leastPrimes,
      size: 0,
      forks,
      nextFork: forks,
      weights: this.#weights.byteOffset,
      deferred: this.#deferred.byteOffset,
      deferredCount: 0,
      divisors: arena.take(4 * MOST_SETS),
    });
  }

  /** Lists one set so many times, each under the next seed. Seeds count in binary, with heap -1 as the lowest bit. */
  listSeeded(moves: readonly number[], firstSeed: number, count: number): void {
    const { words } = this;
    const stride = moves.length + 1;
    words.set([moves.length, ...moves]);
    for (let listed = 1; listed < count; listed *= 2)
      words.copyWithin(listed * stride, 0, listed * stride);
    for (let index = 0; index < count; index++) {
      const seed = firstSeed + index;
      this.#ownSeeds[2 * index] = mirrored(seed / 2 ** 32);
      this.#ownSeeds[2 * index + 1] = mirrored(seed);
    }
    this.#state.set({ ownSeeds: this.#ownSeeds.byteOffset });
  }

  /** How many sets of this size fit. */
  room(size: number): number {
    return Math.min(Math.floor(this.words.length / (size + 1)), MOST_SETS);
  }

  listSubsets(first: number[], max: number, count: number): void {
    this.#set.set(first);
    this.#instance.exports.listSubsets(
      this.#set.byteOffset,
      first.length,
      max,
      count,
      this.words.byteOffset,
    );
  }

  listMasks(first: number, max: number, count: number): void {
    this.#instance.exports.listMasks(first, max, count, this.words.byteOffset);
  }

  #begin(count: number): void {
    this.#state.set({ count, solved: 0, next: this.words.byteOffset, open: 0 });
  }

  /** Solves the first `count` sets, and pauses every few milliseconds. */
  *solve(count: number): Generator<undefined> {
    this.#begin(count);
    while (this.#state.get("solved") < count) {
      this.#instance.exports.solveSets(this.#state.address);
      yield;
    }
  }

  /** Says how many sets a leaf stands for, from how many moves it has in and undecided. */
  weighLeaves(size: number, weight: (moves: number, undecided: number) => number): void {
    this.#state.set({ size });
    this.#instance.exports.prepareWalks(this.#state.address);
    for (let moves = 1; moves <= (size || 63); moves++)
      for (let undecided = 0; moves + undecided < 64; undecided++)
        this.#weights[64 * moves + undecided] = weight(moves, undecided);
  }

  /** Solves the sets that have these moves and some of the optional ones. Each pause has new results, and gives the nodes that the kernel gave up. */
  *walk(moves: bigint, optional: bigint): Generator<TreeNode[]> {
    const { exports } = this.#instance;
    const state = this.#state.address;
    exports.plantTree(state, moves, optional);
    while (this.#state.get("nextFork") > this.#state.get("forks")) {
      this.#begin(0);
      this.#state.set({ deferredCount: 0 });
      exports.walkTree(state, MOST_SETS);
      yield Array.from({ length: this.#state.get("deferredCount") }, (_, index) =>
        nodeAt(this.#deferred, 4 * index),
      );
    }
  }

  get count(): number {
    return this.#state.get("count");
  }

  get hasGaps(): boolean {
    return this.#state.get("open") > 0;
  }

  preperiod(index: number): number {
    return this.#results[FLOATS * index + PREPERIOD];
  }

  period(index: number): number {
    return this.#results[FLOATS * index + PERIOD];
  }

  games(index: number): number {
    return this.#results[FLOATS * index + GAMES];
  }

  greatestMove(index: number): number {
    return this.#resultWords[WORDS * index + GREATEST_MOVE];
  }

  settle(index: number, proof: Proof | undefined): void {
    this.#results[FLOATS * index + PREPERIOD] = proof?.preperiod ?? 0;
    this.#results[FLOATS * index + PERIOD] = proof?.period ?? Infinity;
  }

  drop(index: number): void {
    this.#results[FLOATS * index + GAMES] = 0;
  }

  /** The moves of a result of `solve`. */
  moves(index: number): number[] {
    const { words } = this;
    const at = this.#resultWords[WORDS * index + FIRST_WORD];
    const moves: number[] = [];
    for (let move = 1; move <= words[at]; move++) moves.push(words[at + move]);
    return moves;
  }

  /** The node of a result of `walk`. */
  leaf(index: number): TreeNode {
    return nodeAt(this.words, this.#resultWords[WORDS * index + FIRST_WORD]);
  }

  *tally(summaries: SummaryBuilder, top: number): Generator<number> {
    const state = this.#state;
    const count = this.#instance.exports.tallySets(state.address, top, this.#listed.byteOffset);
    summaries.count({
      matched: state.get("matched"),
      preperiodSum: state.get("preperiodSum"),
      periodSum: state.get("periodSum"),
    });
    for (const index of this.#listed.subarray(0, count)) {
      const period = this.period(index);
      const record = this.#longest[this.greatestMove(index)] ?? 0;
      if (period >= SEARCH_SMALL) summaries.countPeriod(period, this.games(index));
      if (period >= summaries.leastRank || period >= record) yield index;
    }
  }

  /** The small periods of all its tallies are counted once, at the end. */
  countSmallPeriods(summaries: SummaryBuilder): void {
    for (let period = 1; period < SEARCH_SMALL; period++)
      if (this.#histogram[period] > 0) summaries.countPeriod(period, this.#histogram[period]);
  }
}
