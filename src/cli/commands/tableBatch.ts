// `grundy table --games FILE N --out DIR`: a file for each game.

import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { askedJob } from "../../api/size.js";
import { tables } from "../../api/tables.js";
import { InputError } from "../../base/errors.js";
import type { Job } from "../../engine/job.js";
import type { Values } from "../../engine/values.js";
import { checkDestination, type Destination, fileSink } from "../../io/fileSink.js";
import { attempt, parseFile } from "../../io/files.js";
import { FORMATS } from "../../io/formats.js";
import type { Game } from "../../rulesets/parse.js";
import { secondsSince } from "../../runtime/runTask.js";
import { inLine } from "../../text/movesFile.js";
import { parseCount } from "../../text/numbers.js";
import { gameLines, readGame } from "../input/game.js";
import { destinationOf } from "../output/destination.js";
import { print, toJson } from "../output/print.js";
import { type Run, withRun } from "../run.js";
import type { TableFlags } from "./table.js";
import { writeTable } from "./writeTable.js";

interface Entry {
  readonly game: Game;
  readonly job: Job;
  readonly destination: Destination;
  checksum?: string;
}

/** Longer tables go one at a time, straight to disk: held whole, several might not fit. */
const MOST_HELD_HEAPS = 2 ** 27;

function readEntries(path: string, count: number, flags: TableFlags, run: Run): Entry[] {
  const format = flags.format ?? (flags.resume ? "bin" : "text");
  return parseFile(path, (text) => {
    return gameLines(text).map((line, index) =>
      inLine(line, () => {
        const game = readGame(line.text, flags, count);
        const name = `${String(index).padStart(4, "0")}-${game.name.slice(0, 40).replace(/[^\w-]/g, "_")}`;
        const file = join(flags.out ?? "", name + FORMATS[format].extensions[0]);
        return {
          game,
          job: askedJob(game, "values", count, run.options.kernel),
          destination: destinationOf(file, { ...flags, format }),
        };
      }),
    );
  });
}

async function writeAll(
  entries: Entry[],
  count: number,
  flags: TableFlags,
  run: Run,
): Promise<void> {
  const { options } = run;
  await attempt(`make the folder ${flags.out}`, () => mkdir(flags.out ?? "", { recursive: true }));
  const held: Entry[] = [];
  const streamed: Entry[] = [];
  for (const entry of entries) {
    const resumed = (await checkDestination(entry.destination)) && flags.resume;
    (resumed || count > MOST_HELD_HEAPS ? streamed : held).push(entry);
  }
  let done = 0;
  const quiet = { ...options, onProgress: undefined };
  async function write(entry: Entry, values?: Values): Promise<void> {
    const sink = await fileSink(entry.destination, entry.job, options.signal);
    const wanted = { checksum: flags.checksum };
    entry.checksum = (
      await writeTable(entry.job, sink, wanted, { ...run, options: quiet }, values)
    ).checksum;
    options.onProgress?.({ done: ++done, total: entries.length });
  }
  for (const entry of streamed) await write(entry);
  for await (const { index, values } of tables(
    held.map(({ game }) => game),
    count,
    quiet,
  )) {
    await write(held[index], values);
  }
}

export async function runBatch(words: string[], flags: TableFlags): Promise<void> {
  if (words.length !== 1) throw new InputError("With --games, give only the number of heaps.");
  const count = parseCount(words[0], "The number of heaps");
  const started = performance.now();
  const entries = await withRun(flags, { unit: "games", listing: false }, async (run) => {
    const all = readEntries(flags.games ?? "", count, flags, run);
    await writeAll(all, count, flags, run);
    return all;
  });
  const files = entries.map(({ game, destination, checksum }, index) => ({
    index,
    game: game.name,
    file: destination.path,
    checksum,
  }));
  if (flags.json) await print(`${toJson({ count, files, seconds: secondsSince(started) })}\n`);
  else
    await print(
      files.map(({ file, checksum }) => `${checksum ? `${checksum}  ` : ""}${file}\n`).join(""),
    );
}
