// What is known of a clause before any heap: its terms in whole numbers, their bounds, and where its last loop may stop.

import { Bounder } from "../../formula/bounds.js";
import type { Loop, Loops } from "../../formula/loops.js";
import { isWhole, lastStepRounded } from "../../formula/rounding.js";
import { boundsOfSource, wholeTermsOf } from "../../formula/sources.js";
import { mapOperands, operandsOf, operatorOf, type Term } from "../../formula/term.js";
import { wholeTerm } from "../../formula/whole.js";
import type { Clause } from "./clause.js";

/**
 * A whole term's power has no value if its exponent is negative, while a formula's is a fraction.
 * So that bounds hold of the formula too, such a power is spelt with two that have values.
 */
function withoutInverses(term: Term, bounder: Bounder): Term {
  const inner = mapOperands(term, (operand) => withoutInverses(operand, bounder));
  if (!["^", "**"].includes(operatorOf(inner))) return inner;
  const [base, exponent] = operandsOf(inner);
  const { low, high } = bounder.of(wholeTerm(base, "floor"));
  const isUnit = isWhole(base) && low === high && Math.abs(low) === 1;
  if (isUnit || bounder.of(wholeTerm(exponent, "floor")).low >= 0) return inner;
  const inverse: Term = ["/", 1, ["^", base, ["max", ["-", 0, exponent], 0]]];
  return ["*", ["^", base, ["max", exponent, 0]], inverse];
}

/** They come with the bounds that hold inside them. */
function wholeLoops({ loops, test }: Loops, outer: Bounder): [Loops, Bounder] {
  let bounder = outer;
  const whole = loops.map((loop) => {
    const terms = loop.terms.map((term) => withoutInverses(lastOf(loop, term), bounder));
    const wholeLoop = { ...loop, terms: wholeTermsOf({ ...loop, terms }) };
    bounder = insideLoops(bounder, [wholeLoop]);
    return wholeLoop;
  });
  const wholeTest = test === undefined ? test : wholeTerm(withoutInverses(test, bounder), "truth");
  return [{ loops: whole, test: wholeTest }, bounder];
}

const lastOf = ({ source }: Loop, term: Term): Term =>
  source === "range" ? term : lastStepRounded(term);

/** The same moves with no fraction, wherever that has a value. `names` are those of a position. */
export function wholeClause(clause: Clause, names: readonly string[]): Clause {
  // A lone heap of 0 has no move.
  const [loops, bounder] = wholeLoops(clause, bounderOf(names, [], Number(names.length === 1)));
  const [spread, inner = bounder] = clause.spread ? wholeLoops(clause.spread, bounder) : [];
  const parts = clause.parts.map((part) =>
    wholeTerm(withoutInverses(lastStepRounded(part), inner), "whole"),
  );
  return { ...loops, parts, spread };
}

/** With the names of a position, each from `least` to its `most`. */
export function bounderOf(
  names: readonly string[],
  most: readonly number[] = [],
  least = 0,
): Bounder {
  const boundsAt = (axis: number) => ({ low: least, high: most[axis] ?? Infinity });
  return new Bounder(new Map(names.map((name, axis) => [name, boundsAt(axis)])));
}

/** With the names of some whole loops too. */
export function insideLoops(bounder: Bounder, loops: readonly Loop[]): Bounder {
  return loops.reduce(
    (outer, loop) => outer.and(loop.name, boundsOfSource(loop, [...loop.terms], outer)),
    bounder,
  );
}

/**
 * The index of a part that only falls as the last loop's name rises from 1, or -1. Once that part is
 * below 0, the loop has no more moves. So `n - 2^k for k in 0..n` never meets a great power.
 */
export function fallingPart(names: readonly string[], whole: Clause): number {
  const loop = whole.loops.at(-1);
  if (whole.spread || (loop?.source !== "range" && loop?.source !== "set")) return -1;
  const outer = insideLoops(bounderOf(names), whole.loops.slice(0, -1));
  const bounder = outer.and(loop.name, { low: 1, high: Infinity });
  return whole.parts.findIndex((part) => bounder.trendOf(part, loop.name) === -1);
}
