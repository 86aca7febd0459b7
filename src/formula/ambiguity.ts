// Formulas that have two meanings by their form alone.

import { InputError } from "../base/errors.js";
import {
  hasPart,
  isComparison,
  isDecimal,
  isTruth,
  operandsOf,
  operatorOf,
  spellTerm,
  type Term,
} from "./term.js";

/** What is made of a term's value: only its truth, a heap or a move, or any other amount. */
export type Use = "test" | "heap" | "amount";

export interface NameKinds {
  /** Those of the names that are true or false. */
  readonly truths?: readonly string[];
  /** Those that are the heaps of a position. */
  readonly heaps?: readonly string[];
}

interface Ambiguity {
  readonly cause: string;
  /** What the operators say, taken at their word, in a spelling that leaves no doubt. */
  readonly literal: Term;
  /** Each meaning, and how to spell it. */
  readonly meanings: Readonly<Record<string, Term>>;
}

/** Takes an ambiguous term, and gives what stands in its place. */
export type Settler = (term: Term, ambiguity: Ambiguity) => Term;

const isLogic = (term: Term): boolean => ["&&", "||"].includes(operatorOf(term));
const isName = (term: Term): boolean => typeof term === "string" && !isDecimal(term);
const isNumber = (term: Term): boolean => typeof term === "number" || isDecimal(term);
const isTest = (term: Term, { truths = [] }: NameKinds): boolean =>
  isTruth(term) || truths.includes(term as string);
/** Programmers write `n%2` and `n&1` for tests. */
const mayBeTest = (term: Term, names: NameKinds): boolean =>
  isTest(term, names) || ["%", "&"].includes(operatorOf(term));

export const asTest = (term: Term): Term => (mayBeTest(term, {}) ? term : ["!=", term, 0]);

/** Whether `base^exponent` could be an exclusive or, as it is in C and Python. */
export function mayBeXor(base: Term, exponent: Term, names: NameKinds): boolean {
  const isHeap = (part: Term): boolean => (names.heaps ?? []).includes(part as string);
  if (isTest(base, names) && isTest(exponent, names)) return true;
  return (hasPart(base, isHeap) && hasPart(exponent, isName)) || (isName(base) && isHeap(exponent));
}

function inPower(term: Term, names: NameKinds): Ambiguity | undefined {
  const [a, b] = operandsOf(term);
  if (operatorOf(term) !== "^" || !mayBeXor(a, b, names)) return undefined;
  const literal: Term = ["**", a, b];
  return {
    cause: "^ is a power on paper, and exclusive or in most programs",
    literal,
    meanings: { "a power": literal, "exclusive or": ["xor", a, b] },
  };
}

function inPrime(term: Term, use: Use): Ambiguity | undefined {
  const [a, b] = operandsOf(term);
  const isOfTruth = ["==", "!="].includes(operatorOf(term)) && (b === 0 || b === 1);
  const call = isOfTruth ? a : term;
  if (operatorOf(call) !== "prime" || !(isOfTruth || use === "test")) return undefined;
  const literal: Term = [operatorOf(term) === "==" ? "<" : ">", call, 0];
  return {
    cause: "prime(k) is the kth prime, and here it stands as a test",
    literal,
    meanings: { "a test for primes": ["isprime", ...operandsOf(call)], "the kth prime": literal },
  };
}

/** The last comparison of a run of tests. */
function lastComparison(term: Term): Term | undefined {
  if (isComparison(operatorOf(term))) return term;
  return isLogic(term) ? lastComparison(operandsOf(term)[1]) : undefined;
}

function inLogic(term: Term, use: Use, names: NameKinds): Ambiguity | undefined {
  if (!isLogic(term)) return undefined;
  const operator = operatorOf(term);
  const [a, b] = operandsOf(term);
  const neighbour = lastComparison(a);
  const isOfAmounts = use !== "test" && !isTest(a, names) && !isTest(b, names);
  const isLeftBare = isOfAmounts || isNumber(a);
  const isRightBare = isOfAmounts || isNumber(b) || (neighbour && !mayBeTest(b, names));
  if (!isLeftBare && !isRightBare) return undefined;
  const literal: Term = [operator, isLeftBare ? ["!=", a, 0] : a, isRightBare ? ["!=", b, 0] : b];
  const [subject, member] = operandsOf(neighbour ?? 0);
  const compared: Term =
    neighbour === a && operatorOf(a) === "==" && operator === "||"
      ? `${spellTerm(subject)} in [${spellTerm(member)},${spellTerm(b)}]`
      : [operator, a, [operatorOf(neighbour ?? 0), subject, b]];
  const other: Ambiguity["meanings"] = neighbour
    ? { "two comparisons": compared }
    : { "a choice of values": `x in [${spellTerm(a)},${spellTerm(b)}]` };
  return {
    cause: `a number beside ${operator === "||" ? '"or"' : '"and"'} stands as a test`,
    literal,
    meanings: { ...other, "a test that it is not 0": literal },
  };
}

function inHeap(term: Term, use: Use): Ambiguity | undefined {
  if (use !== "heap" || operatorOf(term) === "?" || !isTruth(term)) return undefined;
  const texts = operandsOf(term).map((operand) => spellTerm(operand));
  const literal: Term = ["?", term, 1, 0];
  const others: Record<string, Ambiguity["meanings"]> = {
    "||": { "a choice of moves": texts.join("; ") },
    "&&": { "a move that leaves both heaps": `heaps(${texts})` },
  };
  const other = others[operatorOf(term)] ?? { "a condition": `... if ${spellTerm(term)}` };
  return {
    cause: "a test stands where a heap or a move should",
    literal,
    meanings: { ...other, "1 or 0": literal },
  };
}

/** The error for some text that has these meanings, each with its spelling. */
export function ambiguous(
  text: string,
  cause: string,
  meanings: Ambiguity["meanings"],
): InputError {
  const cures = Object.entries(meanings).map(
    ([meaning, spelling]) => `For ${meaning}, write "${spellTerm(spelling)}".`,
  );
  return new InputError(`"${text}" has two meanings: ${cause}. ${cures.join(" ")}`);
}

export const refuse: Settler = (term, { cause, meanings }) => {
  throw ambiguous(spellTerm(term), cause, meanings);
};

function useOfOperand(term: Term, index: number, use: Use): Use {
  if (operatorOf(term) === "?") return index === 0 ? "test" : use;
  return isLogic(term) ? "test" : "amount";
}

/** The term, with each ambiguous part settled. */
export function settled(term: Term, use: Use, names: NameKinds, settle: Settler): Term {
  if (typeof term !== "object") return term;
  const asHeap = inHeap(term, use);
  if (asHeap) return settled(settle(term, asHeap), use, names, settle);
  const inner: [string, ...Term[]] = [term[0]];
  for (const [index, operand] of operandsOf(term).entries())
    inner.push(settled(operand, useOfOperand(term, index, use), names, settle));
  const ambiguity = inPower(inner, names) ?? inPrime(inner, use) ?? inLogic(inner, use, names);
  return ambiguity ? settle(inner, ambiguity) : inner;
}
