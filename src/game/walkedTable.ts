// The table of any game, from a walk of its moves.

import { indexIn, placeIn } from "../base/board.js";
import type { Work } from "../base/work.js";
import type { Engine } from "../engine/driver.js";
import type { Job } from "../engine/job.js";
import type { Span } from "../engine/span.js";
import type { ValuesView } from "../engine/values.js";
import { heapByHeapWithPauses, wholeSpans } from "../engine/wholeTable.js";
import { gridOf } from "./registry.js";
import type { Grid } from "./ruleset.js";
import { Walk } from "./walk.js";

/** Walks the position of each index that it is asked for. The table has the values of all lower ones. */
export function walkerOn(
  { rules, to, shape = [to] }: Pick<Job, "rules" | "to" | "shape">,
  values: ValuesView,
  endValue = 0,
): (index: number) => Work<number> {
  const grid = gridOf(rules) as Grid<unknown>;
  let done = 0;
  function known(at: unknown): number | undefined {
    const place = grid.indexOf(at);
    const index = place ? indexIn(shape, place) : Infinity;
    return index < done ? values[index] : undefined;
  }
  let walk = new Walk(rules, { endValue, known });
  return (index) => {
    done = index;
    // What lies in the table need not be remembered twice.
    if (index % 2 ** 20 === 0) walk = new Walk(rules, { endValue, known });
    return walk.valueOf(grid.positionAt(placeIn(shape, index)));
  };
}

export function walkedSpans(job: Job, engine: Engine, endValue = 0): AsyncGenerator<Span> {
  return wholeSpans(job, engine, (cells, _arena, done) =>
    heapByHeapWithPauses(cells, done, job.to, walkerOn(job, cells.values(0, job.to), endValue)),
  );
}
