// Evaluates a term with nothing rounded. It is slow, so formula.ts tries whole numbers first.

import { InputError, messageOf } from "../base/errors.js";
import { recordOf } from "./operators.js";
import { exactly, type Real, signOf, wholeOf } from "./real.js";
import { isDecimal, operandsOf, spellTerm, type Term } from "./term.js";

/** Part of a formula has reached 2^53. */
export class Overflow extends InputError {}

export function overflowAt(term: Term): Overflow {
  return new Overflow(`${spellTerm(term)} reaches 2^53, past which it is not exact.`);
}

/** Runs one operation, and puts the term before what is wrong with it. */
export function atTerm<T>(term: Term, operation: () => T): T {
  try {
    return operation();
  } catch (error) {
    if (error instanceof Overflow || !(error instanceof InputError)) throw error;
    throw new InputError(`${spellTerm(term)} ${messageOf(error)}.`);
  }
}

export function decimalOf(text: string): Real {
  const [whole, places] = text.split(".");
  return exactly(BigInt(whole + places), 10n ** BigInt(places.length));
}

export interface Lookup {
  name(name: string): number;
  /** A function that the scope has added. */
  call(name: string, argument: number): number;
}

function onWholes(term: Term, operator: string, operands: Real[], lookup: Lookup): Real {
  const [a, b = 0] = operands.map((operand) => {
    const whole = wholeOf(operand);
    if (whole === undefined) throw new InputError("needs whole numbers");
    if (!Number.isSafeInteger(Number(whole))) throw overflowAt(term);
    return Number(whole);
  });
  const result = recordOf(operator).whole?.(a, b) ?? lookup.call(operator, a);
  if (!Number.isSafeInteger(result)) throw overflowAt(term);
  return exactly(BigInt(result));
}

export function exactValue(term: Term, lookup: Lookup): Real {
  if (typeof term === "number") return exactly(BigInt(term));
  if (typeof term === "string")
    return isDecimal(term) ? decimalOf(term) : exactly(BigInt(lookup.name(term)));
  const [operator, first, second, third] = term;
  const holds = (test: Term): boolean => {
    const value = exactValue(test, lookup);
    return atTerm(test, () => signOf(value) !== 0);
  };
  if (operator === "?") return exactValue(holds(first) ? second : third, lookup);
  if (operator === "&&") return exactly(BigInt(holds(first) && holds(second)));
  if (operator === "||") return exactly(BigInt(holds(first) || holds(second)));
  const operands: Real[] = [];
  for (const operand of operandsOf(term)) operands.push(exactValue(operand, lookup));
  const [a, b] = operands;
  return atTerm(
    term,
    () => recordOf(operator).real?.(a, b) ?? onWholes(term, operator, operands, lookup),
  );
}
