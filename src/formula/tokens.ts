// The words of a formula, each with its place in the text as it was typed.

import { closest, distance } from "fastest-levenshtein";
import { type ErrorCode, InputError, printable, quote } from "../base/errors.js";
import { plainText, TYPED_UNIT } from "../text/typed.js";

export interface Token {
  readonly kind: "number" | "name" | "symbol" | "end";
  readonly text: string;
  /** Whether no space comes before it. */
  readonly isJoined: boolean;
  /** Whether it is a sign that was left out, as in `12s`. */
  readonly isImplied?: boolean;
  /** Where it starts and ends in the typed text. */
  readonly from: number;
  readonly to: number;
}

export const MOST_CHARACTERS = 100_000;
const SHOWN_AROUND = 40;

const TOKEN =
  /(\.{2,3}|\*\*|\/\/|<<|>>|<=|>=|!==?|=+|&&|\|\|)|(\d+(?:_\d+)*(?:\.(?!\.)\d*)?(?:e\d+)?|\.\d+(?:e\d+)?)|([\p{L}_][\p{L}\d_]*)|\S/gu;

const SAME_AS = new Map([
  ["−", "-"],
  ["–", "-"],
  ["×", "*"],
  ["·", "*"],
  ["⋅", "*"],
  ["÷", "/"],
  ["≤", "<="],
  ["≥", ">="],
  ["≠", "!="],
  ["!==", "!="],
  ["...", ".."],
  ["∈", "in"],
]);

/** The plain text, and where in the typed one each of its characters comes from. */
function flatten(typed: string, from: number, to: number): { plain: string; places: number[] } {
  let plain = "";
  const places: number[] = [];
  for (const { 0: unit, index } of typed.slice(from, to).matchAll(TYPED_UNIT)) {
    plain += plainText(unit).toLowerCase();
    while (places.length < plain.length) places.push(from + index);
  }
  places.push(to);
  return { plain, places };
}

function tokensOf(typed: string, from: number, to: number): Token[] {
  const { plain, places } = flatten(typed, from, to);
  const tokens: Token[] = [];
  let end = -1;
  for (const { 0: word, 2: number, 3: name, index } of plain.matchAll(TOKEN)) {
    const text = SAME_AS.get(word) ?? (word.startsWith("=") ? "==" : word);
    const kind = number ? "number" : name ? "name" : "symbol";
    const isJoined = index === end;
    end = index + word.length;
    const start = places[index];
    tokens.push({ kind, text, isJoined, from: start, to: Math.max(places[end], start + 1) });
  }
  tokens.push({ kind: "end", text: "", isJoined: false, from: to, to });
  return tokens;
}

/** A sentence that offers the nearest of the known words, if one is near. */
export function suggestion(word: string, known: readonly string[]): string {
  if (known.length === 0 || word.length > 40) return "";
  const nearest = closest(word, known);
  const isNear = distance(word, nearest) <= Math.max(nearest.length, word.length) / 2.5;
  return isNear ? `Did you mean ${quote(nearest)}?` : "";
}

/** A cursor on the tokens of some of a text. */
export class Tokens {
  at = 0;

  readonly #typed: string;
  readonly #list: Token[];

  constructor(typed: string, from = 0, to = typed.length) {
    if (to - from > MOST_CHARACTERS)
      throw new InputError(`A formula has at most ${MOST_CHARACTERS} characters.`, {
        code: "too-big",
      });
    this.#typed = typed;
    this.#list = tokensOf(typed, from, to);
  }

  peek(ahead = 0): Token {
    return this.#list[Math.min(this.at + ahead, this.#list.length - 1)];
  }

  next(): Token {
    const token = this.peek();
    this.at++;
    return token;
  }

  /** Passes the next token if it is this one. */
  take(text: string): boolean {
    const isThere = this.peek().text === text;
    if (isThere) this.at++;
    return isThere;
  }

  /** Makes the token just passed stand for a symbol that was left out after it. */
  imply(text: string): void {
    this.at--;
    this.#list[this.at] = { ...this.peek(), kind: "symbol", text, isImplied: true };
  }

  expect(text: string): void {
    if (!this.take(text)) throw this.unexpected(`${quote(text)} should come there.`);
  }

  /** "In TEXT, WORD FAULT, at character N. CURE", with a long text cut to the word's surroundings. */
  fault(token: Token, fault: string, cure = "", code: ErrorCode = "invalid"): InputError {
    const typed = this.#typed;
    const first = Math.max(token.from - SHOWN_AROUND, 0);
    const last = Math.min(token.from + SHOWN_AROUND, typed.length);
    const shown = `${first > 0 ? "..." : ""}${typed.slice(first, last)}${last < typed.length ? "..." : ""}`;
    const word = token.kind === "end" ? "the text" : quote(typed.slice(token.from, token.to));
    const message = `In ${printable(JSON.stringify(shown))}, ${word} ${fault}, at character ${token.from + 1}. ${cure}`;
    return new InputError(message.trim(), { code });
  }

  unexpected(cure: string): InputError {
    const token = this.peek();
    return this.fault(token, token.kind === "end" ? "ends too soon" : "is out of place", cure);
  }
}
