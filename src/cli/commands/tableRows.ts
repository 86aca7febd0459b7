// What `grundy table` prints a row at a time: a take-away game's caps, a family's games, or the files of some games.

import { type CapRow, capTable } from "../../api/capTable.js";
import { type FamilyRow, familyTable } from "../../api/files/familyTable.js";
import { writeTables } from "../../api/files/tables.js";
import { InputError } from "../../base/errors.js";
import { destinationOf, openOut, printResult, targetOf } from "../output/destination.js";
import { inPieces, print, printAll, toJson } from "../output/print.js";
import { unlessListing, withRun } from "../run.js";
import { gameAndCountIn, readingOf } from "../words.js";
import type { TableFlags } from "./table.js";

function formatOf(what: string, flags: TableFlags): "text" | "csv" {
  const { format = "text" } = flags.out === undefined ? flags : destinationOf(flags.out, flags);
  if (format === "text" || format === "csv") return format;
  throw new InputError(`${what} is written as text or csv, not as ${format}.`);
}

async function* capLines(rows: AsyncIterable<CapRow>, style: string): AsyncGenerator<string> {
  let head = { csv: "heap,cap,value\n", json: '{"rows":[' }[style] ?? "";
  for await (const { heap, values } of rows) {
    if (style === "csv")
      yield head + Array.from(values, (value, cap) => `${heap},${cap},${value}\n`).join("");
    else yield style === "json" ? `${head || ","}[${values.join()}]` : `${values.join(" ")}\n`;
    head = "";
  }
  yield style === "json" ? `${head}]}\n` : head;
}

async function runCaps(words: string[], flags: TableFlags): Promise<void> {
  const { game, count } = gameAndCountIn(words, flags);
  const { json, out, from } = flags;
  const format = formatOf("A table of caps", flags);
  const write = await openOut(flags);
  const style = json && out === undefined ? "json" : format;
  await withRun(flags, unlessListing("heaps", out === undefined), (options) =>
    write(capLines(capTable(game, count, { ...options, from }), style)),
  );
  if (json && out !== undefined) await print(`${toJson({ file: out })}\n`);
}

/** Every value has the same width, so that a heap is a column. */
function* textLines(rows: FamilyRow[]): Generator<string> {
  const nameWidth = rows.reduce((most, { game }) => Math.max(most, game.length), 0);
  let greatest = 0;
  for (const { values } of rows) for (const value of values) greatest = Math.max(greatest, value);
  const width = String(greatest).length;
  for (const { game, values } of rows) {
    const cells = Array.from(values, (value) => String(value).padStart(width));
    yield `${game.padStart(nameWidth)}  ${cells.join(" ")}\n`;
  }
}

function* csvLines(rows: FamilyRow[]): Generator<string> {
  yield `${[...Object.keys(rows[0].parameters), ...rows[0].values.keys()]}\n`;
  for (const { parameters, values } of rows) yield `${[...Object.values(parameters), ...values]}\n`;
}

function* jsonParts(rows: FamilyRow[]): Generator<string> {
  for (const [index, row] of rows.entries())
    yield (index > 0 ? "," : '{"rows":[') + toJson({ ...row, values: [...row.values] });
  yield "]}\n";
}

async function runFamily(count: string, flags: TableFlags): Promise<void> {
  const { family, range: ranges, json, out } = flags;
  const lines = formatOf("A family's table", flags) === "csv" ? csvLines : textLines;
  const write = await openOut(flags);
  const plot = targetOf(flags.plot, flags);
  const rows = await withRun(flags, "games", (options) =>
    familyTable({ family, ranges }, count, plot, options),
  );
  if (out !== undefined || !(json || plot)) await write(inPieces(lines(rows)));
  if (json) await printAll(jsonParts(rows));
}

async function runGames(path: string, count: string, flags: TableFlags): Promise<void> {
  const { out = "", format = flags.resume ? "bin" : "text", checksum } = flags;
  const folder = { ...destinationOf(out, { ...flags, format }), checksum };
  const result = await withRun(flags, "games", (options) =>
    writeTables(path, count, folder, readingOf(flags), options),
  );
  await printResult(flags, result, ({ files }) =>
    files.map(({ file, checksum }) => `${checksum ? `${checksum}  ` : ""}${file}\n`),
  );
}

export function runRows(words: string[], flags: TableFlags): Promise<void> {
  const { caps, games } = flags;
  if (caps) return runCaps(words, flags);
  if (words.length !== 1)
    throw new InputError(
      `With --${games === undefined ? "family" : "games"}, give only the number of heaps.`,
    );
  return games === undefined ? runFamily(words[0], flags) : runGames(games, words[0], flags);
}
