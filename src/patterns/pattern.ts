// One game's whole table, as its pattern: found, and then read at any heap.

import type { KernelInstance } from "../engine/instance.js";
import { type Failure, failure } from "./cycle.js";
import { type ClassGame, firstHeap, greatestMove, type Split } from "./game.js";
import { tapCount } from "./machine.js";
import { depthOf, sizeOf } from "./program.js";
import {
  findRuns,
  MOST_RUN_MOVES,
  MOST_RUNS,
  type Runs,
  type RunsFound,
  type RunsSoFar,
} from "./runs.js";
import { type Solved, solve } from "./solve.js";
import { type Witness, witnessOf } from "./witness.js";
import { type Word, wordsOf } from "./word.js";

/** What is wanted of a pattern, beside its figures. */
export type Wanted = "heaps" | "witness";

/** Plain data. For outcomes, a losing heap has 0 and a winning one 1. */
export interface Pattern {
  readonly preperiod: bigint;
  readonly period: bigint;
  /** How it was found, in words. */
  readonly how: string;
  /** About how many steps its witness takes. */
  readonly steps: number;
  /** The words start at heap `origin`, which is 0 or below. */
  readonly heaps?: Runs | { readonly origin: number; readonly prefix: Word; readonly cycle: Word };
  readonly witness?: Witness;
}

/** A step with blocks and leaps takes about as long as so many runs. */
const RUNS_IN_A_STEP = 30;
/** Where they seem to suit, blocks and leaps get so many times the work of the runs. */
const SUITED_SHARE = 2;
const SHORT_RUN = 256;
const MANY_WINDOWS = 32;
/** Blocks and leaps start slowly, so they cannot gain on fewer runs than this, unless the window is tiny. */
const FEW_RUNS = 2 ** 15;
const TINY_WINDOW = 16;
/** Runs as short as this, among far longer ones, are a texture that a block may take away. */
const TEXTURE_RUN = 8;

export interface Searching {
  /** About what share of the budget. */
  readonly spent: number;
  /** That of the latest runs. */
  readonly meanLength: number;
  /** Whether blocks and leaps are being tried. */
  readonly mayLeap: boolean;
}

/** Blocks suit short runs of which many are still to come, and leaps a small window that has come round often. */
function suitsMachine(runs: RunsSoFar, window: number): boolean {
  const { count, heaps, inWindow, meanLength, usualLength } = runs;
  if (usualLength <= TEXTURE_RUN && meanLength > SHORT_RUN ** 2) return true;
  if (meanLength < SHORT_RUN && window / meanLength > FEW_RUNS) return true;
  return heaps > MANY_WINDOWS * window && inWindow < (count > FEW_RUNS ? SHORT_RUN : TINY_WINDOW);
}

function ofSolved(solved: Solved, wanted: Wanted | undefined): Pattern {
  const depth = depthOf([...solved.prefix, ...solved.cycle]);
  const blocks = solved.width > 1 ? `blocks of ${solved.width} heaps` : "runs";
  return {
    preperiod: solved.preperiod[0],
    period: solved.period[0],
    steps: sizeOf([...solved.prefix, ...solved.cycle]),
    how: depth > 0 ? `${blocks}, and leaps over loops ${depth} deep` : blocks,
    heaps: wanted === "heaps" ? { origin: solved.origin[0], ...wordsOf(solved) } : undefined,
    witness: wanted === "witness" ? witnessOf(solved) : undefined,
  };
}

function ofRuns(
  { preperiod, period, ends, values }: RunsFound,
  game: ClassGame,
  wanted: Wanted | undefined,
): Pattern {
  const before = preperiod + BigInt(greatestMove(game)[0] - firstHeap(game)[0]);
  const witness = {
    width: 1,
    prefix: before > 0n ? [{ heaps: [before] }] : [],
    cycle: [{ heaps: [period] }],
    mark: 0,
  };
  return {
    preperiod,
    period,
    steps: ends.length * game.ranges.length,
    how: `${ends.length} runs`,
    heaps: wanted === "heaps" ? { ends: ends.slice(), values: values.slice() } : undefined,
    witness: wanted === "witness" ? witness : undefined,
  };
}

function movesOf({ ranges }: ClassGame): number[] | undefined {
  const count = ranges.reduce((sum, [[first], [last]]) => sum + last - first + 1, 0);
  if (count > MOST_RUN_MOVES) return undefined;
  return ranges.flatMap(([[first], [last]]) =>
    Array.from({ length: last - first + 1 }, (_, index) => first + index),
  );
}

/** Whether a game has few enough moves, or ranges of them, for its pattern to be sought. */
export const mayHavePattern = (game: ClassGame): boolean => tapCount(game, 1) <= MOST_RUN_MOVES;

/**
 * The kernel's runs and the machine's blocks and leaps take turns. The game's ranges ascend, and the
 * runs stop past heap `limit`. It pauses often.
 */
export function* findPattern(
  game: ClassGame,
  { limit, wanted }: { readonly limit: number; readonly wanted?: Wanted },
  instance: KernelInstance,
): Generator<Searching, Pattern | Failure> {
  const moves = movesOf(game);
  const whys: string[] = [];
  let runs = moves && findRuns(game, moves, limit, instance);
  let machine: ReturnType<typeof solve> | undefined = solve(game, { width: 1 });
  let runCount = 0;
  let machineWork = 0;
  let credit = 0;
  let meanLength = Infinity;
  while (runs || machine) {
    if (runs && (credit <= 0 || !machine)) {
      const next = runs.next();
      if (!next.done) {
        const { count } = next.value;
        if (suitsMachine(next.value, greatestMove(game)[0]))
          credit += SUITED_SHARE * (count - runCount);
        runCount = count;
        meanLength = next.value.meanLength;
      } else if (next.value.kind === "runs") return ofRuns(next.value, game, wanted);
      else {
        whys.push(`As runs, ${next.value.why}.`);
        if (next.value.isPastLimit) return { ...next.value, why: whys.join(" ") };
        runs = undefined;
      }
    } else {
      const next: IteratorResult<number, Solved | Failure | Split> = (
        machine as ReturnType<typeof solve>
      ).next();
      if (!next.done) {
        credit -= next.value * RUNS_IN_A_STEP;
        machineWork += next.value * RUNS_IN_A_STEP;
      } else if (next.value.kind === "solved") return ofSolved(next.value, wanted);
      else {
        whys.push(`With blocks and leaps, ${(next.value as Failure).why}.`);
        machine = undefined;
      }
    }
    yield {
      spent: Math.min((runCount + machineWork) / (2 * MOST_RUNS), 0.99),
      meanLength,
      mayLeap: machine !== undefined && credit > 0,
    };
  }
  return failure(whys.join(" "));
}
