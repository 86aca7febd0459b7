// Take-and-break games past the octal ones: hexadecimal codes, digits that repeat for ever, and cuts.

import { InputError, quote } from "../../base/errors.js";
import { ONE_HEAP, PLAIN } from "../../game/heaps/positions.js";
import type { Ruleset } from "../../game/ruleset.js";
import { readMoves, spellMoves } from "../../text/moves.js";
import { parseCount } from "../../text/numbers.js";
import { plainText, unquote } from "../../text/typed.js";

export interface Breaking {
  readonly ruleset: "breaking";
  /** A digit for each amount taken, from 0. Its bit j lets the move leave j heaps. */
  readonly digits: readonly number[];
  /** How many of the last digits repeat for ever. */
  readonly cycle: number;
}

const MOST_DIGITS = 255;
const MOST_CUTS = 7;
const CODE = /^(?=.*[\da-f])([04]?)[.·⋅]([\da-f]*)(?:\(([\da-f]+)\)|\[([\da-f]+)\])?$/;

export function digitFor({ digits, cycle }: Breaking, take: number): number {
  const once = digits.length - cycle;
  return digits[take < once || cycle === 0 ? take : once + ((take - once) % cycle)] ?? 0;
}

export function mostPartsOf({ digits }: Breaking): number {
  return 31 - Math.clz32(digits.reduce((all, digit) => all | digit, 1));
}

function parseCuts(text: string): Breaking {
  const cuts = readMoves(text);
  if (cuts[cuts.length - 1] > MOST_CUTS)
    throw new InputError(`A move makes at most ${MOST_CUTS} cuts; got ${quote(text)}.`);
  return {
    ruleset: "breaking",
    digits: [cuts.reduce((digit, count) => digit | (2 << count), 0)],
    cycle: 0,
  };
}

function parse(text: string): Breaking | undefined {
  if (!/[.·⋅．]|cut|lasker/i.test(text)) return undefined;
  const name = plainText(text).toLowerCase();
  const [, cuts] = /^cut\s*:(.*)$/s.exec(name) ?? [];
  if (cuts !== undefined) return parseCuts(unquote(cuts));
  const code = /^lasker['’]?s[-_ ]nim$/.test(name) ? "4.(3)" : name.replace(/\s+(?=[([])/, "");
  const [, first, once, round, repeated = round ?? ""] = CODE.exec(code) ?? [];
  if (once === undefined || (repeated === "" && /^[0-7]*$/.test(once))) return undefined;
  if (/^0+$/.test(repeated))
    throw new InputError(`Zeros that repeat allow no move; leave them out of ${quote(text)}.`);
  const rest = repeated ? once + repeated : once.replace(/0+$/, "");
  if (rest.length > MOST_DIGITS)
    throw new InputError(`A code has at most ${MOST_DIGITS} digits after the dot.`);
  const digits = [first || "0", ...rest].map((digit) => Number.parseInt(digit, 16));
  return { ruleset: "breaking", digits, cycle: repeated.length };
}

const partsIn = (digit: number): number[] =>
  [...Array(32 - Math.clz32(digit)).keys()].filter((parts) => digit & (1 << parts));

function spell({ digits: [first, ...rest], cycle }: Breaking): string {
  if (rest.length === 0) return `cut:${spellMoves(partsIn(first).map((parts) => parts - 1))}`;
  const text = rest.map((digit) => digit.toString(16).toUpperCase()).join("");
  return cycle > 0
    ? `${first}.${text.slice(0, -cycle)}(${text.slice(-cycle)})`
    : `${first}.${text}`;
}

function describe({ digits, cycle }: Breaking): string {
  const moves = digits.flatMap((digit, take) => {
    const amount =
      take < digits.length - cycle
        ? take || "nothing"
        : `${take}, ${take + cycle}, ${take + 2 * cycle}, ...`;
    return digit === 0 ? [] : [`take ${amount}, leaving ${partsIn(digit).join(" or ")} heaps`];
  });
  return `From one heap, a move may ${moves.join("; or ")}.`;
}

/** The ways to make a total of so many heaps, ascending, and none below `least`. */
function* partitions(total: number, parts: number, least = 1): Generator<number[]> {
  if (parts === 0 ? total === 0 : parts === 1 && total >= least) yield parts === 0 ? [] : [total];
  for (let first = least; parts > 1 && first * parts <= total; first++)
    for (const rest of partitions(total - first, parts - 1, first)) yield [first, ...rest];
}

export function* breakingMoves(rules: Breaking, heap: number): Generator<number[]> {
  const most = rules.cycle > 0 ? heap : Math.min(heap, rules.digits.length - 1);
  for (let take = 0; take <= most; take++)
    for (const parts of partsIn(digitFor(rules, take))) yield* partitions(heap - take, parts);
}

export const breaking: Ruleset<Breaking, bigint> = {
  ...ONE_HEAP,
  name: "breaking",
  words: ["laskers-nim", "cut:"],
  help: [
    ['0.3F   "4.(3)"   laskers-nim', "8 in a digit leaves three heaps; digits in brackets repeat"],
    ["cut:1,2", "cut a heap that many times"],
  ],
  samples: ["laskers-nim@8", "0.3F@9", "0.B@9", "0.1(0A2)@9", "cut:1,2@8"],
  traits: (rules) => ({ ...PLAIN, mostParts: mostPartsOf(rules) }),
  parse,
  spell,
  describe,
  *moves(rules, heap) {
    for (const heaps of breakingMoves(rules, parseCount(heap, "A heap of this game")))
      yield { to: heaps.map(BigInt) };
  },
};
