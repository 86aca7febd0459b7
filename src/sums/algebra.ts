// An algebra is one way to decide who wins a sum. `solve` asks each in turn, until one can.

import { InputError } from "../base/errors.js";
import { resolve } from "../game/jobs.js";
import type { Left } from "../game/ruleset.js";
import type { Component, Context } from "../game/solver.js";
import { type Position, solverOf } from "../rulesets/index.js";
import { byGame, componentsOf, theoremFor } from "./components.js";

export interface Decision {
  /** Those of normal play, where the algebra knows them. */
  readonly values?: bigint[];
  /** Whether the player to move loses. */
  readonly loses: boolean;
  /** The winning moves in one component. It may also pause, with nothing. */
  winningMoves(component: number): Iterable<Left | undefined>;
  /** Why, in a sentence. */
  readonly reason: string;
  /** The steps to that, for `--explain`. */
  working?(): string[];
}

/** Undefined if it does not apply to this sum. */
export type Algebra = (sum: readonly Position[], context: Context) => Promise<Decision | undefined>;

export const nimSumOf = (values: readonly bigint[]): bigint =>
  values.reduce((total, value) => total ^ value, 0n);

/** A lone position past the tables, of which a theorem still tells who wins. */
export const byTheorem: Algebra = async (sum, context) => {
  for (const [index, position] of sum.entries()) {
    const theorem = theoremFor(position, context);
    if (!theorem) continue;
    if (sum.length > 1)
      throw new InputError(
        `Component ${index} has no known value, so it can be solved alone, but not in a sum. ${theorem.obstacle.message}`,
        { code: theorem.obstacle.code, field: theorem.obstacle.field ?? "position" },
      );
    const { name, winningMoves } = theorem;
    return {
      loses: winningMoves.length === 0,
      winningMoves: () => winningMoves,
      reason: `This position is past the longest table, so its value is unknown; ${name} tells who wins.`,
    };
  }
  return undefined;
};

/** A lone position whose board of values would be too great, but not that of its outcomes. */
export const byOutcomes: Algebra = async (sum, context) => {
  if (sum.length !== 1) return undefined;
  const { rules } = resolve(sum[0].rules, "values", context.kernel);
  const moves = await solverOf(rules).sums.movesByOutcomes(rules, sum[0].at, context);
  return (
    moves && {
      loses: moves.length === 0,
      winningMoves: () => moves,
      reason:
        "This position is past the greatest board of values, so its value is unknown; its board's losing positions tell who wins.",
    }
  );
};

/** `losingSum` is the nim-sum that loses, given how many values pass 1. */
async function byValues(
  sum: readonly Position[],
  context: Context,
  losingSum: (large: number) => bigint,
): Promise<Omit<Decision, "reason"> & { values: bigint[] }> {
  const components = await componentsOf(sum, context);
  const componentOf = ({ rules }: Position) => components.get(rules) as Component<unknown>;
  const values = sum.map((position) => componentOf(position).valueAt(position.at));
  const nimSum = nimSumOf(values);
  const large = values.filter((value) => value > 1n).length;
  return {
    values,
    loses: nimSum === losingSum(large),
    winningMoves(index) {
      const target = values[index] ^ nimSum ^ losingSum(large - Number(values[index] > 1n));
      return componentOf(sum[index]).movesTo(sum[index].at, target);
    },
  };
}

export const byNimSum: Algebra = async (sum, context) => {
  const decision = await byValues(sum, context, () => 0n);
  const nimSum = nimSumOf(decision.values);
  const reason = `The nim-sum is ${nimSum}, so the sum plays as *${nimSum}, a Nim heap of ${nimSum}.`;
  return { ...decision, reason };
};

/** Misere play differs only where no value passes 1, and there a nim-sum of 1 loses. */
export const byBouton: Algebra = async (sum, context) => {
  for (const game of byGame(sum).keys()) {
    const { rules } = resolve(game, "values");
    if (!solverOf(rules).sums.followsBouton(rules)) return undefined;
  }
  const decision = await byValues(sum, context, (large) => (large === 0 ? 1n : 0n));
  const rule = decision.values.some((value) => value > 1n)
    ? "some value passes 1, so in misere play a nim-sum of 0 loses"
    : "no value passes 1, so in misere play a nim-sum of 1 loses";
  return { ...decision, reason: `The nim-sum is ${nimSumOf(decision.values)}; ${rule}.` };
};
