import { heapSums } from "../../game/heaps/components.js";
import type { OwnSolver } from "../../game/solver.js";
import { BY_PATTERN } from "../../periods/finding.js";
import { LONG_LIMIT } from "../../periods/limits.js";
import { subtractionComponent } from "./component.js";
import { kernelsFor } from "./kernels/index.js";
import { longestSubtraction } from "./limits.js";
import { subtractionPeriod } from "./period.js";
import { cutTo, movesInPlay, type Subtraction, spellVariant } from "./rules.js";
import { stretchOf } from "./stretch.js";
import { subtractionSpans } from "./tables.js";

/** A table of so few moves takes a few nanoseconds a heap, so where no period can serve, it may go far. */
const FEW_MOVES = 255;
const FEW_MOVES_LIMIT = 2 ** 36;

function heapLimit(rules: Subtraction, kernel: string | undefined): number {
  const goesFar =
    !subtractionPeriod(rules, "values", kernel).window?.fits &&
    movesInPlay(rules, FEW_MOVES_LIMIT, FEW_MOVES + 1).moveCount <= FEW_MOVES;
  const limit = goesFar ? FEW_MOVES_LIMIT : LONG_LIMIT;
  return Math.min(limit * (stretchOf(rules, kernel)?.factor ?? 1), 2 ** 53 - 1);
}

export const subtractionSolver: OwnSolver<Subtraction, bigint> = {
  tables: {
    kernels: (reading) => [...kernelsFor(reading).map(({ name }) => name), BY_PATTERN],
    spans: subtractionSpans,
    longestTable: longestSubtraction,
    cutTo,
  },
  estimates: {
    greatestValue: (rules, count) => movesInPlay(rules, count).moveCount,
    nanoseconds(rules, count) {
      const { moveCount, window } = movesInPlay(rules, count);
      return Math.min(2 + moveCount / 4, 25 + window / 400);
    },
    leastLosing(rules, count) {
      // Every winning heap that can move has one of its moves to a losing one.
      const { moveCount, window } = movesInPlay(rules, count);
      return moveCount === 0 && rules.play !== "normal" ? 0 : (count - window) / (moveCount + 1);
    },
    optionCount: (rules, heap) => movesInPlay(rules, heap + 1).moveCount,
  },
  periods: {
    method: subtractionPeriod,
    setOf: (rules) =>
      typeof rules.moves === "string"
        ? undefined
        : { moves: rules.moves, variant: spellVariant(rules) },
    heapLimit,
  },
  sums: {
    ...heapSums(subtractionComponent),
    // Ferguson (1974).
    followsBouton: ({ play }) => play === "normal",
  },
};
