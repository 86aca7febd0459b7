// What each kind of game says of itself: its rules, its positions and its moves. All are plain data.

import { InputError, quote } from "../base/errors.js";
import type { TextOptions } from "../formula/textOptions.js";
import type { Recurrence } from "../periods/theorems.js";

/** What a game is, once parsed. It can be sent to a worker, unless it holds the caller's code. */
export interface Rules {
  readonly ruleset: string;
}

/** A position, as the library shows it: a heap, the heaps of a tuple, or a name such as a row of coins. */
export type Place = bigint | bigint[] | string;

/** A move, by what it leaves. */
export interface Left<Part = bigint | string> {
  /** The heaps that are not empty, ascending; or the entries of a tuple; or the position's name. */
  readonly to: Part[];
  /** In a take-away game, the most that the reply may take. */
  readonly cap?: bigint;
  /** In a game of coins, those that are turned, counted from 1 at the left. */
  readonly coins?: number[];
  /** In a game with a pass: whether this move is the pass. */
  readonly pass?: true;
  /** And if its position has come apart, which of the parts the move is in, from 0. */
  readonly part?: number;
}

export interface Traits {
  /** The most positions that a move leaves of one. */
  readonly mostParts: number;
  /** Whether a position is one heap and no more, and every move leaves smaller ones. */
  readonly isHeap: boolean;
  /** If not, the game has only outcomes. */
  readonly hasValues: boolean;
}

/** How a table numbers a game's positions. */
export interface Grid<P> {
  /** 1 for a row of heaps, and 2 or 3 for a board. */
  readonly axes: number;
  positionAt(index: readonly number[]): P;
  /** Undefined for a position that no table has. */
  indexOf(at: P): readonly number[] | undefined;
}

export type { Recurrence };

export interface Ruleset<R extends Rules = Rules, P = unknown> {
  readonly name: R["ruleset"];
  /** The words that its games start with, to suggest for a misspelt one. */
  readonly words: readonly string[];
  /** Its lines of `--help`: some games, and what they are. */
  readonly help: readonly (readonly [string, string])[];
  /** Small positions, as GAME@PLACE, for the tests and `verify --random` to try. */
  readonly samples: readonly string[];

  /** Undefined if it does not read such text. It may read that of a ruleset whose games are spelt alike. */
  parse(text: string, options: TextOptions): Rules | undefined;
  /** The one spelling of a game. It parses to the same rules, and is what files store. */
  spell(rules: R): string;
  /** How a move is made, in words. */
  describe(rules: R): string;
  /** How play ends, if whoever cannot move does not simply lose. */
  describeEnd?(rules: R): string | undefined;
  /** Why a sum with two positions like this one has two meanings, and how to spell each. */
  ambiguityInSum?(rules: R, at: P): string | undefined;
  traits(rules: R): Traits;

  /** Reads what follows the @. */
  parsePosition(rules: R, text: string): P;
  /** For a position that a caller gives as an object with no `heap`. */
  adopt?(given: object): { readonly rules: R; readonly at: P } | undefined;
  /** The one spelling of a position. */
  spellPosition(rules: R, at: P): string;
  /** The fields by which the library shows a position. By default `heap` is the position itself. */
  fieldsOf?(rules: R, at: P): { readonly heap: Place; readonly cap?: bigint };
  /** Each move, once. */
  moves(rules: R, at: P): Iterable<Left>;
  /** The positions that a move leaves. By default they are its `to`. */
  after?(rules: R, at: P, move: Left): readonly P[];
  describeMove(rules: R, at: P, move: Left): string;

  /** Without it, the game has no table. */
  grid?(rules: R): Grid<P> | undefined;
  /** A game of another ruleset that has the very same positions and moves, and a better solver. */
  plain?(rules: R): Rules | undefined;
  /** With it, a window of heaps that comes again proves a period. */
  recurrence?(rules: R): Recurrence | undefined;
  /** For a game in which the amount taken alone says how many heaps may be left, up to two. Guy and Smith's theorem then holds. */
  mostTaken?(rules: R): number | undefined;
}

export function noValues(game: string): InputError {
  return new InputError(`The game ${quote(game)} has outcomes only, and no Grundy values.`, {
    code: "no-values",
    field: "game",
  });
}
