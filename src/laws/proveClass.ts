// Proves the law of one class of a family, or says how the class must be split.

import { asWork, type Work } from "../base/work.js";
import { taskOf } from "../engine/task.js";
import type { Failure } from "../patterns/cycle.js";
import type { Split } from "../patterns/game.js";
import { valueSpeller } from "../patterns/show.js";
import { type Solved, solve } from "../patterns/solve.js";
import { spellWord } from "../patterns/spell.js";
import { type Witness, witnessOf } from "../patterns/witness.js";
import { wordsOf } from "../patterns/word.js";
import { type Class, gameOfClass, type LinearFamily } from "./family.js";
import { inParameter, type Polynomial } from "./polynomial.js";

export interface ClassRequest extends Class {
  readonly family: LinearFamily;
  readonly outcomes: boolean;
  readonly show: boolean;
  /** The width to start with. */
  readonly width: number;
  readonly mostBytes: number;
}

export interface ClassProof extends Class {
  readonly kind: "proven";
  /** The least t that it covers. */
  readonly threshold: number;
  readonly preperiod: Polynomial;
  readonly period: Polynomial;
  readonly witness: Witness;
  /** The repeating block, in the parameter if the modulus is 1, and else in t. */
  readonly block: string | undefined;
}

export type ClassResult = ClassProof | Failure | (Split & { readonly width: number });

/** What t is called, beside the parameter. */
export const counterOf = (parameter: string): string => (parameter === "t" ? "u" : "t");

function blockOf(
  solved: Solved,
  { family: { parameter }, first, modulus, outcomes }: ClassRequest,
): string {
  const name = modulus === 1 ? parameter : counterOf(parameter);
  const shift = modulus === 1 ? first : Math.floor(first / modulus);
  const text = spellWord(wordsOf(solved).cycle, { name, shift, value: valueSpeller(outcomes) });
  return solved.startsEarly ? `${text} (this block starts below heap 0)` : text;
}

function* proveClass(request: ClassRequest): Work<ClassResult> {
  const { family, outcomes, first, modulus, width, mostBytes, show } = request;
  const game = gameOfClass(family, request, outcomes);
  const found = yield* asWork(solve(game, { width, mostBytes }));
  if (found.kind !== "solved") return found;
  return {
    kind: "proven",
    first,
    modulus,
    threshold: found.threshold,
    preperiod: inParameter(found.preperiod, request),
    period: inParameter(found.period, request),
    witness: witnessOf(found),
    block: show ? blockOf(found, request) : undefined,
  };
}

export const proveClassTask = taskOf({ name: "proveClass", total: () => 1 }, proveClass);
