// What a fit finds.

/** A formula that a figure follows. */
export interface Fit {
  /** Whether it is a theorem, for every value from `from` on. If not, it is only observed. */
  readonly proven: boolean;
  /** In the language of `where`. */
  readonly formula: string;
  /** Over one parameter, there is a polynomial for each remainder on division by this. Otherwise 1. */
  readonly modulus: number;
  /** The one parameter that varies, and its least value from which the formula holds. Null if several vary. */
  readonly parameter: string | null;
  readonly from: number | null;
  /** Each polynomial, and the remainders that it is for. */
  readonly pieces: { readonly remainders: number[]; readonly formula: string }[];
  /** The games before `from` that depart from the formula. */
  readonly exceptions: { readonly at: number; readonly value: number }[];
  /** How many of the search's games it holds for, from `from` on. */
  readonly games: number;
  /** And how many games past the ranges. */
  readonly gamesBeyond: number;
}

/** A formula, or why there is none. */
export type FitOrReason = Omit<Fit, "gamesBeyond" | "proven"> | string;

/** Beyond the rows that determine a polynomial, a formula must hold for more than as many again, and at least this many. */
export const LEAST_CONFIRMATIONS = 5;

export const TOO_FEW =
  "there are too few games to confirm a formula: it must hold for over twice as many as determine it. Widen the range";

/** `test ? a : test ? b : c`, in brackets so that it can follow `==`. The last test is not needed. */
export function spellCases(cases: readonly (readonly [test: string, formula: string])[]): string {
  const [, last] = cases[cases.length - 1];
  const tested = cases.slice(0, -1).map(([test, formula]) => `${test} ? ${formula} : `);
  return cases.length === 1 ? last : `(${tested.join("")}${last})`;
}

export function spellByRemainder(name: string, modulus: number, pieces: Fit["pieces"]): string {
  const testOf = (rests: number[]): string =>
    `${name}%${modulus}${rests.length > 1 ? ` in [${rests}]` : `==${rests}`}`;
  return spellCases(pieces.map(({ remainders, formula }) => [testOf(remainders), formula]));
}

/** By their first remainders, but for the piece that has the most. It comes last, where a formula needs no test. */
export function commonestLast<Piece extends { readonly remainders: number[] }>(
  pieces: Piece[],
): Piece[] {
  const sorted = pieces.toSorted((a, b) => a.remainders[0] - b.remainders[0]);
  const most = sorted.reduce((count, { remainders }) => Math.max(count, remainders.length), 0);
  const last = sorted.findLastIndex(({ remainders }) => remainders.length === most);
  return [...sorted.toSpliced(last, 1), ...sorted.slice(last, last + 1)];
}
