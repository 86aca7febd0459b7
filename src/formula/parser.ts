// Reads one formula from tokens, by precedence climbing. Nothing is ever run as JavaScript.

import { type InputError, quote } from "../base/errors.js";
import { ambiguous, mayBeXor, type NameKinds, refuse, type Settler, settled } from "./ambiguity.js";
import { FUNCTIONS, LEVELS, recordOf } from "./operators.js";
import {
  isComparison,
  isDecimal,
  isSameTerm,
  levelOf,
  mayBeLogic,
  measureOf,
  operandsOf,
  operatorOf,
  spellTerm,
  type Term,
} from "./term.js";
import { MOST_CHARACTERS, suggestion, type Token, Tokens } from "./tokens.js";

/**
 * What a formula gives: a test; a lone heap or a move; another whole number; the most that
 * something whole may be, such as a cap; or any number.
 */
export type Role = "test" | "heap" | "whole" | "most" | "number";

/** Another way to read formulas than today's, which a migration uses. Nothing is refused as ambiguous. */
export interface Dialect {
  /** Whether `a < b < c` compares the truth of `a < b` with c, as C does. */
  readonly comparesTruths?: boolean;
  /** Gives today's term for one that has been read. */
  rewrite(term: Term, role: Role): Term;
}

export interface Scope extends NameKinds {
  readonly names: readonly string[];
  /** Functions of one number that only this place has. */
  readonly functions?: readonly string[];
  readonly dialect?: Dialect;
}

const takeLiterally: Settler = (_, { literal }) => literal;

/** Whatever walks a term does so by recursion. */
const MOST_DEPTH = 1000;
const MOST_PARTS = 10_000;

const WORDS = new Map([
  ["or", "||"],
  ["and", "&&"],
  ["mod", "%"],
]);
const CLOSING = new Map([
  ["(", ")"],
  ["[", "]"],
  ["{", "}"],
]);
const { or: OR, not: NOT, comparison: COMPARISON, power: POWER } = LEVELS;

/** A whole number, or the one spelling of a number that was typed with a decimal point. */
function numberOf(text: string): Term | undefined {
  const [mantissa, exponent = "0"] = text.replaceAll("_", "").split("e");
  const [whole, fraction] = mantissa.split(".");
  if (fraction === undefined) {
    const number = Number(`${whole}e${exponent}`);
    return Number.isSafeInteger(number) ? number : undefined;
  }
  const point = whole.length + Number(exponent);
  if (point > 40 || fraction.length > 60) return undefined;
  const digits = (whole + fraction).padEnd(point, "0");
  return `${BigInt(digits.slice(0, point))}.${digits.slice(point).replace(/0+$/, "") || 0}`;
}

export class Parser {
  readonly #tokens: Tokens;
  readonly #scope: Scope;
  readonly #bracketed = new Set<Term>();
  #depth = 0;

  constructor(tokens: Tokens, scope: Scope) {
    this.#tokens = tokens;
    this.#scope = scope;
  }

  /** As much as makes one formula. */
  formula(role: Role): Term {
    const first = this.#tokens.peek();
    const term = this.#expression(0);
    if (spellTerm(term).length > MOST_CHARACTERS) throw this.#tooLong(first);
    const { dialect } = this.#scope;
    const use = role === "test" || role === "heap" ? role : "amount";
    if (!dialect) return settled(term, use, this.#scope, refuse);
    return settled(dialect.rewrite(term, role), use, this.#scope, takeLiterally);
  }

  /** The items up to a closing bracket, whose opening one has been passed. */
  list(closing: string, item: () => Term): Term[] {
    const items: Term[] = [];
    while (!this.#tokens.take(closing)) {
      items.push(item());
      if (!this.#tokens.take(",") && this.#tokens.peek().text !== closing)
        throw this.stray(`A comma or ${quote(closing)} should come there.`);
    }
    return items;
  }

  /** The error for a token that cannot follow a formula. */
  stray(cure: string): InputError {
    const { kind, text } = this.#tokens.peek();
    const isOperand = kind === "number" || text === "(" || this.#scope.names.includes(text);
    if (text === "xor") return this.#tokens.unexpected("Write xor(a, b).");
    if (text === "div") return this.#tokens.unexpected("Write a // b.");
    return this.#tokens.unexpected(isOperand ? "For a product, write * before it." : cure);
  }

  #tooLong(token: Token): InputError {
    const cure = `A formula has at most ${MOST_PARTS} parts, nested up to ${MOST_DEPTH} deep.`;
    return this.#tokens.fault(token, "makes the formula too long", cure, "too-big");
  }

  #node(operator: string, ...operands: Term[]): Term {
    const term: Term = [operator, ...operands];
    const { size, depth } = measureOf(term);
    if (size > MOST_PARTS || depth > MOST_DEPTH) throw this.#tooLong(this.#tokens.peek(-1));
    return term;
  }

  /** A power that is plainly one. */
  #power(base: Term, exponent: Term): Term {
    return this.#node(mayBeXor(base, exponent, this.#scope) ? "**" : "^", base, exponent);
  }

  #refuse(...ambiguity: Parameters<typeof ambiguous>): void {
    if (!this.#scope.dialect) throw ambiguous(...ambiguity);
  }

  /** In `n%2k` the product could be the divisor. But `5/2x` is five halves of x. */
  #checkImpliedProduct(left: Term, operator: string, right: Term): void {
    const tokens = this.#tokens;
    if (!tokens.peek().isImplied || !["/", "//", "%", "^", "**"].includes(operator)) return;
    if (operator === "/" && (typeof left === "number" || isDecimal(left))) return;
    const factor = tokens.peek(1).text === "(" ? "(...)" : tokens.peek(1).text;
    const term: Term = [operator, left, right];
    this.#refuse(spellTerm(term) + factor, "a product with no sign may bind tightly or not", {
      "one number": [operator, left, ["*", right, factor]],
      "each in its turn": `(${spellTerm(term)})*${factor}`,
    });
  }

  /** Joins operands by the operators of the `least` level and tighter. */
  #expression(least: number): Term {
    const tokens = this.#tokens;
    if (++this.#depth > 2 * MOST_DEPTH) throw this.#tooLong(tokens.peek());
    let left = this.#operand();
    for (;;) {
      const { text } = tokens.peek();
      const operator = WORDS.get(text) ?? text;
      const isMembership = text === "in" || (text === "not" && tokens.peek(1).text === "in");
      const level = isMembership ? COMPARISON : levelOf(operator);
      if (level < Math.max(least, OR)) break;
      if (isMembership) left = this.#membership(left);
      else if (level === COMPARISON) left = this.#comparisons(left);
      else {
        tokens.next();
        const right = this.#expression(level === POWER ? level : level + 1);
        this.#checkImpliedProduct(left, operator, right);
        left = operator === "**" ? this.#power(left, right) : this.#node(operator, left, right);
      }
    }
    if (least === 0) left = this.#choice(left);
    this.#depth--;
    return left;
  }

  /** `test ? a : b`, or `a if test else b`. An `if` with no `else` is a clause's, and is left. */
  #choice(first: Term): Term {
    const tokens = this.#tokens;
    if (tokens.take("?")) {
      const ifTrue = this.#expression(0);
      tokens.expect(":");
      return this.#node("?", first, ifTrue, this.#expression(0));
    }
    const before = tokens.at;
    if (!tokens.take("if")) return first;
    let depth = 0;
    for (let ahead = 0; depth > 0 || tokens.peek(ahead).text !== "else"; ahead++) {
      const { kind, text } = tokens.peek(ahead);
      depth += Number(CLOSING.has(text)) - Number([...CLOSING.values()].includes(text));
      if (kind === "end" || depth < 0 || (depth === 0 && [";", ",", "for", "if"].includes(text))) {
        tokens.at = before;
        return first;
      }
    }
    const test = this.#expression(OR);
    tokens.expect("else");
    return this.#node("?", test, first, this.#expression(0));
  }

  /** In `k==1 | k==4` and `k>1 & n%2`, bits are taken before comparisons, which is seldom meant. */
  #checkCompared(left: Term, operator: string, right: Term): void {
    const next = this.#tokens.peek().text;
    const isChained = isComparison(next);
    const isBits = ["&", "|"].includes(operatorOf(right));
    const isXor = operatorOf(right) === "^" && isSameTerm(operandsOf(right)[1], left);
    const isRight = (isChained && (isBits || isXor)) || mayBeLogic(right, true);
    const side = isRight ? right : left;
    if (this.#bracketed.has(side) || !(isRight || mayBeLogic(left, false))) return;
    const [a, b] = operandsOf(side).map((operand) => spellTerm(operand));
    const around = (text: string): string =>
      isRight
        ? `${spellTerm(left)}${operator}${text}${isChained ? `${next}...` : ""}`
        : `${text}${operator}${spellTerm(right)}`;
    const symbol = operatorOf(side);
    const word = symbol === "&" ? "and" : "or";
    const ofTests = symbol === "^" ? `xor(${around(`${a}, ${b}`)})` : around(`${a} ${word} ${b}`);
    this.#refuse(around(spellTerm(side)), `${symbol} is taken before a comparison is`, {
      "two tests": ofTests,
      [symbol === "^" ? "a power" : "bits"]: around(`(${spellTerm(side)})`),
    });
  }

  /** `a < b <= c` is `a < b && b <= c`. */
  #comparisons(first: Term): Term {
    const tokens = this.#tokens;
    let left = first;
    let all: Term | undefined;
    while (isComparison(tokens.peek().text)) {
      const operator = tokens.next().text;
      let right = this.#expression(COMPARISON + 1);
      this.#checkCompared(left, operator, right);
      if (this.#scope.dialect?.comparesTruths) {
        if (/^[=!]/.test(operator) && /^[<>]=?$/.test(tokens.peek().text))
          right = this.#node(tokens.next().text, right, this.#expression(COMPARISON + 1));
        all = this.#node(operator, all ?? left, right);
        continue;
      }
      const link = this.#node(operator, left, right);
      all = all === undefined ? link : this.#node("&&", all, link);
      left = right;
    }
    return all ?? first;
  }

  #membership(item: Term): Term {
    const tokens = this.#tokens;
    const isNegated = tokens.take("not");
    tokens.next();
    const closing = CLOSING.get(tokens.peek().text);
    if (!closing) throw tokens.unexpected('In a test, "in" takes a list, such as [1, 3, 4].');
    tokens.next();
    const members = this.list(closing, () => this.#expression(0));
    const tests = members.map((member) => this.#node(isNegated ? "!=" : "==", item, member));
    if (tests.length === 0) return Number(isNegated);
    return tests.reduce((left, right) => this.#node(isNegated ? "&&" : "||", left, right));
  }

  #operand(): Term {
    const tokens = this.#tokens;
    const token = tokens.next();
    const { kind, text } = token;
    let term: Term;
    if (kind === "number") term = this.#number(token);
    else if (text === "(") {
      term = this.#expression(0);
      if (!tokens.take(")")) throw this.stray('A closing ")" should come there.');
      this.#bracketed.add(term);
    } else if (text === "not" && !this.#scope.names.includes(text))
      return this.#node("==", this.#expression(NOT), 0);
    else if (kind === "name") term = this.#named(token);
    else if (["+", "-", "!"].includes(text)) return this.#signed(token);
    else {
      tokens.at--;
      throw tokens.unexpected("A number, a name or a bracket should come there.");
    }
    while (tokens.peek().text === "!") {
      if (tokens.peek(1).text === "!") throw tokens.unexpected("There is no double factorial.");
      tokens.next();
      term = this.#node("fact", term);
    }
    return term;
  }

  #signed(sign: Token): Term {
    const operand = this.#expression(POWER + 1);
    const { text } = this.#tokens.peek();
    const level = text === "in" ? COMPARISON : levelOf(WORDS.get(text) ?? text);
    if (level === POWER) {
      const cure = `Write ${sign.text}(a^2) or (${sign.text}a)^2.`;
      throw this.#tokens.fault(sign, "is a sign before a power, which is ambiguous", cure);
    }
    if (sign.text === "!" && level > NOT) {
      const negated = spellTerm(operand, POWER);
      this.#refuse(`!${negated} ${text} ...`, "! applies only to what comes straight after it", {
        "all of it": `!(${negated} ${text} ...)`,
        "the first part": `(!${negated}) ${text} ...`,
      });
    }
    if (sign.text === "+") return operand;
    return sign.text === "-" ? this.#node("-", 0, operand) : this.#node("==", operand, 0);
  }

  /** In `12s` the product's sign is left out. It binds as `*` does. */
  #number(token: Token): Term {
    const tokens = this.#tokens;
    const number = numberOf(token.text);
    if (number === undefined)
      throw tokens.fault(token, "is too great", "Numbers are below 2^53.", "too-big");
    const { isJoined, kind, text } = tokens.peek();
    if (!isJoined || (kind !== "name" && text !== "(")) return number;
    tokens.imply("*");
    return number;
  }

  #named(token: Token): Term {
    const { names, functions = [] } = this.#scope;
    const isCall = this.#tokens.peek().text === "(";
    const isFunction = FUNCTIONS.has(token.text) || functions.includes(token.text);
    if (isCall && isFunction) return this.#call(token);
    if (!isCall && names.includes(token.text)) return token.text;
    throw this.#unknown(token, isCall, isFunction);
  }

  #unknown(token: Token, isCall: boolean, isFunction: boolean): InputError {
    const { names, functions = [] } = this.#scope;
    const { text } = token;
    const fault = (what: string, cure: string): InputError =>
      this.#tokens.fault(token, what, cure, "unknown-name");
    if (names.includes(text)) return fault("is no function", `For a product, write ${text}*(...).`);
    if (text === "phi") return fault("is Euler's function", "The golden ratio is (1+sqrt(5))/2.");
    if (isFunction) return fault("is a function", `Write ${text}(...).`);
    if (!isCall && text.length > 1 && [...text].every((letter) => names.includes(letter)))
      return fault("is unknown", `For a product, write ${[...text].slice(0, 9).join("*")}.`);
    const known = isCall ? [...FUNCTIONS.keys(), ...functions] : names;
    const listed = isCall
      ? "The manual's page on games lists the functions."
      : `The names here are ${names.slice(0, 12).join(", ") || "none"}.`;
    return fault("is unknown", suggestion(text, known) || listed);
  }

  #call(token: Token): Term {
    const tokens = this.#tokens;
    const name = FUNCTIONS.get(token.text) ?? token.text;
    const operands: Term[] = [];
    tokens.next();
    while (!tokens.take(")")) {
      const isParted = operands.length === 0 || tokens.take(",");
      // A dialect may part them with spaces.
      if (!isParted && (!this.#scope.dialect || tokens.peek().kind === "end"))
        throw this.stray('A comma or ")" should come there.');
      operands.push(this.#expression(0));
    }
    const { arity = 1 } = recordOf(name);
    const wanted = arity === "many" ? operands.length : arity;
    if (operands.length !== Math.max(wanted, 1))
      throw tokens.fault(token, `takes ${wanted === 2 ? "two numbers" : "one number"}`);
    if (name === "pow") return this.#power(operands[0], operands[1]);
    if (arity === 1) return this.#node(name, ...operands);
    return operands.reduce((left, right) => this.#node(name, left, right));
  }
}

/** A text that is one formula. */
export function parseTerm(text: string, scope: Scope, role: Role): Term {
  const tokens = new Tokens(text);
  const parser = new Parser(tokens, scope);
  const skipSeparators = (): void => {
    while (tokens.take(",") || tokens.take(";"));
  };
  skipSeparators();
  const term = parser.formula(role);
  const end = tokens.at;
  skipSeparators();
  if (tokens.peek().kind === "end") return term;
  tokens.at = end;
  const isIf = tokens.peek().text === "if";
  throw parser.stray(isIf ? 'Here an "if" needs its "else".' : "The formula should end there.");
}
