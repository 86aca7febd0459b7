// A row of values for each game of a family, and their plot.

import { InputError, tooBig } from "../../base/errors.js";
import { createValues, placeValues, type Values } from "../../engine/values.js";
import type { Target } from "../../io/fileSink.js";
import type { Axis } from "../../pictures/chart.js";
import { checkPicture } from "../../pictures/table.js";
import type { RunOptions } from "../../runtime/options.js";
import type { CountInput } from "../../text/numbers.js";
import { type FamilyGame, gamesOf } from "../family.js";
import { parseHeapCount } from "../size.js";
import { tables } from "../tables.js";
import { openPng } from "./plot.js";

export interface FamilyRow extends FamilyGame {
  readonly values: Values;
}

const MOST_VALUES = 2 ** 26;

/** Where one parameter rises evenly, it numbers the rows. */
function axisOf(games: FamilyGame[]): Axis | undefined {
  const [first, second = first] = games.map(({ parameters }) => parameters);
  for (const [name, from] of Object.entries(first)) {
    const step = second[name] - from;
    if (step > 0 && games.every(({ parameters }, row) => parameters[name] === from + row * step))
      return { name, from, to: from + games.length * step, step };
  }
  return undefined;
}

export async function familyTable(
  family: Parameters<typeof gamesOf>[0],
  size: CountInput,
  plot: Target | undefined,
  options: RunOptions,
): Promise<FamilyRow[]> {
  const count = parseHeapCount(size);
  const games = gamesOf(family);
  const total = games.length * count;
  if (games.length === 0) throw new InputError("This family has no game.");
  if (total > MOST_VALUES)
    throw tooBig(`A family's table has at most 2^26 values, and this has ${total}.`);
  if (plot) checkPicture(total, { width: count });
  const writePlot = plot && (await openPng(plot, "", options));
  const names = games.map(({ game }) => game);
  let values = createValues(1, total);
  for await (const table of tables(names, count, { ...options, ordered: true }))
    values = placeValues(values, table.values, table.index * count);
  await writePlot?.({
    kind: "rows",
    values,
    columns: count,
    names: ["game", "heap"],
    down: axisOf(games),
  });
  return games.map((game, row) => ({
    ...game,
    values: values.subarray(row * count, (row + 1) * count),
  }));
}
