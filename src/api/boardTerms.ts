// The sequences of a game on two or three heaps: a row, the diagonal, and all the values by antidiagonals.

import { indexIn } from "../base/board.js";
import { InputError, quote } from "../base/errors.js";
import { runWork, type Work } from "../base/work.js";
import { jobFor, resolve } from "../game/jobs.js";
import type { Rules } from "../game/ruleset.js";
import { rowOf } from "../rulesets/boards/row/rules.js";
import { gridOf } from "../rulesets/index.js";
import type { RunOptions } from "../runtime/options.js";
import { pickFrom } from "../tables/run.js";
import { countBelow } from "../text/moves.js";

/** The positions whose heaps add up to this, ascending. */
function* withSum(sum: number, axes: number): Generator<number[]> {
  if (axes === 1) return yield [sum];
  for (let first = 0; first <= sum; first++)
    for (const rest of withSum(sum - first, axes - 1)) yield [first, ...rest];
}

/** The sides of the board that holds the first `count` terms, and those terms' positions. */
export function layoutOf(
  rules: Rules,
  kind: string,
  count: number,
): [number[], Iterable<number[]>] {
  const axes = gridOf(rules)?.axes ?? 2;
  const cube = (side: number): number[] => new Array<number>(axes).fill(side);
  function* each(placesAt: (index: number) => Iterable<number[]>): Generator<number[]> {
    for (let index = 0; ; index++) yield* placesAt(index);
  }
  if (kind === "diagonal") return [cube(count), each((heap) => [cube(heap)])];
  if (kind === "values") {
    let side = 1;
    while (((side * (side + 1)) / 2) * (axes === 3 ? (side + 2) / 3 : 1) < count) side++;
    return [cube(side), each((sum) => withSum(sum, axes))];
  }
  const [, text] = /^row\s*[=:]\s*(.*)$/.exec(kind) ?? [];
  if (text === undefined)
    throw new InputError(
      `On several heaps, a kind of term is values, diagonal or row=X; got ${quote(kind)}.`,
      { field: "kind" },
    );
  const { heaps } = rowOf(rules, text);
  return [[...heaps.map((heap) => heap + 1), count], each((last) => [[...heaps, last]])];
}

/** Checks the request, and gives the work for the terms from index `from` to `to`. */
export function boardTerms(
  rules: Rules,
  kind: string,
  [from, to]: readonly number[],
  options: RunOptions,
): () => Promise<number[]> {
  const [shape, places] = layoutOf(rules, kind, Math.max(to, 1));
  const job = jobFor(resolve(rules, "values", options.kernel), { shape });
  function* listCells(): Work<Float64Array> {
    const cells = new Float64Array(to - from);
    let index = 0;
    for (const place of places) {
      if (index === to) break;
      if (index >= from) cells[index - from] = indexIn(shape, place);
      if (++index % 2 ** 12 === 0) yield;
    }
    return cells;
  }
  return async () => {
    const cells = await runWork(listCells(), options);
    const ascending = cells.toSorted();
    const values = await pickFrom(job, ascending, options);
    return Array.from(cells, (cell) => values[countBelow(ascending, cell)]);
  };
}
