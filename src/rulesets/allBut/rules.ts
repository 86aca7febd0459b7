// All-but games: a move takes any amount but a barred one. With none barred, it is Nim.

import { quote } from "../../base/errors.js";
import { leaving, ONE_HEAP, PLAIN } from "../../game/heaps/positions.js";
import type { Ruleset } from "../../game/ruleset.js";
import { readMoves, spellMoves } from "../../text/moves.js";
import { unquote } from "../../text/typed.js";

export interface AllBut {
  readonly ruleset: "all-but";
  /** Ascending. */
  readonly barred: Float64Array;
}

export const allBut: Ruleset<AllBut, bigint> = {
  ...ONE_HEAP,
  name: "all-but",
  help: [["all-but:2,3   nim", "any amount but these; any amount"]],
  samples: ["nim@9", "all-but:2,3,5@23"],
  traits: () => PLAIN,
  words: ["nim", "all-but:"],
  parse(text, { load }) {
    if (text.toLowerCase() === "nim") return { ruleset: "all-but", barred: new Float64Array() };
    const [, set] = /^all[-_ ]?but\s*(?::|(?=\\?[([{]))(.*)$/is.exec(text) ?? [];
    return set === undefined
      ? undefined
      : { ruleset: "all-but", barred: readMoves(unquote(set), load) };
  },
  spell: ({ barred }) => (barred.length > 0 ? `all-but:${spellMoves(barred)}` : "nim"),
  describe: ({ barred }) =>
    `A move takes any amount${barred.length > 0 ? ` but ${quote(spellMoves(barred))}` : ""}.`,
  *moves({ barred }, heap) {
    let next = 0;
    for (let move = 1; move <= heap; move++) {
      if (barred[next] === move) next++;
      else yield leaving(heap - BigInt(move));
    }
  },
};
