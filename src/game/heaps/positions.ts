// What the games on one heap share: the position is the number of tokens.

import { decimal } from "../../base/arithmetic.js";
import { InputError, quote } from "../../base/errors.js";
import { isGrouped, parseWhole } from "../../text/numbers.js";
import type { Grid, Left, Rules, Ruleset, Traits } from "../ruleset.js";

/** The traits of a game in which a move only makes a heap smaller. */
export const PLAIN: Traits = { mostParts: 1, isHeap: true, hasValues: true };

export function parseHeap(text: string): bigint {
  if (/^\s*\(?\d+([\s,;+]+\d+)+\)?\s*$/.test(text) && !isGrouped(text))
    throw new InputError(
      "A position of this game has one heap. Several make a sum, in which each has its game: nim@13 nim@17 nim@19",
    );
  // A group that starts with 0, as in 1,000, is no heap of its own.
  if (/\d[, ]\d/.test(text) && isGrouped(text) && !/\D0/.test(text))
    throw new InputError(
      `${quote(text)} could be one heap or several. For one, write ${text.replace(/\D/g, "")}. For several, give each its game: nim@100 nim@200`,
    );
  return parseWhole(text, "A heap");
}

export function leaving(...heaps: bigint[]): Left<bigint> {
  return { to: heaps.filter((heap) => heap > 0n) };
}

/** `taken` is given if it is more than the heap has lost. */
export function describeTake(heap: bigint, { to }: Left, taken?: bigint): string {
  const lost = taken ?? to.reduce<bigint>((rest, part) => rest - BigInt(part), heap);
  const parts = to.map((part) => decimal(BigInt(part)));
  const left = to.length > 1 ? `heaps of ${parts.join(" and ")}` : (parts[0] ?? "nothing");
  if (lost > 0n) return `take ${decimal(lost)} from ${decimal(heap)}, leaving ${left}`;
  return `${lost === 0n ? "split" : "turn"} ${decimal(heap)} into ${left}`;
}

const ROW: Grid<bigint> = {
  axes: 1,
  positionAt: ([heap]) => BigInt(heap),
  indexOf: (heap) => [Number(heap)],
};

type Shared = "parsePosition" | "spellPosition" | "describeMove" | "grid";

export const ONE_HEAP: Pick<Ruleset<Rules, bigint>, Shared> = {
  parsePosition(_rules, text) {
    if (!/^[^/]+\/\s*\d/.test(text)) return parseHeap(text);
    throw new InputError(`Only a take-away game has a cap; got ${quote(text)}.`);
  },
  spellPosition: (_rules, heap) => decimal(heap),
  describeMove: (_rules, heap, move) => describeTake(heap, move),
  grid: () => ROW,
};

/** Each once. A move is given as the heaps that it leaves, in any order. */
export function* distinctMoves(moves: Iterable<readonly number[]>): Generator<Left<bigint>> {
  const seen = new Set<string>();
  for (const move of moves) {
    const heaps = move.filter((heap) => heap > 0).sort((a, b) => a - b);
    if (seen.has(heaps.join())) continue;
    seen.add(heaps.join());
    yield { to: heaps.map(BigInt) };
  }
}

export function nimSumOf(heaps: readonly number[], values: ArrayLike<number>): number {
  let sum = 0;
  for (const heap of heaps) sum ^= values[heap];
  return sum;
}
