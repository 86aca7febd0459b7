// One game's repeating block, where it is too long to list heap by heap.

import type { Work } from "../base/work.js";
import type { Pattern } from "./pattern.js";
import { spellWord } from "./spell.js";
import { spellRuns } from "./spellRuns.js";
import { sumOf } from "./sums.js";
import { PatternTable } from "./table.js";
import type { Piece } from "./word.js";

const MOST_SHOWN = 2 ** 16;
const PIECES_PER_PAUSE = 2 ** 9;

export const valueSpeller =
  (outcomes: boolean) =>
  (value: number): string =>
    outcomes ? "PN"[value] : String(value);

/** The first pieces of the period, and whether they are all of it. */
function* firstPieces(pattern: Pattern): Work<[Piece[], boolean]> {
  const pieces: Piece[] = [];
  let left = pattern.period;
  for (const { block, first, heaps } of new PatternTable(pattern).stretchesFrom(
    pattern.preperiod,
  )) {
    const taken = BigInt(Math.min(Number(heaps), Number(left)));
    pieces.push({
      block: [...block.slice(first), ...block.slice(0, first)].slice(0, Number(taken)),
      heaps: [Number(taken), 0],
    });
    left -= taken;
    if (left === 0n || pieces.length === MOST_SHOWN) break;
    if (pieces.length % PIECES_PER_PAUSE === 0) yield;
  }
  return [pieces, left === 0n];
}

/** It has `runs` too where they are few. The pattern must have its heaps. */
export function* shownPattern(
  pattern: Pattern,
  outcomes: boolean,
): Work<{ pattern: string; runs?: [number, number][] }> {
  const spelling = { name: "", shift: 0, value: valueSpeller(outcomes) };
  const [pieces, isWhole] = yield* firstPieces(pattern);
  if (isWhole && pieces.every(({ block }) => block.length === 1)) {
    const runs: [number, number][] = [];
    for (const { block, heaps } of pieces) {
      if (runs.at(-1)?.[0] === block[0]) runs[runs.length - 1][1] += heaps[0];
      else runs.push([block[0], heaps[0]]);
    }
    return { pattern: spellRuns(runs, spelling.value), runs };
  }
  const { heaps, preperiod } = pattern;
  const words = heaps && "cycle" in heaps ? heaps : undefined;
  if (words && BigInt(words.origin) + sumOf(words.prefix, [0n]) === preperiod)
    return { pattern: spellWord(words.cycle, spelling) };
  return { pattern: spellWord(pieces, spelling) + (isWhole ? "" : " ... (cut off)") };
}
