// Every octal code with so many digits. Each game is a chunk, since one may take long.

import { rulesOf } from "../../rulesets/parse.js";
import type { Sets } from "../plan.js";
import type { Entry, FamilyContext, GameFamily } from "./family.js";
import { batchesOf } from "./setBySet.js";

export function octalFamily(
  { digits, with4 }: Extract<Sets, { kind: "octal" }>,
  { variant }: FamilyContext,
): GameFamily {
  const codes = 8 ** digits * (with4 ? 2 : 1);
  function* entries(from: number, count: number): Generator<Entry> {
    for (let index = from; index < from + count; index++) {
      const code = index.toString(8).padStart(digits + 1, "0");
      yield { moves: [], rules: rulesOf(`${4 * Number(code[0])}.${code.slice(1)}`) };
    }
  }
  return {
    parameterNames: [],
    heading: "game",
    count: () => codes,
    entries: () => entries(0, codes),
    *chunks({ from, to }) {
      for (let index = from; index < to; index++) yield { kind: "indexes", from: index, count: 1 };
    },
    holds: ({ kind, from, count }) => kind === "indexes" && from + count <= codes,
    batches: ({ from, count }, solver) => batchesOf(entries(from, count), variant, solver),
  };
}
