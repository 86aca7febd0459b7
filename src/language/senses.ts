// Other things that a formula's writer may have meant, and the notes that say so where it matters.

import { InputError } from "../errors.js";
import { seededRandom } from "../random.js";
import { formulaOf } from "./formula.js";
import {
  hasDecimal,
  isComparison,
  isTruth,
  mapOperands,
  operandsOf,
  operatorOf,
  type Term,
} from "./term.js";

/** What is read as the manual says, and what may have been meant instead. */
const DOUBTS = {
  exact: ["/, sqrt and log2 round down", "With nothing rounded"],
  product: ["A number before a name multiplies as * does, in its turn", "As one factor"],
  not: ["A ! applies only to what comes straight after it", "Applied to the whole comparison"],
  either: ['A number beside "or" or "and" is a test of its own', "Compared like its neighbour"],
  prime: ["prime(k) is the kth prime, which counts as true", "As a test for primes"],
  xor: ["^ is a power", "As exclusive or"],
} as const;

export type Doubt = keyof typeof DOUBTS;
/** `rounded` is the manual's sense, spelt so as to leave no doubt. `stored` is that of a file's game. */
export type Sense = Doubt | "rounded" | "stored";

/** What a formula gives: a whole number, such as a heap; a test; or any number, such as a range's end. */
export type Role = "whole" | "test" | "number";

const ROUNDED = new Map([
  ["/", "//"],
  ["sqrt", "isqrt"],
]);
const isFloorOrCeil = (term: Term): boolean => ["floor", "ceil"].includes(operatorOf(term));

function rounded(term: Term): Term {
  if (typeof term !== "object" || isFloorOrCeil(term)) return term;
  return [ROUNDED.get(term[0]) ?? term[0], ...operandsOf(mapOperands(term, rounded))];
}

/** With a decimal point in the first part that rounds, if one does. */
function withPoint(term: Term): Term | undefined {
  if (typeof term !== "object" || isFloorOrCeil(term)) return undefined;
  const [operator, a, b] = term;
  if (operator === "/" && typeof b === "number") return ["/", a, `${b}.0`];
  if (["/", "sqrt", "log2"].includes(operator)) {
    const first: Term = typeof a === "number" ? `${a}.0` : ["*", "1.0", a];
    return [operator, first, ...term.slice(2)];
  }
  for (let index = 1; index < term.length; index++) {
    const changed = withPoint(term[index]);
    if (changed) return [operator, ...operandsOf(term).with(index - 1, changed)];
  }
  return undefined;
}

/** Whether a whole term is just the exact one rounded, up or down, at some small values. */
function onlyRounds(term: Term, exact: Term, names: readonly string[]): boolean {
  const whole = formulaOf(term, { names });
  const real = formulaOf(exact, { names, rounding: "none" });
  const below = seededRandom(0);
  for (let trial = 0; trial < 24; trial++) {
    const values = names.map(() => 1 + below(40));
    if (unlessRefused(() => Math.abs(whole(values) - real(values)) >= 1)) return false;
  }
  return true;
}

function unrounded(term: Term, role: Role, names: readonly string[]): Term {
  const exact = withPoint(term);
  if (exact === undefined) return term;
  if (role !== "whole") return exact;
  return onlyRounds(term, exact, names) ? term : ["floor", exact];
}

/** The last comparison of a run of tests. */
function lastComparison(term: Term): Term | undefined {
  if (isComparison(operatorOf(term))) return term;
  return ["&&", "||"].includes(operatorOf(term)) ? lastComparison(operandsOf(term)[1]) : undefined;
}

/** `isTest` says that only the term's truth is used. */
function rewritten(term: Term, doubt: Sense, isTest: boolean, truths: readonly Term[]): Term {
  if (typeof term !== "object") return term;
  const [operator] = term;
  const isLogic = operator === "&&" || operator === "||";
  const isNegation = operator === "==" && term[2] === 0;
  const operands = operandsOf(term).map((operand, index) =>
    rewritten(operand, doubt, isLogic || (index === 0 && (isNegation || operator === "?")), truths),
  );
  const [a, b] = operands;
  if (doubt === "prime" && operator === "prime" && isTest) return ["isprime", a];
  if (doubt === "xor" && operator === "^" && isTruth(a) && isTruth(b)) return ["xor", a, b];
  const isBare = isLogic && (typeof b === "number" || typeof b === "string") && !truths.includes(b);
  const neighbour = doubt === "either" && isBare ? lastComparison(a) : undefined;
  if (neighbour) return [operator, a, [operatorOf(neighbour), operandsOf(neighbour)[0], b]];
  return [operator, ...operands];
}

/** The term in a sense. `product`, `not` and `stored` are the parser's own. */
export function reread(
  term: Term,
  role: Role,
  {
    sense,
    names,
    truths = [],
  }: { sense?: Sense; names: readonly string[]; truths?: readonly string[] },
): Term {
  if (sense === undefined) return term;
  if (sense === "exact") return hasDecimal(term) ? term : unrounded(term, role, names);
  if (sense === "rounded") return hasDecimal(term) ? term : rounded(term);
  return rewritten(term, sense, role === "test", truths);
}

/** A sense that cannot be evaluated is not what was meant. */
export function unlessRefused<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

export interface Rival<Meaning> {
  readonly meaning: Meaning;
  /** The note, given where the two senses first differ. */
  note(place: string): string;
}

/** The other senses of a text that are spelt differently from the manual's. */
export function rivalsOf<Meaning>(
  read: (sense?: Sense) => Meaning,
  spell: (meaning: Meaning) => string,
): Rival<Meaning>[] {
  const own = spell(read());
  return (Object.keys(DOUBTS) as Doubt[]).flatMap((doubt) => {
    const meaning = unlessRefused(() => read(doubt));
    if (meaning === undefined || spell(meaning) === own) return [];
    const [fact, otherwise] = DOUBTS[doubt];
    const note = (place: string): string => {
      const asRead = doubt === "exact" ? spell(read("rounded")) : own;
      return `${fact}, so this is read as "${asRead}". ${otherwise} it would be "${spell(meaning)}", which first differs at ${place}.`;
    };
    return [{ meaning, note }];
  });
}

/** A note for each other sense that `differ` finds to give something else. It names the place. */
export function notesOn<Meaning>(
  read: (sense?: Sense) => Meaning,
  spell: (meaning: Meaning) => string,
  differ: (own: Meaning, other: Meaning) => string | undefined,
): string[] {
  return rivalsOf(read, spell).flatMap(({ meaning, note }) => {
    const place = unlessRefused(() => differ(read(), meaning));
    return place === undefined ? [] : [note(place)];
  });
}

/** For a formula in one name: the notes from its values at 1, 2, ... 64. */
export function notesOnTerm(
  read: (sense?: Sense) => Term,
  name: string,
  spell: (term: Term) => string,
): string[] {
  return notesOn(read, spell, (own, other) => {
    const [first, second] = [own, other].map((term) =>
      formulaOf(term, { names: [name], rounding: "floor" }),
    );
    for (let value = 1; value <= 64; value++) {
      const result = unlessRefused(() => first([value]));
      if (result === undefined) break;
      if (second([value]) < 1) break;
      if (result !== second([value])) return `${name} = ${value}`;
    }
    return undefined;
  });
}
