// `grundy table --caps`: a take-away game's values by heap and cap.

import { type CapRow, capTable } from "../../api/capTable.js";
import { InputError } from "../../base/errors.js";
import type { Game } from "../../rulesets/parse.js";
import { destinationOf } from "../output/destination.js";
import { print } from "../output/print.js";
import { withRun } from "../run.js";
import type { TableFlags } from "./table.js";

async function* textOf(rows: AsyncIterable<CapRow>, style: string): AsyncGenerator<string> {
  let head = { csv: "heap,cap,value\n", json: '{"rows":[' }[style] ?? "";
  for await (const { heap, values } of rows) {
    if (style === "csv")
      yield head + Array.from(values, (value, cap) => `${heap},${cap},${value}\n`).join("");
    else yield style === "json" ? `${head || ","}[${values.join()}]` : `${values.join(" ")}\n`;
    head = "";
  }
  yield style === "json" ? `${head}]}\n` : head;
}

export async function writeCaps(game: Game, count: string, flags: TableFlags): Promise<void> {
  const { json, out, from } = flags;
  const destination = out === undefined ? undefined : destinationOf(out, flags);
  const format = destination?.format ?? flags.format ?? "text";
  if (format !== "text" && format !== "csv")
    throw new InputError(`A table of caps is written as text or csv, not as ${format}.`);
  await withRun(flags, { unit: "heaps", listing: !destination }, async ({ options }) => {
    const rows = capTable(game, count, { ...options, from });
    if (!destination) {
      for await (const text of textOf(rows, json ? "json" : format)) await print(text);
      return;
    }
    const { writeWhole } = await import("../../io/fileSink.js");
    await writeWhole(destination, textOf(rows, format), options.signal);
    if (json) await print(`${JSON.stringify({ file: out })}\n`);
  });
}
