// Solves a family's games one by one, a batch at a time.

import type { Rules } from "../../game/ruleset.js";
import { FEW_MOVES, SEARCH_WINDOW } from "../../generated/layout.js";
import { spellRules } from "../../rulesets/index.js";
import { rulesOf } from "../../rulesets/parse.js";
import { subtractionOf } from "../../rulesets/subtraction/rules.js";
import { spellMoves } from "../../text/moves.js";
import { MOST_SIZE, type SearchVariant } from "../plan.js";
import { oneResult } from "../results.js";
import { MOST_SETS, type SetSolver } from "../setSolver.js";
import type { Named } from "../summary.js";
import type { Batch, Entry } from "./family.js";

/** With few moves and one past this, a pattern is quicker than the kernel. */
const MOST_OF_FEW = 2 ** 12;

export function suitsKernel(size: number, max: number): boolean {
  return size <= MOST_SIZE && max <= (size > FEW_MOVES ? SEARCH_WINDOW : MOST_OF_FEW);
}

export function rulesOfSet(variant: SearchVariant, moves: ArrayLike<number>): Rules {
  if (variant.hasPass) return rulesOf(variant.prefix + spellMoves(moves));
  return subtractionOf(Float64Array.from(moves), variant);
}

export function namedSet({ prefix }: SearchVariant, moves: number[]): Named {
  return { game: prefix + spellMoves(moves), moves };
}

/** Solves the first `count` sets in the solver's `words`. */
export function* solveListed(
  count: number,
  variant: SearchVariant,
  solver: SetSolver,
  parameters: Entry["parameters"][] = [],
): Generator<Batch | undefined> {
  yield* solver.solve(count);
  yield {
    results: solver,
    games: (index) => [namedSet(variant, solver.moves(index))],
    moves: (index) => solver.moves(index),
    parameters: (index) => parameters[index],
    rules: (index) => rulesOfSet(variant, solver.moves(index)),
  };
}

/** A game that the kernel cannot take is a batch by itself. */
function batchOfOne(entry: Entry, variant: SearchVariant): Batch {
  const { moves, parameters, rules = rulesOfSet(variant, moves) } = entry;
  return {
    results: oneResult(),
    games: () => [{ game: spellRules(rules), moves: Array.from(moves) }],
    moves: () => moves,
    parameters: () => parameters,
    rules: () => rules,
  };
}

export function* batchesOf(
  entries: Iterable<Entry>,
  variant: SearchVariant,
  solver: SetSolver,
): Generator<Batch | undefined> {
  const { words } = solver;
  let parameters: Entry["parameters"][] = [];
  let used = 0;
  for (const entry of entries) {
    const { moves, rules } = entry;
    const isSmall = suitsKernel(moves.length, moves[moves.length - 1]);
    const fits = isSmall && !rules && !variant.hasPass;
    if (
      used > 0 &&
      (!fits || used + moves.length >= words.length || parameters.length === MOST_SETS)
    ) {
      yield* solveListed(parameters.length, variant, solver, parameters);
      parameters = [];
      used = 0;
    }
    if (fits) {
      words[used] = moves.length;
      words.set(moves, used + 1);
      used += moves.length + 1;
      parameters.push(entry.parameters);
    } else yield batchOfOne(entry, variant);
  }
  if (used > 0) yield* solveListed(parameters.length, variant, solver, parameters);
}
