import { commonDivisor } from "../base/arithmetic.js";
import { InputError } from "../base/errors.js";
import {
  eachMove,
  hasValues,
  movesInPlay,
  type Subtraction,
} from "../rulesets/subtraction/rules.js";
import { eachRun } from "../text/moves.js";
import type { Checker } from "./checker.js";
import { type Definition, Mex, ringOf } from "./definition.js";
import {
  type Check,
  type Claim,
  checkByWindows,
  MOST_WINDOW,
  NO_CERTIFICATE,
  NO_SALTUS,
} from "./period.js";

/** Runs of consecutive moves that are this long, on average, are counted and not read move by move. */
const LONG_RUN = 16;

/** Counts the next heap's options by value. From heap to heap, each run gains one and loses one. */
function defineRuns(
  { play, seeds }: Subtraction,
  runs: [number, number][],
  outcomes: boolean,
  ring: Uint32Array,
): Definition {
  const losingBelow = new Set(seeds);
  const counts = new Uint32Array(runs.reduce((sum, [first, last]) => sum + last - first + 1, 1));
  let mex = 0;
  function count(option: number, change: number): void {
    if (option < 0 && play !== "sink" && !losingBelow.has(-option)) return;
    const value = option < 0 ? 0 : ring[option & (ring.length - 1)];
    counts[value] += change;
    if (counts[value] === 0) mex = Math.min(mex, value);
  }
  for (const [first, last] of runs) for (let move = first; move <= last; move++) count(-move, 1);
  return {
    expected(heap) {
      if (play === "sink" && heap === 0) return 0;
      if (play === "misere" && heap < runs[0][0]) return 1;
      if (outcomes) return Number(counts[0] > 0);
      while (counts[mex] > 0) mex++;
      return mex;
    },
    enter(heap, value) {
      ring[heap & (ring.length - 1)] = value;
      for (const [first, last] of runs) {
        count(heap + 1 - first, 1);
        count(heap - last, -1);
      }
    },
  };
}

/** For outcomes, a losing heap has 0 and a winning one 1. */
function defineSubtraction(rules: Subtraction, outcomes: boolean, count: number): Definition {
  const { play, seeds = new Float64Array() } = rules;
  const moves: number[] = [];
  for (const move of eachMove(rules))
    if (moves.push(move) && move >= count + (seeds.at(-1) ?? 0)) break;
  const [ring, mask] = ringOf(Math.min(moves.findLast((move) => move < count) ?? 0, count));
  const losingBelow = new Set(seeds);
  const runs = [...eachRun(moves)];
  if (LONG_RUN * runs.length < moves.length) return defineRuns(rules, runs, outcomes, ring);
  const mex = new Mex();
  return {
    expected(heap) {
      if (play === "sink" && heap === 0) return 0;
      if (play === "misere" && heap < moves[0]) return 1;
      mex.start();
      for (const move of moves) {
        if (move > heap && play !== "sink" && play !== "losing") break;
        if (move > heap && play === "losing" && !losingBelow.has(move - heap)) continue;
        const option = move > heap ? 0 : ring[(heap - move) & mask];
        if (!outcomes) mex.add(option);
        else if (option === 0) return 1;
      }
      return outcomes ? 0 : mex.least();
    },
    enter(heap, value) {
      ring[heap & mask] = value;
    },
  };
}

/**
 * Where every move is a multiple of `factor`, each heap of the game without it stands for a row of
 * that many heaps. The terms change only from row to row, and never stop changing. So a repeat
 * starts a row, and is whole rows long. In sink play heap 0 stands alone, before the rows.
 */
function* checkStretched(smaller: Subtraction, factor: number, claim: Claim): Check {
  const lead = smaller.play === "sink" && claim.preperiod > 0 ? 1 : 0;
  const preperiod = lead + (claim.preperiod - lead) / factor;
  const period = claim.period / factor;
  if (!Number.isInteger(period) || !Number.isInteger(preperiod))
    return `Every move is a multiple of ${factor}, and the claim does not fit that.`;
  const fault = yield* checkSet(smaller, { ...claim, preperiod, period });
  return fault && `With every move divided by ${factor}: ${fault}`;
}

function* checkSet(rules: Subtraction, claim: Claim): Check {
  if (claim.saltus !== 0) return NO_SALTUS;
  if (typeof rules.moves === "string") return NO_CERTIFICATE;
  if (!claim.outcomes && !hasValues(rules)) return "This game has no values.";
  // Seeds may lie between the multiples.
  const factor = rules.play === "losing" ? 1 : rules.moves.reduce(commonDivisor);
  if (factor > 1) {
    const moves = rules.moves.map((move) => move / factor);
    return yield* checkStretched({ ...rules, moves }, factor, claim);
  }
  const window = rules.moves[rules.moves.length - 1];
  const definition = defineSubtraction(rules, claim.outcomes, window > MOST_WINDOW ? 0 : Infinity);
  const term = (heap: number): number => {
    const value = definition.expected(heap);
    definition.enter(heap, value);
    return value;
  };
  return yield* checkByWindows(term, window, claim);
}

export const subtractionChecker: Checker<Subtraction> = {
  define(rules, { count }) {
    if (movesInPlay(rules, count).window > 2 ** 31)
      throw new InputError(`A table of ${count} heaps of this game is too big to audit.`);
    return defineSubtraction(rules, false, count);
  },
  checkPeriod: checkSet,
  provesOutcomes: () => true,
};
