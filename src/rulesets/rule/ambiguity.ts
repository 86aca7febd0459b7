// Clauses that have two meanings by their form alone.

import { unlessRefused } from "../../base/errors.js";
import { formulaOf } from "../../formula/formula.js";
import { isFloorOrCeil } from "../../formula/rounding.js";
import {
  isSameTerm,
  mapOperands,
  operandsOf,
  operatorOf,
  slopeOf,
  type Term,
} from "../../formula/term.js";
import { ratioOf } from "../../formula/whole.js";
import { bounderOf, insideLoops, wholeClause } from "./analysis.js";
import type { Clause } from "./clause.js";

function unrounded(term: Term): Term {
  const inner = mapOperands(term, unrounded);
  if (isFloorOrCeil(inner)) return operandsOf(inner)[0];
  return operatorOf(inner) === "//" ? ["/", ...operandsOf(inner)] : inner;
}

/** Whether the parts add up to the heap, or to a fixed amount less. */
function sharesOut(parts: readonly Term[], heap: string): boolean {
  const total = parts.map(unrounded).reduce((sum, part) => ["+", sum, part]);
  const [above = 0, below, irrational] = ratioOf(total) ?? [];
  if (irrational || slopeOf(above, heap) !== below) return false;
  return unlessRefused(() => formulaOf(above, { names: [heap] })([0]) < below) ?? false;
}

/** Whether `[a, b]` could be a choice of moves, and not one move that leaves both. */
export function mayBeChoice({ parts, loops }: Clause, heap: string): boolean {
  if (loops.length > 0 || parts.every((part) => isSameTerm(part, parts[0]))) return false;
  return !sharesOut(parts, heap);
}

/** Whether what it leaves is always below 0, as in `-1`, which was surely meant to take 1. */
export function neverMoves(clause: Clause, names: readonly string[]): boolean {
  const whole = wholeClause(clause, names);
  const bounder = insideLoops(bounderOf(names), whole.loops);
  return !whole.spread && whole.parts.some((part) => bounder.of(part).high < 0);
}
