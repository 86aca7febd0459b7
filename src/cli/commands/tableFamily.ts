// `grundy table --family F --range R N`: a row of values for each game.

import { type FamilyGame, gamesOf } from "../../api/family.js";
import { parseHeapCount } from "../../api/size.js";
import { tables } from "../../api/tables.js";
import { InputError, tooBig } from "../../base/errors.js";
import { finishWork, type Work } from "../../base/work.js";
import { createValues, placeValues, type Values } from "../../engine/values.js";
import { checkDestination } from "../../io/fileSink.js";
import type { Chart } from "../../pictures/chart.js";
import { framed } from "../../pictures/frame.js";
import type { Picture } from "../../pictures/pixels.js";
import { checkPicture, greatestOf, rowsChart } from "../../pictures/table.js";
import { destinationOf, writeOut } from "../output/destination.js";
import { openPng } from "../output/plot.js";
import { inPieces, print, toJson } from "../output/print.js";
import { withRun } from "../run.js";
import type { TableFlags } from "./table.js";

const MOST_VALUES = 2 ** 26;

interface FamilyTables {
  readonly games: FamilyGame[];
  readonly count: number;
  /** Row after row. */
  readonly values: Values;
}

const rowAt = ({ count, values }: FamilyTables, index: number): Values =>
  values.subarray(index * count, (index + 1) * count);

/** Every value has the same width, so that a heap is a column. */
function* textLines(rows: FamilyTables): Generator<string> {
  const nameWidth = rows.games.reduce((most, { game }) => Math.max(most, game.length), 0);
  const width = String(finishWork(greatestOf(rows.values))).length;
  for (const [index, { game }] of rows.games.entries()) {
    const cells = Array.from(rowAt(rows, index), (value) => String(value).padStart(width));
    yield `${game.padStart(nameWidth)}  ${cells.join(" ")}\n`;
  }
}

function* csvLines(rows: FamilyTables): Generator<string> {
  const heaps = Array.from({ length: rows.count }, (_, heap) => heap);
  yield `${[...Object.keys(rows.games[0].parameters), ...heaps]}\n`;
  for (const [index, { parameters }] of rows.games.entries())
    yield `${[...Object.values(parameters), ...rowAt(rows, index)]}\n`;
}

function* jsonParts(rows: FamilyTables): Generator<string> {
  for (const [index, game] of rows.games.entries())
    yield (index > 0 ? "," : '{"rows":[') + toJson({ ...game, values: [...rowAt(rows, index)] });
  yield "]}\n";
}

function* drawRows(rows: FamilyTables): Work<Picture> {
  return yield* framed(yield* chartOf(rows));
}

/** Where one parameter rises evenly, it numbers the rows. */
function* chartOf({ games, count, values }: FamilyTables): Work<Chart> {
  const drawn = yield* rowsChart(values, count, ["game", "heap"]);
  const [first, second = first] = games.map(({ parameters }) => parameters);
  for (const [name, from] of Object.entries(first)) {
    const step = second[name] - from;
    if (step > 0 && games.every(({ parameters }, row) => parameters[name] === from + row * step))
      return { ...drawn, y: { name, from, to: from + games.length * step, step } };
  }
  return drawn;
}

export async function runFamily(words: string[], flags: TableFlags): Promise<void> {
  const { family, range: ranges, json, out, plot } = flags;
  if (words.length !== 1) throw new InputError("With --family, give only the number of heaps.");
  const count = parseHeapCount(words[0]);
  const games = gamesOf({ family, ranges });
  if (games.length === 0) throw new InputError("This family has no game.");
  if (games.length * count > MOST_VALUES)
    throw tooBig(`A family's table has at most 2^26 values, and this has ${games.length * count}.`);
  const destination = out === undefined ? undefined : destinationOf(out, flags);
  const format = destination?.format ?? flags.format ?? "text";
  if (format !== "text" && format !== "csv")
    throw new InputError(`A family's table is written as text or csv, not as ${format}.`);
  if (destination) await checkDestination(destination);
  if (plot !== undefined) checkPicture(games.length * count, { width: count });
  const writePlot = plot === undefined ? undefined : await openPng(plot, flags);
  const rows = await withRun(flags, { unit: "games", listing: false }, async ({ options }) => {
    const names = games.map(({ game }) => game);
    let values = createValues(1, games.length * count);
    for await (const table of tables(names, count, { ...options, ordered: true }))
      values = placeValues(values, table.values, table.index * count);
    return { games, count, values };
  });
  await writePlot?.(drawRows(rows));
  const lines = format === "csv" ? csvLines(rows) : textLines(rows);
  if (destination || !(json || writePlot)) await writeOut(flags, inPieces(lines));
  if (json) for (const piece of inPieces(jsonParts(rows))) await print(piece);
}
