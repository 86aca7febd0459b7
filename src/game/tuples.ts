// What the games on two or three heaps share: the position is a tuple, and a move leaves one.

import { decimal } from "../base/arithmetic.js";
import { InputError, quote } from "../base/errors.js";
import { parseWhole } from "../text/numbers.js";
import { plainText } from "../text/typed.js";
import type { Rules, Ruleset } from "./ruleset.js";

type Shared = "traits" | "parsePosition" | "spellPosition" | "after" | "describeMove" | "grid";

const spellTuple = (heaps: readonly (bigint | string)[]): string =>
  `(${heaps.map((heap) => decimal(BigInt(heap)))})`;

export function onTuples<R extends Rules>(
  axesOf: (rules: R) => number,
): Pick<Ruleset<R, bigint[]>, Shared> {
  return {
    traits: () => ({ mostParts: 1, isHeap: false, hasValues: true }),
    parsePosition(rules, text) {
      const bare = plainText(text)
        .trim()
        .replace(/^[([](.*)[)\]]$/s, "$1");
      const heaps = bare.trim().split(/\s*[,;]\s*|\s+/);
      const axes = axesOf(rules);
      if (heaps.length === axes) return heaps.map((heap) => parseWhole(heap, "A heap"));
      throw new InputError(
        `A position of this game has ${axes} heaps, as in @(${[3, 5, 8].slice(0, axes)}); got ${quote(text)}.`,
      );
    },
    spellPosition: (_rules, at) => spellTuple(at),
    after: (_rules, _at, { to }) => [to as bigint[]],
    describeMove: (_rules, at, { to }) => `move from ${spellTuple(at)} to ${spellTuple(to)}`,
    grid: (rules) => ({
      axes: axesOf(rules),
      positionAt: (index) => index.map(BigInt),
      indexOf: (at) => at.map(Number),
    }),
  };
}
