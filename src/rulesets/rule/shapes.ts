// Rewrites a clause to one with the same moves that is quicker to go through. It looks at what the
// terms do, and never at their text.

import type { Loop } from "../../formula/loops.js";
import { UNSOUND } from "../../formula/ratio.js";
import { MOST_ROWS } from "../../formula/rows.js";
import {
  allOf,
  conjuncts,
  isSameTerm,
  mentions,
  slopeOf,
  substitute,
  type Term,
} from "../../formula/term.js";
import type { Clause } from "./clause.js";

/** A range's ends, as a test that is linear in its name narrows them. */
function narrowed(test: Term, name: string, [first, last]: Term[]): Term[] | undefined {
  if (!mentions(test, name)) return [["?", test, first, ["+", last, 1]], last];
  if (typeof test !== "object" || !/^[<>]=?$/.test(test[0])) return undefined;
  const [operator, a, b] = test;
  const difference: Term = operator.startsWith("<") ? ["-", a, b] : ["-", b, a];
  // The test is that this is 0 or less.
  const excess: Term = operator.endsWith("=") ? difference : ["+", difference, 1];
  const slope = slopeOf(excess, name);
  const atZero = substitute(excess, name, 0);
  if (slope > 0) return [first, ["min", last, ["//", ["-", 0, atZero], slope]]];
  return slope < 0 ? [["max", first, ["-", 0, ["//", atZero, slope]]], last] : undefined;
}

const isAmong = (term: Term, ways: Term[]): boolean => ways.some((way) => isSameTerm(way, term));

function dividesHeap(test: Term, heap: string, name: string): boolean {
  const rest: Term = ["%", heap, name];
  const ways: Term[] = [
    ["==", rest, 0],
    ["==", 0, rest],
    ["<", rest, 1],
    ["==", ["gcd", heap, name], name],
    ["==", ["gcd", name, heap], name],
  ];
  return isAmong(test, ways);
}

/** Each test that narrows a range copies its ends. */
const MOST_NARROWINGS = 4;

/** Moves what it can of a whole clause's test into its last range. `heap` is the name of a lone heap. */
export function simplified(clause: Clause, heap: string | undefined): Clause {
  const { loops } = clause;
  const loop = loops.at(-1);
  if (loop?.source !== "range") return clause;
  const {
    name,
    terms: [first, last],
  } = loop;
  const tests = conjuncts(clause.test);
  const size: Term = ["-", last, first];
  const isFromOne = typeof first === "number" && first > 0;
  if (heap && isFromOne && tests.length > 0 && dividesHeap(tests[0], heap, name)) {
    const divisors: Loop = {
      name,
      source: "divisors",
      terms: [["?", ["<", size, MOST_ROWS], heap, UNSOUND]],
    };
    return {
      ...clause,
      loops: loops.with(-1, divisors),
      test: allOf([[">=", name, first], ["<=", name, last], ...tests.slice(1)]),
    };
  }
  let ends: Term[] = [["?", ["<", size, MOST_ROWS], first, UNSOUND], last];
  // Only tests that come first: a later one must not hide an earlier one's fault.
  for (let step = 0; step < MOST_NARROWINGS && tests.length > 0; step++) {
    const narrower = narrowed(tests[0], name, ends);
    if (!narrower) break;
    ends = narrower;
    tests.shift();
  }
  return {
    ...clause,
    loops: loops.with(-1, { name, source: "range", terms: ends }),
    test: allOf(tests),
  };
}

/** Whether a term is the heap itself, wherever it has a value. */
export function isHeap(term: Term, heap: string): boolean {
  const isGuarded = typeof term === "object" && term[0] === "?" && term[3] === UNSOUND;
  return (isGuarded ? term[2] : term) === heap;
}

export interface Interval {
  /** The least and greatest heap that it leaves. If there is none, the least is greater. */
  readonly ends: Term[];
  /** The heaps between those that it does not leave. */
  readonly holes?: Clause;
}

/** For a clause that leaves every heap between two, or all but those that a divisor of the heap would. */
export function intervalOf(clause: Clause, heap: string): Interval | undefined {
  const { parts, loops, test, spread } = clause;
  const [loop] = loops;
  if (loop?.source !== "range" || spread || parts.length + loops.length > 2) return undefined;
  const {
    name,
    terms: [first, last],
  } = loop;
  const slope = slopeOf(parts[0], name);
  if (Math.abs(slope) !== 1) return undefined;
  const [least, greatest] = (slope > 0 ? [first, last] : [last, first]).map((end) =>
    substitute(parts[0], name, end),
  );
  if (test === undefined) return { ends: [["max", least, 0], greatest] };
  const rest: Term = ["%", heap, name];
  if (
    !isAmong(test, [
      rest,
      ["!=", rest, 0],
      ["!=", 0, rest],
      [">", rest, 0],
      ["==", ["==", rest, 0], 0],
    ])
  )
    return undefined;
  const divisors: Loop = { name, source: "divisors", terms: [heap] };
  return {
    ends: [["?", [">", first, 0], ["max", least, 0], UNSOUND], greatest],
    holes: {
      parts,
      loops: [divisors],
      test: allOf([
        [">=", name, first],
        ["<=", name, last],
      ]),
    },
  };
}
