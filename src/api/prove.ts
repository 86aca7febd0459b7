// The law of a family, as a theorem for every member.

import { remainder } from "../base/arithmetic.js";
import { InputError, inField } from "../base/errors.js";
import { secondsSince } from "../base/work.js";
import { noValues } from "../game/ruleset.js";
import { type LinearFamily, MOST_START, parseFamily } from "../laws/family.js";
import { findLaw, type LawRequest } from "../laws/findLaw.js";
import { formulaOf, type LawPiece, type Member, statementOf } from "../laws/law.js";
import { counterOf } from "../laws/proveClass.js";
import { hasValues } from "../rulesets/subtraction/rules.js";
import { runCall } from "../runtime/runTask.js";
import { type CountInput, parseInteger } from "../text/numbers.js";
import { keepProof } from "./lawCertificate.js";
import { secondsOf, type TimedOptions } from "./misere.js";

export interface ProveOptions extends Omit<TimedOptions, "kernel"> {
  /** The law of who wins, and not of the values. It is the default for a family that has no values. */
  readonly outcomes?: boolean;
  /** The first value of the parameter. By default, the least that makes every move positive. */
  readonly from?: CountInput;
  /** Also gives the repeating block of each class. */
  readonly show?: boolean;
}

/** The members whose parameter is `from`, `from + modulus`, and so on. With modulus 0 it is one member. */
export interface LawClass {
  readonly modulus: number;
  readonly remainder: number;
  readonly from: number;
}

interface Found {
  readonly family: string;
  readonly outcomes: boolean;
  readonly parameter: string;
  /** The least modulus of the law. */
  readonly modulus: number;
  /** The first value of the parameter that is covered. */
  readonly start: number;
  /** The least value from which both formulas hold, on the classes that are proven. */
  readonly from: number;
  /** The earlier members that depart from them. */
  readonly exceptions: Member[];
  readonly pieces: LawPiece[];
  readonly unproven: (LawClass & { readonly why: string })[];
  /** With `show`. A block is in the parameter if its modulus is 1, and else in t, the parameter divided by the modulus and rounded down. */
  readonly blocks?: (LawClass & { readonly block: string })[];
  readonly seconds: number;
}

/** If every member is covered, the least preperiod and the least period are formulas in the language of `where`. */
export type Law = Found &
  (
    | { readonly proven: true; readonly preperiod: string; readonly period: string }
    | { readonly proven: false; readonly preperiod: null; readonly period: null }
  );

const classAt = (from: number, modulus: number): LawClass => ({
  modulus,
  remainder: modulus > 0 ? remainder(from, modulus) : from,
  from,
});

export function spellClass({ modulus, remainder, from }: LawClass, parameter: string): string {
  if (modulus <= 1) return `${parameter} ${modulus === 0 ? "=" : ">="} ${from}`;
  return `${parameter} = ${modulus}${counterOf(parameter)}${remainder > 0 ? `+${remainder}` : ""} >= ${from}`;
}

async function lawOf(request: LawRequest, options: ProveOptions): Promise<Law> {
  const started = performance.now();
  const { family, outcomes, start, show } = request;
  const findings = await findLaw(request, options);
  const statement = statementOf(findings, ["preperiod", "period"]);
  const formulas =
    findings.unproven.length === 0
      ? ({
          proven: true,
          preperiod: formulaOf(findings, "preperiod"),
          period: formulaOf(findings, "period"),
        } as const)
      : ({ proven: false, preperiod: null, period: null } as const);
  const blocks = findings.proofs.map(({ first, modulus, threshold, block = "" }) => ({
    ...classAt(first + modulus * threshold, modulus),
    block,
  }));
  const law: Law = {
    family: family.name,
    outcomes,
    parameter: family.parameter,
    start,
    ...formulas,
    ...statement,
    unproven: findings.unproven.map(({ first, modulus, why }) => ({
      ...classAt(first, modulus),
      why,
    })),
    ...(show && { blocks }),
    seconds: secondsSince(started),
  };
  keepProof(law, findings.proofs);
  return law;
}

function startOf({ least, parameter }: LinearFamily, from: CountInput = least): number {
  const start = parseInteger(from, "The first value of the parameter", MOST_START);
  if (start >= least) return start;
  throw new InputError(
    `Every move is positive only from ${parameter} = ${least} on; got ${start}.`,
  );
}

/**
 * Proves the least preperiod and period of every member of a family whose moves are linear in one name.
 * At its time limit it gives the classes that are proven. Progress counts classes.
 * @throws {@link InputError} on a family that is not linear, or has another number of parameters.
 * @example
 * (await prove("s,2s+1,3s+1")).period; // "4*s^2+3*s"
 */
export function prove(family: string, options: ProveOptions = {}): Promise<Law> {
  return runCall(options, ["outcomes", "from", "show", "seconds"], () => {
    const linear = parseFamily(family);
    const { outcomes = !hasValues(linear), show = false } = options;
    if (!outcomes && !hasValues(linear)) throw noValues(linear.name);
    const start = inField("from", () => startOf(linear, options.from));
    const request = { family: linear, outcomes, start, show, seconds: secondsOf(options) };
    return () => lawOf(request, options);
  });
}
