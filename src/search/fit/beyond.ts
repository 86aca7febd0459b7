// Draws games from past a family's ranges, to try a formula on.

import { unlessRefused } from "../../base/errors.js";
import { seededRandom } from "../../base/random.js";
import type { Loop } from "../../formula/loops.js";
import { type FormulaSets, formulasOf } from "../families/formulas.js";
import { ParameterRanges, spellRange } from "../families/ranges.js";

/** A game with far greater moves than the family's could take far longer than all of them. */
const MOST_GROWTH = 8;
const DRAWS_FOR_A_GAME = 20;

/** An end that is a formula, as in b=1..2a, is part of what the family means. A number is only where it stops. */
function endOf({ source, terms: [, end, step] }: Loop): number {
  if (typeof end !== "number") return Infinity;
  if (source === "range") return end;
  return source === "steps" && Number(step) > 0 ? end - 1 : Infinity;
}

function widened(loop: Loop): Loop {
  const [first] = loop.terms;
  const end = endOf(loop);
  if (end === Infinity || first === end) return loop;
  const more = Math.ceil((end - (typeof first === "number" ? first : 0)) / 2) + 1;
  return { ...loop, terms: loop.terms.with(1, Math.min(end + more, 2 ** 53 - 1)) };
}

/** Up to `count` tuples, each once. `known` are some of the family's own. */
export function tuplesBeyond(sets: FormulaSets, known: number[][], count: number): number[][] {
  const { ranges, template } = formulasOf(sets);
  const ends = ranges.loops.map(endOf);
  const wider = new ParameterRanges(ranges.loops.map((loop) => spellRange(widened(loop))));
  const greatestMove = (tuple: number[]): number => template.amountsAt(tuple).at(-1) as number;
  const most = MOST_GROWTH * Math.max(...known.map(greatestMove));
  const below = seededRandom(0);
  function draw(): number[] | undefined {
    const tuple: number[] = [];
    while (tuple.length < ends.length) {
      const run = wider.runAfter(tuple);
      if (run.length === 0) return undefined;
      tuple.push(run.at(below(run.length)) as number);
    }
    const isBeyond = tuple.some((value, index) => value > ends[index]);
    return isBeyond && greatestMove(tuple) <= most ? tuple : undefined;
  }
  const tuples = new Map<string, number[]>();
  for (let draws = 0; draws < DRAWS_FOR_A_GAME * count && tuples.size < count; draws++) {
    const tuple = unlessRefused(draw);
    if (tuple) tuples.set(tuple.join(), tuple);
  }
  return [...tuples.values()];
}
