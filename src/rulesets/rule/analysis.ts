// What is known of a clause before any heap: its terms in whole numbers, their bounds, and where its last loop may stop.

import { Bounder } from "../../language/bounds.js";
import type { Loop, Loops } from "../../language/loops.js";
import { boundsOfSource, wholeTermsOf } from "../../language/sources.js";
import { wholeTerm } from "../../language/whole.js";
import type { Clause } from "./clause.js";

function wholeLoops({ loops, test }: Loops): Loops {
  return {
    loops: loops.map((loop) => ({ ...loop, terms: wholeTermsOf(loop) })),
    test: test === undefined ? undefined : wholeTerm(test, "truth"),
  };
}

/** The same moves with no fraction, wherever that has a value. */
export function wholeClause(clause: Clause): Clause {
  return {
    ...wholeLoops(clause),
    parts: clause.parts.map((part) => wholeTerm(part, "whole")),
    spread: clause.spread && wholeLoops(clause.spread),
  };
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
