// A game whose amounts are formulas in some names, such as `1..k, c` or `all-but:a,a+b`.

import { InputError, tooBig } from "../../base/errors.js";
import { type Formula, quotedFormula } from "../../formula/formula.js";
import {
  type Loops,
  parseLoops,
  parseSource,
  scopeBefore,
  spellLoops,
  spellSource,
} from "../../formula/loops.js";
import { Parser, type Scope } from "../../formula/parser.js";
import { type RowLister, rowsOf } from "../../formula/rows.js";
import { spellTerm, type Term } from "../../formula/term.js";
import { Tokens } from "../../formula/tokens.js";
import type { Rules } from "../../game/ruleset.js";
import { rulesOf } from "../../rulesets/parse.js";
import { MOST_SIZE } from "../plan.js";

/** An amount for each row of some loops. */
interface Item extends Loops {
  readonly amount: Term;
}

/** Stands for the name of a range that is written with none. No typed name can be this. */
const EACH = "#";
const MOST_ROWS = 2 ** 20;

function parseItem(tokens: Tokens, scope: Scope): Item {
  const start = tokens.at;
  const isCall = ["range", "divisors"].includes(tokens.peek().text) && tokens.peek(1).text === "(";
  if (!isCall) {
    const amount = new Parser(tokens, scopeBefore(tokens, scope, true)).formula("heap");
    if (tokens.peek().text !== "..") return { amount, ...parseLoops(tokens, scope) };
    tokens.at = start;
  }
  return { amount: EACH, loops: [{ name: EACH, ...parseSource(tokens, scope) }] };
}

function parseItems(text: string, from: number, scope: Scope): Item[] {
  const tokens = new Tokens(text, from);
  const closing = { "{": "}", "[": "]" }[tokens.peek().text] ?? "";
  const items: Item[] = [];
  if (closing) tokens.next();
  while (!tokens.take(closing)) {
    if (tokens.take(",") || tokens.take(";")) continue;
    items.push(parseItem(tokens, scope));
    if (![",", ";", closing].includes(tokens.peek().text))
      throw new Parser(tokens, scope).stray("A comma should come there.");
  }
  if (tokens.peek().kind !== "end") throw tokens.unexpected("The family should end there.");
  if (items.length === 0 || items.length > MOST_SIZE)
    throw new InputError(`A family has 1 to ${MOST_SIZE} moves, such as a,b,a+b.`);
  for (const { set } of items.flatMap(({ loops }) => loops))
    if (set) throw new InputError(`A family's sets are finite, and the ${set} are not.`);
  return items;
}

function spellItem(item: Item): string {
  const { amount, loops } = item;
  return amount === EACH ? spellSource(loops[0]) : spellTerm(amount) + spellLoops(item);
}

export const spellParameters = (names: readonly string[], values: ArrayLike<number>): string =>
  names.map((name, index) => `${name}=${values[index]}`).join(", ");

export class Template {
  /** The ruleset that it names, with its colon. A plain set has none. */
  readonly word: string;
  /** How many amounts a game has at most. */
  readonly size: number;

  readonly #names: readonly string[];
  readonly #items: Item[];
  readonly #parts: { readonly amount: Formula; readonly rows: RowLister | undefined }[];

  constructor(text: string, scope: Scope) {
    const [start = "", word] = /^\s*([a-z][a-z_ -]*?)\s*:/i.exec(text) ?? [];
    if (/^\s*rule\b[^:]*:|^\s*k?\([^()]*,/i.test(text))
      throw new InputError(
        "A family's games are sets of amounts, such as a,b,a+b or all-but:a,b, and not rules or vectors. List such games one by one.",
      );
    this.word = word === undefined ? "" : `${word}:`;
    this.#names = scope.names;
    this.#items = parseItems(text, start.length, scope);
    this.#parts = this.#items.map((item) => {
      const names = [...scope.names, ...item.loops.map(({ name }) => name)];
      const isOne = item.loops.length === 0 && item.test === undefined;
      return {
        amount: quotedFormula(item.amount, { names }),
        rows: isOne ? undefined : rowsOf(item, scope.names),
      };
    });
    this.size = this.#parts.some(({ rows }) => rows) ? MOST_SIZE : this.#items.length;
  }

  spell(): string {
    return this.word + this.#items.map(spellItem).join();
  }

  /** The first and the last amount of each item, if each is one amount or a plain range. */
  ranges(): [Term, Term][] | undefined {
    const ranges: [Term, Term][] = [];
    for (const { amount, loops, test } of this.#items) {
      const isRange = amount === EACH && loops[0].source === "range";
      if (test !== undefined || (loops.length > 0 && !isRange)) return undefined;
      ranges.push(isRange ? [loops[0].terms[0], loops[0].terms[1]] : [amount, amount]);
    }
    return ranges;
  }

  /** Ascending, and without repeats. */
  amountsAt(parameters: readonly number[]): number[] {
    const amounts: number[] = [];
    for (const { amount, rows } of this.#parts) {
      if (!rows) amounts.push(amount(parameters));
      else for (const row of rows([...parameters], 0, MOST_ROWS)) amounts.push(amount(row));
    }
    amounts.sort((a, b) => a - b);
    const distinct = amounts.filter((amount, index) => amount !== amounts[index - 1]);
    if (distinct[0] >= 1 && distinct.length <= MOST_SIZE) return distinct;
    const where = `with ${spellParameters(this.#names, parameters)} the family has`;
    if (distinct.length > MOST_SIZE)
      throw tooBig(`A set has at most ${MOST_SIZE} moves, but ${where} ${distinct.length}.`);
    throw new InputError(`A move is at least 1, but ${where} ${distinct[0] ?? "none"}.`);
  }

  /** `variant` is a prefix, such as `sink:`. */
  rulesWith(amounts: readonly number[], variant: string): Rules {
    return rulesOf(`${variant}${this.word}${amounts}`);
  }
}
