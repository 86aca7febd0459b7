// `for NAME in SOURCE ... if TEST`: how it is read and spelt. Rules and families both have it.

import { quote } from "../base/errors.js";
import { parseCount } from "../text/numbers.js";
import { ambiguous, asTest } from "./ambiguity.js";
import { Parser, type Scope } from "./parser.js";
import { isWhole } from "./rounding.js";
import { SEQUENCE_NAMES } from "./sequences.js";
import { allOf, spellTerm, type Term } from "./term.js";
import { suggestion, type Tokens } from "./tokens.js";

export interface Source {
  /** A `range` has both its ends. `steps` is Python's `range(a, b, step)`. */
  readonly source: "range" | "steps" | "list" | "divisors" | "digits" | "set";
  readonly terms: readonly Term[];
  /** The name of an infinite set. */
  readonly set?: string;
}

export interface Loop extends Source {
  readonly name: string;
}

export interface Loops {
  readonly loops: readonly Loop[];
  readonly test?: Term;
}

const MOST_LOOPS = 6;
const TAKEN = ["in", "and", "or", "for", "if", "true", "false", "null", "this"];
const SOURCES = "a..b, range(a, b), a list like [2, 3, 6], divisors(x), digits(x) or a named set";

/** The term less 1, as a range's last value. */
function before(end: Term): Term {
  if (!isWhole(end)) return ["-", ["ceil", end], 1];
  if (typeof end === "number" && end > 0) return end - 1;
  return typeof end === "object" && end[0] === "+" && end[2] === 1 ? end[1] : ["-", end, 1];
}

/** Python's range with a step. It stops short of its end, and starts at a whole number. */
function stepsOf(first: Term, end: Term, step: Term, { dialect }: Scope): Source {
  if (!isWhole(first) && !dialect)
    throw ambiguous(spellTerm(first), "steps start at a whole number, and this may not be one", {
      "the one below": ["floor", first],
      "the one above": ["ceil", first],
    });
  const start: Term = isWhole(first) ? first : ["floor", first];
  const stop: Term = isWhole(end) ? end : ["?", [">", step, 0], ["ceil", end], ["floor", end]];
  return { source: "steps", terms: [start, stop, step] };
}

function parseCall(tokens: Tokens, scope: Scope): Source {
  const parser = new Parser(tokens, scope);
  const token = tokens.next();
  tokens.next();
  const isRange = token.text === "range";
  const terms = parser.list(")", () => parser.formula(isRange ? "number" : "whole"));
  if (terms.length === 0 || terms.length > (isRange ? 3 : 1))
    throw tokens.fault(token, `takes ${isRange ? "one to three numbers" : "one number"}`);
  if (!isRange) return { source: token.text as Source["source"], terms };
  const [first, end, step = 1] = terms.length === 1 ? [0, ...terms] : terms;
  if (step !== 1) return stepsOf(first, end, step, scope);
  return { source: "range", terms: [first, before(end)] };
}

function parseSet(tokens: Tokens): Source {
  const { text } = tokens.next();
  if (text !== "powers") return { source: "set", terms: [], set: text };
  const isCall = tokens.take("(");
  if (!isCall) tokens.expect(":");
  const base = parseCount(tokens.next().text, "The base of powers", 2);
  if (isCall) tokens.expect(")");
  return { source: "set", terms: [], set: `powers:${base}` };
}

/** What a name runs over. With `mayBeOne`, a lone formula is its one value. */
export function parseSource(tokens: Tokens, scope: Scope, mayBeOne = false): Source {
  const parser = new Parser(tokens, scope);
  const token = tokens.peek();
  const { text } = token;
  const isCall = tokens.peek(1).text === "(";
  if (isCall && ["range", "divisors", "digits"].includes(text)) return parseCall(tokens, scope);
  const sets = SEQUENCE_NAMES.map((name) => name.split(":")[0]);
  const isFree = token.kind === "name" && !scope.names.includes(text);
  if (isFree && sets.includes(text) && (!isCall || text === "powers")) return parseSet(tokens);
  const near = isFree && suggestion(text, isCall ? ["range", "divisors", "digits"] : sets);
  if (near) throw tokens.fault(token, "is unknown", near, "unknown-name");
  const closing = { "[": "]", "{": "}" }[text] ?? (isTuple(tokens) ? ")" : undefined);
  if (closing) tokens.next();
  const isRange = closing === undefined || ahead(tokens).includes("..");
  if (closing && !isRange)
    return { source: "list", terms: parser.list(closing, () => parser.formula("whole")) };
  const first = parser.formula("number");
  if (mayBeOne && !closing && tokens.peek().kind === "end")
    return isWhole(first)
      ? { source: "range", terms: [first, first] }
      : { source: "list", terms: [first] };
  if (!tokens.take("..")) throw parser.stray(`A name runs over ${SOURCES}.`);
  const terms = [first, parser.formula("most")];
  if (closing) tokens.expect(closing);
  return { source: "range", terms };
}

/** The tokens from here that no further bracket encloses, up to the end of the enclosing one or a `;`. */
export function ahead(tokens: Tokens, skipped = 0, endsAtComma = false): string[] {
  const texts: string[] = [];
  let depth = 0;
  for (let index = skipped; tokens.peek(index).kind !== "end"; index++) {
    const { text } = tokens.peek(index);
    if ([")", "]", "}"].includes(text)) depth--;
    if (depth < 0 || (depth === 0 && (text === ";" || (endsAtComma && text === ",")))) break;
    if (depth === 0) texts.push(text);
    if (["(", "[", "{"].includes(text)) depth++;
  }
  return texts;
}

/** Whether round brackets open here that hold a list or a range. */
export function isTuple(tokens: Tokens): boolean {
  const inside = tokens.peek().text === "(" ? ahead(tokens, 1) : [];
  return inside.includes(",") || inside.includes("..");
}

/** The scope of what stands before the loops, which may use their names. */
export function scopeBefore(tokens: Tokens, scope: Scope, endsAtComma = false): Scope {
  const texts = ahead(tokens, 0, endsAtComma);
  const bound = texts.filter((_, index) => texts[index - 1] === "for");
  return { ...scope, names: [...scope.names, ...bound] };
}

/** Any number of loops, and then any number of tests. */
export function parseLoops(tokens: Tokens, scope: Scope): Loops {
  const names = [...scope.names];
  const loops: Loop[] = [];
  while (tokens.take("for")) {
    const token = tokens.peek();
    if (token.kind !== "name" || tokens.peek(1).text !== "in")
      throw tokens.unexpected(`After "for" comes a name, "in", and ${SOURCES}.`);
    if (names.includes(token.text) || TAKEN.includes(token.text))
      throw tokens.fault(token, "is a name that is taken");
    if (loops.length === MOST_LOOPS)
      throw tokens.fault(token, "is a name too many", `The most is ${MOST_LOOPS}.`, "too-big");
    tokens.at += 2;
    loops.push({ name: token.text, ...parseSource(tokens, { ...scope, names: [...names] }) });
    names.push(token.text);
  }
  const tests: Term[] = [];
  const parser = new Parser(tokens, { ...scope, names });
  while (tests.length < MOST_LOOPS && tokens.take("if")) tests.push(parser.formula("test"));
  if (tokens.peek().text === "for")
    throw tokens.unexpected(`Every "for" comes before the ${quote("if")}.`);
  // Two tests are spelt with "and" between, where a bare number would not read back.
  const test = allOf(tests.map((each) => (tests.length > 1 ? asTest(each) : each)));
  return test === undefined ? { loops } : { loops, test };
}

export function spellSource({ source, terms, set }: Source): string {
  const texts = terms.map((term) => spellTerm(term));
  if (source === "range") return texts.join("..");
  if (source === "list") return `[${texts}]`;
  return set ?? `${source === "steps" ? "range" : source}(${texts})`;
}

/** With a space before each part. */
export function spellLoops({ loops, test }: Loops): string {
  const text = loops.map((loop) => ` for ${loop.name} in ${spellSource(loop)}`).join("");
  return test === undefined ? text : `${text} if ${spellTerm(test)}`;
}
