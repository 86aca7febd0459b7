// Finds the subtraction game that a rule is, if it is one, so that it gets those kernels and proofs.

import { unlessRefused } from "../../base/errors.js";
import { Bounder } from "../../formula/bounds.js";
import { formulaOf } from "../../formula/formula.js";
import { rowsOf } from "../../formula/rows.js";
import { sequenceName } from "../../formula/sequences.js";
import {
  conjuncts,
  hasPart,
  isSameTerm,
  mentions,
  operatorOf,
  slopeOf,
  spellTerm,
  substitute,
  type Term,
} from "../../formula/term.js";
import { collectMoves, MOST_MOVES, spellMoves } from "../../text/moves.js";
import { type Subtraction, subtractionOf } from "../subtraction/rules.js";
import { wholeClause } from "./analysis.js";
import type { Clause, Clauses } from "./clause.js";

/** What a clause takes, if that does not depend on the heap. */
function amountOf({ parts, spread }: Clause, heap: string): Term | undefined {
  const [part] = parts;
  if (spread || parts.length > 1 || slopeOf(part, heap) !== 1) return undefined;
  const isTake = typeof part === "object" && part[0] === "-" && part[1] === heap;
  return isTake && !mentions(part[2], heap) ? part[2] : ["-", 0, substitute(part, heap, 0)];
}

function finiteAmounts(clause: Clause, amount: Term, heap: string): number[] | undefined {
  const terms = [clause.test ?? 1, ...clause.loops.flatMap((loop) => loop.terms)];
  const isEndless = clause.loops.some(({ source }) => source === "set");
  if (isEndless || terms.some((term) => mentions(term, heap))) return undefined;
  const formula = formulaOf(amount, { names: clause.loops.map(({ name }) => name) });
  const amounts = Array.from(rowsOf(clause, [])([], 0, MOST_MOVES), formula);
  return amounts.every((each) => each >= 1) ? amounts : undefined;
}

/** Whether a range that ends there gives every amount that the heap allows, given that the amount is k or more. */
function reachesHeap(last: Term, amount: Term, heap: string, name: string): boolean {
  const squares: Term[] = [
    ["*", name, name],
    ["^", name, 2],
  ];
  if (isSameTerm(last, ["isqrt", heap])) return squares.some((each) => isSameTerm(each, amount));
  return last === heap;
}

/** The name of the infinite set that a clause takes from. */
function endlessAmounts(clause: Clause, amount: Term, heap: string): string | undefined {
  const [loop, inner] = clause.loops;
  if (!loop || inner) return undefined;
  const { name, source, terms } = loop;
  const obvious: Term[] = [
    ["<=", amount, heap],
    [">=", heap, amount],
    [">=", clause.parts[0], 0],
  ];
  const tests = conjuncts(clause.test).filter(
    (test) => !obvious.some((each) => isSameTerm(each, test)),
  );
  if (source === "set") return amount === name && tests.length === 0 ? loop.set : undefined;
  const [first, last] = terms;
  if (source !== "range" || typeof first !== "number") return undefined;
  if (!reachesHeap(last, amount, heap, name)) return undefined;
  const isOfPrimes = tests.length === 1 && isSameTerm(tests[0], ["isprime", name]);
  if (isOfPrimes && amount === name && first <= 2) return "primes";
  // With no rounding, what rises at all rises at every step. The tree serves a plain interval better.
  const bounder = new Bounder(new Map([[name, { low: 1, high: Infinity }]]));
  const isRounded = hasPart(amount, (part) => ["//", "isqrt"].includes(operatorOf(part)));
  const isRising = !isRounded && bounder.trendOf(amount, name) === 1;
  if (tests.length > 0 || !isRising || slopeOf(amount, name) === 1) return undefined;
  if (formulaOf(amount, { names: [name] })([first]) < first) return undefined;
  const shifted: Term = first === 1 ? "k" : ["+", "k", ["-", first, 1]];
  return `set:${spellTerm(substitute(amount, name, shifted))}`;
}

function setOf({ names, clauses }: Clauses): Subtraction["moves"] | undefined {
  const [heap] = names;
  const finite: number[][] = [];
  const endless: string[] = [];
  for (const clause of clauses.map((each) => wholeClause(each, names))) {
    const amount = amountOf(clause, heap);
    if (amount === undefined) return undefined;
    const amounts = finiteAmounts(clause, amount, heap) ?? endlessAmounts(clause, amount, heap);
    if (amounts === undefined) return undefined;
    if (typeof amounts === "string") endless.push(amounts);
    else finite.push(amounts);
  }
  const moves = finite.flat();
  if (endless.length === 0) return collectMoves(moves);
  const listed = moves.length > 0 ? [spellMoves(collectMoves(moves))] : [];
  return sequenceName([...listed, ...endless].join(), {});
}

export function asSubtraction(rule: Clauses): Subtraction | undefined {
  const moves = unlessRefused(() => setOf(rule));
  return moves === undefined ? undefined : subtractionOf(moves);
}
