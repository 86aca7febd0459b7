// What the command draws, as a task. Only Node runs it, where it stays on the caller's thread.

import type { Work } from "../base/work.js";
import { taskOf } from "../engine/task.js";
import { type Axis, chart } from "./chart.js";
import { framed } from "./frame.js";
import type { Picture } from "./pixels.js";
import { drawTable, type PictureOptions, rowsChart } from "./table.js";

export type Plot =
  | ({ readonly kind: "table"; readonly values: ArrayLike<number> } & PictureOptions)
  | ({ readonly kind: "points" } & Parameters<typeof chart>[0])
  | {
      readonly kind: "rows";
      readonly values: ArrayLike<number>;
      readonly columns: number;
      /** Of the axes down and across. */
      readonly names: readonly string[];
      /** In place of an axis that counts the rows. */
      readonly down?: Axis;
    };

function* draw(plot: Plot): Work<Picture> {
  if (plot.kind === "table") return yield* drawTable(plot.values, plot);
  if (plot.kind === "points") return yield* framed(chart(plot));
  const drawn = yield* rowsChart(plot.values, plot.columns, plot.names);
  return yield* framed({ ...drawn, y: plot.down ?? drawn.y });
}

export const plotTask = taskOf<Plot, Picture>(
  { name: "plot", total: ({ values }) => values.length },
  draw,
);
