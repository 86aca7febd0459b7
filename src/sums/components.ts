// The components of a sum. The positions of one game share a table or a period.

import { resolve } from "../game/jobs.js";
import type { Rules } from "../game/ruleset.js";
import type { Component, Context, Theorem } from "../game/solver.js";
import { type Position, solverOf } from "../rulesets/index.js";

/** The positions of each game. */
export function byGame(sum: readonly Position[]): Map<Rules, unknown[]> {
  const games = new Map<Rules, unknown[]>();
  for (const { rules, at } of sum) {
    const positions = games.get(rules) ?? [];
    positions.push(at);
    games.set(rules, positions);
  }
  return games;
}

/** The game that is computed for one whose values are asked for. */
const valued = (game: Rules, { kernel }: Context): Rules => resolve(game, "values", kernel).rules;

export function theoremFor(position: Position, context: Context): Theorem | undefined {
  const rules = valued(position.rules, context);
  return solverOf(rules).sums.theorem(rules, position.at, context);
}

export async function componentsOf(
  sum: readonly Position[],
  context: Context,
): Promise<Map<Rules, Component<unknown>>> {
  const games = byGame(sum);
  for (const game of games.keys()) valued(game, context);
  const components = new Map<Rules, Component<unknown>>();
  for (const [game, positions] of games) {
    const rules = valued(game, context);
    components.set(game, await solverOf(rules).sums.component(rules, positions, context));
  }
  return components;
}

export async function valueOfPosition(position: Position, context: Context): Promise<bigint> {
  const rules = valued(position.rules, context);
  const theorem = theoremFor(position, context);
  if (!theorem) return solverOf(rules).sums.value(rules, position.at, context);
  if (theorem.winningMoves.length === 0) return 0n;
  throw theorem.obstacle;
}
