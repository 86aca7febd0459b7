// A formula as plain data, its one spelling, and what can be read off its shape.

import { LEVELS, recordOf } from "./operators.js";

/**
 * A whole number; a name; a number with a decimal point, as text; or an operator or function with
 * its operands. `**` is a power where `^` could be taken for exclusive or.
 */
export type Term = number | string | readonly [string, ...Term[]];

/** -1 for a function. */
export const levelOf = (operator: string): number => recordOf(operator).level ?? -1;
export const isComparison = (operator: string): boolean => levelOf(operator) === LEVELS.comparison;
export const isDecimal = (term: Term): boolean => typeof term === "string" && /^\d/.test(term);
export const operatorOf = (term: Term): string => (typeof term === "object" ? term[0] : "");
export const operandsOf = (term: Term): Term[] => (typeof term === "object" ? term.slice(1) : []);

/** Whether a term is true or false, and not an amount. */
export function isTruth(term: Term): boolean {
  const operator = operatorOf(term);
  if (operator === "?") return operandsOf(term).slice(1).every(isTruth);
  return recordOf(operator).isTruth === true;
}

/** Whether bits beside a comparison could be taken for "and" or "or", as in `k>1 & n%2`. */
export function mayBeLogic(side: Term, isRight: boolean): boolean {
  if (!["&", "|"].includes(operatorOf(side))) return false;
  const [a, b] = operandsOf(side);
  return isTruth(a) || isTruth(b) || (isRight && typeof a === "number") || mayBeLogic(a, isRight);
}

/** With brackets if it binds more loosely than the `least` level. Comparisons are never chained. */
export function spellTerm(term: Term, least = 0): string {
  if (typeof term !== "object") return String(term);
  const [operator, a, b, c] = term;
  const level = levelOf(operator);
  if (level < 0) return `${operator}(${spellTerm(a)}${b === undefined ? "" : `,${spellTerm(b)}`})`;
  const isCompared = isComparison(operator);
  const bracketed = LEVELS.power;
  const isNested = level === LEVELS.power || isCompared;
  const leftLevel = isCompared && mayBeLogic(a, false) ? bracketed : level + Number(isNested);
  const rightLevel = isCompared && mayBeLogic(b, true) ? bracketed : level + 1;
  const text =
    operator === "?"
      ? `${spellTerm(a, 1)}?${spellTerm(b, 1)}:${spellTerm(c, 1)}`
      : spellTerm(a, leftLevel) + operator + spellTerm(b, rightLevel);
  return level < least ? `(${text})` : text;
}

export function isSameTerm(first: Term, second: Term): boolean {
  return spellTerm(first) === spellTerm(second);
}

export function hasPart(term: Term, isWanted: (part: Term) => boolean): boolean {
  if (isWanted(term)) return true;
  for (const operand of operandsOf(term)) if (hasPart(operand, isWanted)) return true;
  return false;
}

export const mentions = (term: Term, name: string): boolean =>
  hasPart(term, (part) => part === name);

export function mapOperands(term: Term, change: (operand: Term) => Term): Term {
  if (typeof term !== "object") return term;
  const changed: [string, ...Term[]] = [term[0]];
  for (let index = 1; index < term.length; index++) changed.push(change(term[index]));
  return changed;
}

export function substitute(term: Term, name: string, by: Term): Term {
  return term === name ? by : mapOperands(term, (operand) => substitute(operand, name, by));
}

const measures = new WeakMap<object, { size: number; depth: number }>();

/** A part that stands in two places counts twice. */
export function measureOf(term: Term): { size: number; depth: number } {
  if (typeof term !== "object") return { size: 1, depth: 0 };
  const known = measures.get(term);
  if (known) return known;
  const measure = { size: 1, depth: 0 };
  for (const operand of operandsOf(term)) {
    const { size, depth } = measureOf(operand);
    measure.size += size;
    measure.depth = Math.max(measure.depth, depth + 1);
  }
  measures.set(term, measure);
  return measure;
}

/** How much the term grows when the name does by 1, if that is one constant. Otherwise NaN. */
export function slopeOf(term: Term, name: string): number {
  if (!mentions(term, name)) return 0;
  if (typeof term !== "object") return 1;
  const [operator, a, b] = term;
  if (operator === "+") return slopeOf(a, name) + slopeOf(b, name);
  if (operator === "-") return slopeOf(a, name) - slopeOf(b, name);
  if (operator === "*" && typeof a === "number") return a * slopeOf(b, name);
  return operator === "*" && typeof b === "number" ? b * slopeOf(a, name) : Number.NaN;
}

/** The tests that must all hold for this one to. */
export function conjuncts(test: Term | undefined): Term[] {
  if (test === undefined) return [];
  return operatorOf(test) === "&&" ? operandsOf(test).flatMap(conjuncts) : [test];
}

export function allOf(tests: Term[]): Term | undefined {
  return tests.length === 0 ? undefined : tests.reduce((left, right) => ["&&", left, right]);
}

/** Splits a list of formulas at the commas that no bracket encloses. */
export function splitList(text: string): string[] {
  const items = [""];
  let depth = 0;
  for (const char of text.trim().replace(/^[{[](.*)[}\]]$/s, "$1")) {
    depth += Number("([{".includes(char)) - Number(")]}".includes(char));
    if (depth === 0 && ",;".includes(char)) items.push("");
    else items[items.length - 1] += char;
  }
  return items.filter((item) => item.trim() !== "");
}
