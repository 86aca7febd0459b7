// Any game on one heap, or on a tuple of two or three, as clauses that say what a move may leave.

import type { TextOptions } from "../../formula/textOptions.js";
import { Tokens } from "../../formula/tokens.js";
import { distinctMoves, ONE_HEAP, PLAIN } from "../../game/heaps/positions.js";
import type { Ruleset } from "../../game/ruleset.js";
import { onTuples } from "../../game/tuples.js";
import { parseCount } from "../../text/numbers.js";
import { unquote } from "../../text/typed.js";
import { asSubtraction } from "./asSubtraction.js";
import { type Clauses, describeClauses, parseClauses, spellClauses } from "./clause.js";
import { recurrenceOf } from "./recurrence.js";
import { movesOfRule } from "./walk.js";

export interface Rule extends Clauses {
  readonly ruleset: "rule" | "tuple-rule";
}

const heapOf = (heap: bigint): number => parseCount(heap, "A heap of a rule", 0, 2 ** 53 - 1);

function spell(rules: Rule): string {
  const { names } = rules;
  return `rule${names.join() === "n" ? "" : `(${names})`}:${spellClauses(rules)}`;
}

/** The names in `(a,b)`, which runs from `from` to `to`. */
function parseNames(text: string, from: number, to: number): string[] {
  const tokens = new Tokens(text, from, to);
  const names: string[] = [];
  tokens.expect("(");
  do {
    const { kind, text: name } = tokens.peek();
    if (kind !== "name" || !/^\w+$/.test(name) || names.includes(name) || names.length === 3)
      throw tokens.unexpected("A rule's position has one, two or three names, as in rule(a,b):.");
    names.push(tokens.next().text);
  } while (tokens.take(","));
  tokens.expect(")");
  return names;
}

function parse(text: string, { dialect }: TextOptions): Rule | undefined {
  const [head, bracket] = /^rule\s*(\([^:]*\))?\s*:/i.exec(text) ?? [];
  if (head === undefined) return undefined;
  const names = bracket ? parseNames(text, head.indexOf("("), head.lastIndexOf(")") + 1) : ["n"];
  const body = unquote(text.slice(head.length));
  const from = text.indexOf(body, head.length);
  const tokens = new Tokens(text, from, from + body.length);
  const clauses = parseClauses(tokens, { names, heaps: names, dialect });
  return { ruleset: names.length > 1 ? "tuple-rule" : "rule", names, clauses };
}

export const rule: Ruleset<Rule, bigint> = {
  ...ONE_HEAP,
  name: "rule",
  words: ["rule:"],
  help: [['"rule:n-k for k in 1..n/2"', "any game on one heap n, by the heaps that a move leaves"]],
  samples: [
    "rule:n-k for k in 1..n/2@23",
    "rule:n-d for d in divisors(n)@23",
    "rule:n-1; n-4 if n%2==0@23",
    "rule:n-k*k for k in 1..n@23",
    "rule:n-1; [k,n-k] for k in 1..n-1 if isprime(k)@9",
  ],
  parse,
  spell,
  describe: describeClauses,
  traits({ clauses }) {
    const counts = clauses.map(({ parts, spread }) => (spread ? Infinity : parts.length));
    return { ...PLAIN, mostParts: Math.max(...counts) };
  },
  moves: (rules, heap) => distinctMoves(movesOfRule(rules, [heapOf(heap)])),
  plain: asSubtraction,
  recurrence: recurrenceOf,
};

export const tupleRule: Ruleset<Rule, bigint[]> = {
  ...onTuples(({ names }: Rule) => names.length),
  name: "tuple-rule",
  words: [],
  help: [['"rule(a,b): (a-k,b) for k in 1..b"', "any game on two or three heaps"]],
  samples: [
    "rule(a,b): (a-k,b) for k in 1..a; (a-k,b-k) for k in 1..min(a,b)@(4,6)",
    "rule(a,b): (a-k,b+1) for k in 2..a; (a+1,b-k) for k in 2..b@(4,3)",
  ],
  // The ruleset for one heap reads both.
  parse: () => undefined,
  spell,
  describe: describeClauses,
  *moves(rules, at) {
    const seen = new Set<string>();
    for (const left of movesOfRule(rules, at.map(heapOf))) {
      if (!seen.has(left.join())) yield { to: left.map(BigInt) };
      seen.add(left.join());
    }
  },
};
