// Finds whether a rule takes bounded amounts, which depend on the heap only through its remainders.

import { commonMultiple } from "../../base/arithmetic.js";
import {
  isComparison,
  mapOperands,
  mentions,
  operandsOf,
  slopeOf,
  substitute,
  type Term,
} from "../../formula/term.js";
import type { Recurrence } from "../../periods/theorems.js";
import { bounderOf, insideLoops, wholeClause } from "./analysis.js";
import type { Clauses } from "./clause.js";

const MOST_WINDOW = 2 ** 20;
const MOST_MODULUS = 2 ** 20;
/** Stands for the heap where only its remainder, or that it is large, matters. No name can be this. */
const PHASE = "#";

function isPolynomial(term: Term, heap: string): boolean {
  if (typeof term !== "object" || !mentions(term, heap)) return true;
  const isPower = term[0] === "^" && typeof term[2] === "number";
  const isAllowed = isPower || ["+", "-", "*"].includes(term[0]);
  return isAllowed && operandsOf(term).every((operand) => isPolynomial(operand, heap));
}

export function recurrenceOf({ names: [heap], clauses }: Clauses): Recurrence | undefined {
  let modulus = 1;
  let from = 1;
  let window = 1;
  function withPhases(term: Term): Term {
    if (typeof term !== "object") return term;
    const [operator, a, b] = term;
    if (operator === "%" && typeof b === "number" && b > 0 && isPolynomial(a, heap)) {
      if (mentions(a, heap)) modulus = commonMultiple(modulus, b);
      return substitute(term, heap, PHASE);
    }
    if (isComparison(operator) && a === heap && typeof b === "number") {
      from = Math.max(from, b + 1);
      return [operator, PHASE, b];
    }
    // Exact arithmetic has remainders of fractions.
    return operator === "floor" || operator === "ceil" ? term : mapOperands(term, withPhases);
  }
  for (const { parts, loops, test = 1, spread } of clauses.map((each) =>
    wholeClause(each, [heap]),
  )) {
    const part = withPhases(parts[0]);
    if (spread || parts.length > 1 || slopeOf(part, heap) !== 1) return undefined;
    const terms = [test, ...loops.flatMap((loop) => loop.terms)].map(withPhases);
    const isEndless = loops.some(({ source }) => source === "set");
    if (isEndless || terms.some((term) => mentions(term, heap))) return undefined;
    const bounder = insideLoops(bounderOf([heap, PHASE]), loops);
    window = Math.max(window, -bounder.of(substitute(part, heap, 0)).low);
  }
  if (window > MOST_WINDOW || modulus > MOST_MODULUS) return undefined;
  return { from: Math.max(from, window), window, modulus };
}
