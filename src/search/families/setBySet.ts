// Solves a family's games one by one, a batch at a time.

import type { Rules } from "../../game/ruleset.js";
import { FEW_MOVES, SEARCH_WINDOW } from "../../generated/layout.js";
import { spellRules } from "../../rulesets/index.js";
import { rulesOf } from "../../rulesets/parse.js";
import { splitVariant, subtractionOf } from "../../rulesets/subtraction/rules.js";
import { spellMoves } from "../../text/moves.js";
import { MOST_SIZE, type SearchPlan } from "../plan.js";
import { MOST_SETS, type SetSolver } from "../setSolver.js";
import type { Named } from "../summary.js";
import type { Batch, Entry } from "./family.js";

/** The kernel knows every variant but this. */
export const isPassed = ({ variant }: SearchPlan): boolean => variant === "pass:";

/** With few moves and one past this, a pattern is quicker than the kernel. */
const MOST_OF_FEW = 2 ** 12;

export function suitsKernel(size: number, max: number): boolean {
  return size <= MOST_SIZE && max <= (size > FEW_MOVES ? SEARCH_WINDOW : MOST_OF_FEW);
}

export function rulesOfSet(plan: SearchPlan, moves: ArrayLike<number>): Rules {
  if (isPassed(plan)) return rulesOf(plan.variant + spellMoves(moves));
  return subtractionOf(Float64Array.from(moves), splitVariant(plan.variant)[0]);
}

export function namedSet({ variant }: SearchPlan, moves: number[]): Named {
  return { game: variant + spellMoves(moves), moves };
}

/** Solves the first `count` sets in the solver's `words`. */
export function* solveListed(
  count: number,
  plan: SearchPlan,
  solver: SetSolver,
  parameters: Entry["parameters"][] = [],
): Generator<Batch | undefined> {
  yield* solver.solve(count);
  yield {
    games: (index) => [namedSet(plan, solver.moves(index))],
    moves: (index) => solver.moves(index),
    parameters: (index) => parameters[index],
    rules: (index) => rulesOfSet(plan, solver.moves(index)),
  };
}

/** A game that the kernel cannot take is a batch by itself. */
function leaveToCaller(entry: Entry, plan: SearchPlan, solver: SetSolver): Batch {
  const { moves, parameters, rules = rulesOfSet(plan, moves) } = entry;
  solver.leaveOne();
  return {
    games: () => [{ game: spellRules(rules), moves: Array.from(moves) }],
    moves: () => moves,
    parameters: () => parameters,
    rules: () => rules,
  };
}

export function* batchesOf(
  entries: Iterable<Entry>,
  plan: SearchPlan,
  solver: SetSolver,
): Generator<Batch | undefined> {
  const { words } = solver;
  let parameters: Entry["parameters"][] = [];
  let used = 0;
  for (const entry of entries) {
    const { moves, rules } = entry;
    const isSmall = suitsKernel(moves.length, moves[moves.length - 1]);
    const fits = isSmall && !rules && !isPassed(plan);
    if (
      used > 0 &&
      (!fits || used + moves.length >= words.length || parameters.length === MOST_SETS)
    ) {
      yield* solveListed(parameters.length, plan, solver, parameters);
      parameters = [];
      used = 0;
    }
    if (fits) {
      words[used] = moves.length;
      words.set(moves, used + 1);
      used += moves.length + 1;
      parameters.push(entry.parameters);
    } else yield leaveToCaller(entry, plan, solver);
  }
  if (used > 0) yield* solveListed(parameters.length, plan, solver, parameters);
}
