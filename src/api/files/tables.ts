// A table's file for each game of a file.

import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { secondsSince } from "../../base/work.js";
import type { Job } from "../../engine/job.js";
import type { Values } from "../../engine/values.js";
import { checkJob } from "../../game/jobs.js";
import { checksumSink } from "../../io/checksum.js";
import { checkDestination, type Destination, fileSink } from "../../io/fileSink.js";
import { attempt } from "../../io/files.js";
import { FORMATS } from "../../io/formats.js";
import { type GameOptions, readGames } from "../../io/readGames.js";
import type { Game } from "../../rulesets/parse.js";
import type { TaskOptions } from "../../runtime/runTask.js";
import { quietly } from "../../tables/run.js";
import { type CountInput, parseCount } from "../../text/numbers.js";
import { scanTable } from "../scan.js";
import { askedOf } from "../size.js";
import { tables } from "../tables.js";

interface Written {
  readonly index: number;
  readonly game: string;
  readonly file: string;
  checksum?: string;
}

interface Entry {
  readonly game: Game;
  readonly job: Job;
  readonly written: Written;
}

/** Longer tables go one at a time, straight to disk: held whole, several might not fit. */
const MOST_HELD_HEAPS = 2 ** 27;

/** `folder` has the format of every file, and what to do with one that is there. */
export async function writeTables(
  path: string,
  size: CountInput,
  folder: Destination & { readonly checksum?: boolean },
  reading: GameOptions,
  options: TaskOptions & { readonly signal: AbortSignal },
): Promise<{ count: number; files: Written[]; seconds: number }> {
  const started = performance.now();
  const count = parseCount(size, "The number of heaps");
  const entries = readGames(path, { ...reading, heapCount: count }, (game, index): Entry => {
    const name = `${String(index).padStart(4, "0")}-${game.name.slice(0, 40).replace(/[^\w-]/g, "_")}`;
    const file = join(folder.path, name + FORMATS[folder.format].extensions[0]);
    const job = checkJob(askedOf(game, "values", count, options));
    return { game, job, written: { index, game: game.name, file } };
  });
  await attempt(`make the folder ${folder.path}`, () => mkdir(folder.path, { recursive: true }));
  const held: Entry[] = [];
  const streamed: Entry[] = [];
  for (const entry of entries) {
    const exists = await checkDestination({ ...folder, path: entry.written.file });
    const isResumed = exists && folder.existing === "resume";
    (isResumed || count > MOST_HELD_HEAPS ? streamed : held).push(entry);
  }
  let done = 0;
  async function write({ job, written }: Entry, computed?: Values): Promise<void> {
    const toFile = () => fileSink({ ...folder, path: written.file }, job, options.signal);
    const toChecksum = () => checksumSink((checksum) => Object.assign(written, { checksum }));
    const listeners = folder.checksum ? [toChecksum, toFile] : [toFile];
    await scanTable(job, { ...quietly(options), listeners, computed });
    options.onProgress?.({ done: ++done, total: entries.length });
  }
  for (const entry of streamed) await write(entry);
  const games = held.map(({ game }) => game);
  for await (const { index, values } of tables(games, count, quietly(options)))
    await write(held[index], values);
  return { count, files: entries.map(({ written }) => written), seconds: secondsSince(started) };
}
