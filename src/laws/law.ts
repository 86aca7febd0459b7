// Joins the proofs of a family's classes, and its small members, into its law.

import { commonMultiple, remainder } from "../base/arithmetic.js";
import { leastPeriodOf } from "../base/lists.js";
import { commonestLast, spellByRemainder } from "../search/fit/law.js";
import type { Class } from "./family.js";
import { coefficientsOf, hasValue, spell } from "./polynomial.js";
import type { ClassProof } from "./proveClass.js";

export type Figure = "preperiod" | "period";

export interface Member {
  /** The value of the parameter. */
  readonly at: number;
  readonly preperiod: number;
  readonly period: number;
}

/** The members `first`, `first + modulus`, and so on. With modulus 0 it is one member. */
export interface Unproven extends Class {
  readonly why: string;
}

/** All that was found of a family. */
export interface LawFindings {
  readonly parameter: string;
  /** The first value of the parameter. */
  readonly start: number;
  readonly proofs: readonly ClassProof[];
  /** Those below the thresholds of their classes, ascending. */
  readonly members: readonly Member[];
  readonly unproven: readonly Unproven[];
}

export interface LawPiece {
  readonly remainders: number[];
  readonly preperiod: string;
  readonly period: string;
  /** The constant first. One that is a fraction, or past 2^53, is text such as `3/2`. */
  readonly coefficients: Readonly<Record<Figure, (number | string)[]>>;
}

export interface Statement {
  readonly modulus: number;
  /** The one that has the most remainders comes last. */
  readonly pieces: LawPiece[];
  readonly from: number;
  readonly exceptions: Member[];
}

/** The law of these figures, on the classes that are proven. */
export function statementOf(
  { parameter, start, proofs, members }: LawFindings,
  figures: readonly Figure[],
): Statement {
  const ids = new Map<string, number>();
  const examples: ClassProof[] = [];
  const laws = new Int32Array(proofs.map(({ modulus }) => modulus).reduce(commonMultiple, 1)).fill(
    -1,
  );
  for (const proof of proofs) {
    const key = figures.map((figure) => spell(proof[figure], parameter)).join();
    if (!ids.has(key)) ids.set(key, examples.push(proof) - 1);
    for (let at = remainder(proof.first, proof.modulus); at < laws.length; at += proof.modulus)
      laws[at] = ids.get(key) as number;
  }
  const modulus = leastPeriodOf(laws);
  const pieces = examples.map(({ preperiod, period }) => ({
    remainders: [] as number[],
    preperiod: spell(preperiod, parameter),
    period: spell(period, parameter),
    coefficients: { preperiod: coefficientsOf(preperiod), period: coefficientsOf(period) },
  }));
  for (let rest = 0; rest < modulus; rest++) pieces[laws[rest]]?.remainders.push(rest);
  const exceptions = members.filter((member) => {
    const law = examples[laws[remainder(member.at, modulus)]];
    return !figures.every((figure) => hasValue(law[figure], member.at, member[figure]));
  });
  const from = (exceptions.at(-1)?.at ?? start - 1) + 1;
  return { modulus, pieces: commonestLast(pieces), from, exceptions };
}

/** One figure, in the language of `where`. Every class must be proven. */
export function formulaOf(findings: LawFindings, figure: Figure): string {
  const { modulus, pieces } = statementOf(findings, [figure]);
  return spellByRemainder(
    findings.parameter,
    modulus,
    pieces.map((piece) => ({ remainders: piece.remainders, formula: piece[figure] })),
  );
}
