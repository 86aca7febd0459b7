// Octal games, and Grundy's game: a move takes some tokens, and may split what is left in two.

import { InputError, quote } from "../../base/errors.js";
import { leaving, ONE_HEAP, PLAIN } from "../../game/heaps/positions.js";
import type { Ruleset } from "../../game/ruleset.js";
import { plainText } from "../../text/typed.js";

/** The bits of a digit: taking that many may leave no heap, one heap, or two. */
export const EMPTIES = 1;
export const SHRINKS = 2;
export const SPLITS = 4;

export interface Octal {
  readonly ruleset: "octal";
  /** A digit for each amount taken, from 0. The last is not 0, unless it is the only one. */
  readonly digits: readonly number[];
  /** Whether the two heaps of a split must differ, as in Grundy's game. */
  readonly unequal: boolean;
}

const MOST_DIGITS = 255;
const GRUNDYS_GAME = "grundys-game";
const NAMED = new Map([
  ["kayles", "0.77"],
  ["dawsons-chess", "0.137"],
  ["dawsons-kayles", "0.07"],
  ["officers", "0.6"],
  ["treblecross", "0.007"],
]);

/** The amounts whose digit has this bit, ascending. */
export function takesThat({ digits }: Octal, bit: number): number[] {
  return [...digits.keys()].filter((take) => digits[take] & bit);
}

function parse(text: string): Octal | undefined {
  const name = plainText(text)
    .toLowerCase()
    .replace(/['’]/g, "")
    .replace(/^[\s([{]+|[\s)\]},;]+$/g, "")
    .replace(/[\s_]+/g, "-");
  if (name === GRUNDYS_GAME) return { ruleset: "octal", digits: [SPLITS], unequal: true };
  const [, first, rest] = /^(?=[.·⋅]?\d)(\d*)[.·⋅](\d*)$/.exec(NAMED.get(name) ?? name) ?? [];
  if (/^[04]?[.·⋅][\da-f]*(\.{3}|\p{M}|\^)/u.test(name))
    throw new InputError(
      `Digits that repeat for ever go in brackets, as in 4.(3); got ${quote(text)}.`,
    );
  if (rest === undefined) return undefined;
  if (![0, SPLITS].includes(Number(first))) {
    throw new InputError(
      `A move is a whole number, not a fraction, and an octal code starts with 0. or 4.; got ${quote(text)}.`,
    );
  }
  const bad = /[89]/.exec(rest);
  if (bad)
    throw new InputError(`An octal code has the digits 0 to 7, but ${quote(text)} has ${bad[0]}.`);
  if (rest.length > MOST_DIGITS)
    throw new InputError(`An octal code has at most ${MOST_DIGITS} digits after the dot.`);
  const digits = [first, ...rest.replace(/0+$/, "")].map(Number);
  return { ruleset: "octal", digits, unequal: false };
}

function describe({ digits, unequal }: Octal): string {
  if (unequal) return "A move splits a heap in two unequal heaps.";
  const moves = digits.flatMap((digit, take) => {
    const left = ["no heap", "one heap", "two heaps"].filter((_, bit) => digit & (1 << bit));
    return digit === 0 ? [] : [`take ${take || "nothing"}, leaving ${left.join(" or ")}`];
  });
  return moves.length === 0
    ? "There is no move."
    : `From one heap, a move may ${moves.join("; or ")}.`;
}

export const octal: Ruleset<Octal, bigint> = {
  ...ONE_HEAP,
  name: "octal",
  help: [["0.77   4.07   kayles   officers   grundys-game", "games that split heaps"]],
  samples: ["kayles@9", "officers@9", "0.156@9", "0.33@23", "0.123@23", `${GRUNDYS_GAME}@10`],
  traits: ({ digits }) => ({ ...PLAIN, mostParts: digits.some((digit) => digit & SPLITS) ? 2 : 1 }),
  words: [...NAMED.keys(), GRUNDYS_GAME],
  parse,
  spell: ({ digits, unequal }) =>
    unequal ? GRUNDYS_GAME : `${digits[0]}.${digits.slice(1).join("") || 0}`,
  describe,
  recurrence: ({ digits }) =>
    digits.some((digit) => digit & SPLITS)
      ? undefined
      : { from: digits.length, window: digits.length - 1, modulus: 1 },
  mostTaken: ({ digits, unequal }) => (unequal ? undefined : digits.length - 1),
  *moves({ digits, unequal }, heap) {
    for (const [take, digit] of digits.entries()) {
      const rest = heap - BigInt(take);
      if (rest >= 0n && digit & (rest === 0n ? EMPTIES : SHRINKS)) yield leaving(rest);
      for (let part = 1n; digit & SPLITS && 2n * part + BigInt(unequal) <= rest; part++)
        yield leaving(part, rest - part);
    }
  },
};
