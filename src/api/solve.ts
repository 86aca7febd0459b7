// Who wins a sum of games, and how.

import { inField, tooBig } from "../base/errors.js";
import type { Work } from "../base/work.js";
import { resolve } from "../game/jobs.js";
import type { Left } from "../game/ruleset.js";
import { checkSum, fieldsOf, moveInWords, type Position } from "../rulesets/index.js";
import type { AnyPositionInput, PositionInput } from "../rulesets/position.js";
import { runCall } from "../runtime/runTask.js";
import {
  byBouton,
  byNimSum,
  byOutcomes,
  byTheorem,
  type Decision,
  nimSumOf,
} from "../sums/algebra.js";
import { byGame } from "../sums/components.js";
import { contextFor } from "../sums/context.js";
import { byQuotient } from "../sums/misereQuotient.js";
import { bySearch } from "../sums/misereSearch.js";
import type { ValueOptions } from "../tables/reach.js";
import { type CountInput, parseCount } from "../text/numbers.js";
import { checkedSum, MOST_LISTED } from "./positions.js";

export interface SolveOptions extends ValueOptions {
  /** The most winning moves to list; 1,000 by default. */
  readonly moves?: CountInput;
  /** Whoever makes the last move of the sum loses. */
  readonly misere?: boolean;
}

export interface Move<Place = bigint> extends Left<Place> {
  /** Counted from 0. */
  readonly component: number;
  /** In a game on two or three heaps, this is the tuple. */
  readonly from: Place;
}

export interface Solution<Place = bigint> {
  /** Those of normal play. Null, as `nimSum` is, for a lone position that no table reaches, and in a misere sum that Bouton's rule does not cover. */
  readonly values: (bigint | null)[];
  readonly nimSum: bigint | null;
  /** P if the player to move loses, N if that player wins. */
  readonly outcome: "P" | "N";
  readonly moves: Move<Place>[];
  /** Whether there are more winning moves than are listed. */
  readonly truncated: boolean;
}

type AnySolution = Solution<bigint | string>;

const MOST_LISTED_BYTES = 2 ** 30;
const ALGEBRAS = {
  normal: [byTheorem, byOutcomes, byNimSum],
  misere: [byBouton, byQuotient, bySearch],
};

function* listMoves(
  sum: readonly Position[],
  decision: Decision,
  most: number,
): Work<Pick<AnySolution, "moves" | "truncated">> {
  const moves: AnySolution["moves"] = [];
  let room = MOST_LISTED_BYTES;
  for (const [component, position] of decision.loses ? [] : sum.entries()) {
    const from = fieldsOf(position).heap as bigint | string;
    let bytes: number | undefined;
    for (const left of decision.winningMoves(component)) {
      if (!left || moves.length % 1024 === 1023) yield;
      if (!left) continue;
      bytes ??= from.toString(16).length / 2;
      room -= bytes;
      if (room < 0)
        throw tooBig(
          `${most} moves from heaps this large take over 1 GB. Ask for at most ${moves.length}.`,
          "moves",
        );
      if (moves.length === most) return { moves, truncated: true };
      moves.push({ component, from, ...left });
    }
  }
  return { moves, truncated: false };
}

export function mostMoves(given: CountInput): number {
  return inField("moves", () => parseCount(given, "The number of moves to list", 0, MOST_LISTED));
}

/** A solution, and why it is so. */
export interface Reasoned extends Pick<Decision, "reason" | "working"> {
  readonly solution: AnySolution;
  wordsOf(move: Move<bigint | string>): string;
}

async function solveSum(sum: readonly Position[], options: SolveOptions): Promise<Reasoned> {
  const most = mostMoves(options.moves ?? 1000);
  const context = contextFor(options);
  for (const game of byGame(sum).keys()) resolve(game, "values");
  checkSum(sum);
  options.signal?.throwIfAborted();
  let found: Decision | undefined;
  for (const algebra of ALGEBRAS[options.misere ? "misere" : "normal"])
    found ??= await algebra(sum, context);
  const decision = found as Decision;
  const { values, loses } = decision;
  const solution: AnySolution = {
    values: values ?? sum.map(() => null),
    nimSum: values ? nimSumOf(values) : null,
    outcome: loses ? "P" : "N",
    ...(await context.runWork(listMoves(sum, decision, most))),
  };
  const { reason, working } = decision;
  return { solution, reason, working, wordsOf: (move) => moveInWords(sum[move.component], move) };
}

export function solveWithReasons(
  positions: Iterable<AnyPositionInput>,
  options: SolveOptions,
): Promise<Reasoned> {
  return runCall(options, ["moves", "limit", "misere"], () => {
    const sum = checkedSum(positions);
    return () => solveSum(sum, options);
  });
}

/**
 * The value of each position of a sum, who wins, and every winning move.
 * @throws {@link InputError} on a bad position.
 * @throws {@link RunError} if neither a table nor a proven period reaches a heap.
 * @example
 * const { nimSum, moves } = await solve(["nim@2", "nim@3"]); // 1n, [{ component: 1, from: 3n, to: [2n] }]
 */
export function solve(
  positions: Iterable<PositionInput>,
  options?: SolveOptions,
): Promise<Solution>;
export function solve(
  positions: Iterable<AnyPositionInput>,
  options?: SolveOptions,
): Promise<AnySolution>;
export function solve(
  positions: Iterable<AnyPositionInput>,
  options: SolveOptions = {},
): Promise<AnySolution> {
  return solveWithReasons(positions, options).then(({ solution }) => solution);
}
