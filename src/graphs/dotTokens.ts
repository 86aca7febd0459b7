// The words of Graphviz's DOT language.

import { InputError, quote } from "../base/errors.js";

export interface DotToken {
  /** `id`, `end`, a keyword in small letters, or the symbol itself. */
  readonly kind: string;
  readonly text: string;
}

const GAP = /\s+|\/\/.*|\/\*[\s\S]*?\*\/|#.*/y;
const WORD = /([A-Za-z_\u0080-\uffff][\w\u0080-\uffff]*)|(-?(?:\.\d+|\d+\.?\d*))|->|--|[^\s]/y;
const QUOTED = /"([^"\\]*(?:\\[\s\S][^"\\]*)*)"/y;
const KEYWORDS = ["strict", "graph", "digraph", "subgraph", "node", "edge"];

/** A cursor that reads one token ahead. */
export class DotTokens {
  token: DotToken = { kind: "", text: "" };

  readonly #text: string;
  #at = 0;

  constructor(text: string) {
    this.#text = text;
    this.next();
  }

  fault(what: string): InputError {
    const line = this.#text.slice(0, this.#at).split("\n").length;
    return new InputError(`This DOT cannot be read at line ${line}: ${what}.`);
  }

  #match(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.#at;
    const match = pattern.exec(this.#text);
    if (match) this.#at = pattern.lastIndex;
    return match;
  }

  /** What lies between a `<`, which has been passed, and its `>`. */
  #html(): string {
    const from = this.#at;
    for (let depth = 1; depth > 0; this.#at++) {
      if (this.#at === this.#text.length) throw this.fault("a < is never closed");
      depth += Number(this.#text[this.#at] === "<") - Number(this.#text[this.#at] === ">");
    }
    return this.#text.slice(from, this.#at - 1);
  }

  #read(): DotToken {
    while (this.#match(GAP));
    const quoted = this.#match(QUOTED);
    const unescaped = (pair: string): string =>
      pair === '\\"' ? '"' : pair.endsWith("\n") ? "" : pair;
    if (quoted) return { kind: "id", text: quoted[1].replace(/\\(\r\n|[\s\S])/g, unescaped) };
    const [text = "", name, number] = this.#match(WORD) ?? [];
    if (text === "<") return { kind: "id", text: this.#html() };
    if (number && /[\w.]/.test(this.#text[this.#at] ?? ""))
      throw this.fault(`a name that starts with the number ${number} needs quotes`);
    if (name && KEYWORDS.includes(name.toLowerCase())) return { kind: name.toLowerCase(), text };
    return { kind: name || number ? "id" : text || "end", text };
  }

  next(): DotToken {
    const { token } = this;
    this.token = this.#read();
    return token;
  }

  /** Passes the token if it is of this kind. */
  take(kind: string): boolean {
    const isThere = this.token.kind === kind;
    if (isThere) this.next();
    return isThere;
  }

  expect(kind: string): string {
    const { token } = this;
    if (this.take(kind)) return token.text;
    const wanted = { id: "a name", end: "the end" }[kind] ?? quote(kind);
    throw this.fault(
      `${wanted} should come, and not ${token.kind === "end" ? "the end" : quote(token.text)}`,
    );
  }

  /** Quoted parts may be joined by plus signs. */
  id(): string {
    let text = this.expect("id");
    while (this.take("+")) text += this.expect("id");
    return text;
  }
}
