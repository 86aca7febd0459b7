// The clauses of a rule: LEFT, any number of `for NAME in SOURCE`, and perhaps `if TEST`.

import { InputError, quote } from "../../base/errors.js";
import { ambiguous } from "../../formula/ambiguity.js";
import { ahead, type Loops, parseLoops, scopeBefore, spellLoops } from "../../formula/loops.js";
import { Parser, type Scope } from "../../formula/parser.js";
import { lastStepRounded } from "../../formula/rounding.js";
import { spellTerm, type Term } from "../../formula/term.js";
import type { Tokens } from "../../formula/tokens.js";
import { loopsInWords, termInWords } from "../../formula/words.js";
import { mayBeChoice, neverMoves } from "./ambiguity.js";

export interface Clause extends Loops {
  /** The heaps that a move leaves, or the entries of the tuple that it leaves. */
  readonly parts: readonly Term[];
  /** From `heaps(...)`: the one part is left once for each row of these. */
  readonly spread?: Loops;
}

/** A game by its clauses. With one name a position is a heap, and with more a tuple. */
export interface Clauses {
  readonly names: readonly string[];
  readonly clauses: readonly Clause[];
}

const MOST_PARTS = 8;
const MOST_CLAUSES = 64;

type Left = Pick<Clause, "parts" | "spread">;

function parseParts(tokens: Tokens, scope: Scope, closing: string): Term[] {
  const parser = new Parser(tokens, scope);
  // An entry of a tuple may be a state, which may well be true or false.
  const role = scope.heaps?.length === 1 ? "heap" : "whole";
  const parts = parser.list(closing, () => parser.formula(role));
  if (parts.length > MOST_PARTS)
    throw tokens.fault(tokens.peek(-1), `ends a list of over ${MOST_PARTS} heaps`, "", "too-big");
  return parts.length === 0 ? [0] : parts;
}

function parseHeaps(tokens: Tokens, scope: Scope): Left {
  const token = tokens.peek();
  if (tokens.take("[")) {
    if (!ahead(tokens).includes("for")) return { parts: parseParts(tokens, scope, "]") };
    const cure =
      "For one move to each heap, drop the brackets. For one move to them all, write heaps(...).";
    throw tokens.fault(token, 'starts a list with a "for" inside', cure);
  }
  if (token.text !== "heaps" || tokens.peek(1).text !== "(")
    return { parts: [new Parser(tokens, scope).formula("heap")] };
  tokens.at += 2;
  if (!ahead(tokens).includes("for")) return { parts: parseParts(tokens, scope, ")") };
  const part = new Parser(tokens, scopeBefore(tokens, scope)).formula("heap");
  const spread = parseLoops(tokens, scope);
  tokens.expect(")");
  return { parts: [part], spread };
}

function parseTuple(tokens: Tokens, scope: Scope, length: number): Left {
  const token = tokens.peek();
  const parts = tokens.take("(") ? parseParts(tokens, scope, ")") : [];
  if (parts.length === length) return { parts };
  throw tokens.fault(token, `should start a tuple of ${length} heaps, in round brackets`);
}

/** `isListed` says that its parts stand in square brackets. */
function settledClause(clause: Clause, isListed: boolean, { names, dialect }: Scope): Clause {
  const [heap] = names;
  const texts = clause.parts.map((part) => spellTerm(part));
  if (neverMoves(clause, names)) {
    if (dialect) return { parts: names.map(() => 0), loops: [], test: 0 };
    throw new InputError(
      `The clause "${spellClause(clause, names)}" gives no move, since it leaves less than 0. A clause is what a move leaves, so to take 1, write "${heap}-1".`,
    );
  }
  if (dialect || !isListed || !mayBeChoice(clause, heap)) return clause;
  throw ambiguous(`[${texts}]`, "a list of heaps may be what one move leaves, or several moves", {
    "a choice of moves": texts.join("; "),
    "one move that leaves them all": `heaps(${texts})`,
  });
}

function parseClause(tokens: Tokens, scope: Scope): Clause {
  const { length } = scope.names;
  const inner = scopeBefore(tokens, scope);
  const isListed = tokens.peek().text === "[";
  const left = length > 1 ? parseTuple(tokens, inner, length) : parseHeaps(tokens, inner);
  const loops = parseLoops(tokens, scope);
  if (tokens.peek().kind === "end" || tokens.peek().text === ";")
    return settledClause({ ...left, ...loops }, isListed, scope);
  const cure =
    tokens.peek().text === ","
      ? `Put ${quote(";")} between moves, or heaps(...) round the heaps that one move leaves.`
      : 'Only "for", "if" or ";" may come there.';
  throw new Parser(tokens, inner).stray(cure);
}

export function parseClauses(tokens: Tokens, scope: Scope): Clause[] {
  const clauses: Clause[] = [];
  while (tokens.peek().kind !== "end") {
    if (tokens.take(";")) continue;
    if (clauses.length === MOST_CLAUSES) break;
    clauses.push(parseClause(tokens, scope));
  }
  if (clauses.length > 0 && tokens.peek().kind === "end") return clauses;
  throw tokens.unexpected(`A rule has 1 to ${MOST_CLAUSES} clauses, as in rule:n-1; n/2.`);
}

export function spellClause(clause: Clause, names: readonly string[]): string {
  const parts = clause.parts.map((part) => spellTerm(part)).join();
  if (clause.spread) return `heaps(${parts}${spellLoops(clause.spread)})${spellLoops(clause)}`;
  if (names.length > 1) return `(${parts})${spellLoops(clause)}`;
  if (mayBeChoice(clause, names[0])) return `heaps(${parts})${spellLoops(clause)}`;
  return (clause.parts.length > 1 ? `[${parts}]` : parts) + spellLoops(clause);
}

export function spellClauses({ names, clauses }: Clauses): string {
  return clauses.map((clause) => spellClause(clause, names)).join("; ");
}

function leftInWords({ parts, spread }: Clause, names: readonly string[]): string {
  const words = parts.map((part) => termInWords(lastStepRounded(part)));
  if (spread) return `leave, all at once, a heap of (${words[0]}${loopsInWords(spread)})`;
  if (parts.length > 1) return `leave heaps of ${words.join(" and of ")}`;
  const [part] = parts;
  const isTake = typeof part === "object" && part[0] === "-" && part[1] === names[0];
  return isTake ? `take ${termInWords(part[2])}` : `leave a heap of ${words[0]}`;
}

export function describeClauses({ names, clauses }: Clauses): string {
  const moves = clauses.map((clause) => leftInWords(clause, names) + loopsInWords(clause));
  const from = names.length > 1 ? `heaps of ${names.join(" and ")}` : `a heap of ${names[0]}`;
  return `From ${from}, a move may ${moves.join("; or ")}.`;
}
