// Joins the shards of a search into what one run would have given.

import { existsSync } from "node:fs";
import { open } from "node:fs/promises";
import * as v from "valibot";
import { InputError } from "../base/errors.js";
import { parseShape } from "../base/shapes.js";
import { checkFormat, fingerprint, parseJson } from "../base/storedJson.js";
import { compile } from "../search/compile.js";
import { headOfRows } from "../search/rows.js";
import { SUMMARY } from "../search/shapes.js";
import { type Summary, SummaryBuilder } from "../search/summary.js";
import { attempt, checkpointOf, parseFile } from "./files.js";
import {
  countedBytes,
  parseSearchCheckpoint,
  SEARCH_FORMAT,
  type SearchCheckpoint,
  SHARD_FORMAT,
} from "./searchFile.js";

export interface Shard {
  readonly path: string;
  readonly search: string;
  readonly index: number;
  readonly of: number;
  readonly top: number;
  readonly summary: Summary;
  /** Only if `path` has the rows. */
  readonly checkpoint?: SearchCheckpoint;
}

const PRINTED = v.object({
  search: v.string(),
  index: v.number(),
  of: v.number(),
  top: v.number(),
  sum: v.optional(v.string()),
});

function shardOf(path: string, checkpoint: SearchCheckpoint): Shard {
  const { search, shard, plan, summary, finished } = checkpoint;
  if (!finished)
    throw new InputError("This shard is not finished. Run its command again with --resume.");
  return { path, search, index: shard[0], of: shard[1], top: plan.top, summary };
}

/** A file of rows with its checkpoint beside it, a checkpoint, or what `--json` printed. */
function readShard(path: string): Shard {
  if (existsSync(checkpointOf(path))) {
    return parseFile(checkpointOf(path), (text) => {
      const checkpoint = parseSearchCheckpoint(text);
      return { ...shardOf(path, checkpoint), checkpoint };
    });
  }
  return parseFile(path, (text) => {
    if (text.startsWith(`{"format":"${SEARCH_FORMAT}"`))
      return shardOf(path, parseSearchCheckpoint(text));
    if (!/^\s*\{[\s\S]*"shard"/.test(text))
      throw new InputError(
        `This is not a shard. A file of rows needs ${checkpointOf(path)} beside it.`,
      );
    const printed = parseJson(text) as { shard?: unknown };
    const shard = checkFormat(printed.shard, SHARD_FORMAT.format, SHARD_FORMAT.version);
    const { sum, ...fields } = parseShape(PRINTED, shard, "shard");
    const summary = parseShape(SUMMARY, printed, "result");
    if (sum !== undefined && sum !== sumOfShard(fields.index, fields.of, summary))
      throw new InputError("This shard has been changed: it fails its checksum.");
    return { path, ...fields, summary };
  });
}

function addsUp({ games, matched, unresolved, periodSum, histogram }: Summary): boolean {
  const sumOf = (amount: (bar: Summary["histogram"][number]) => number): number =>
    histogram.reduce((sum, bar) => sum + amount(bar), 0);
  return (
    matched + unresolved <= games &&
    matched === sumOf((bar) => bar.games) &&
    periodSum === sumOf((bar) => bar.games * bar.period)
  );
}

/** Of a printed shard's place and counts. A shard may lack it. */
export function sumOfShard(index: number, of: number, summary: Summary): string {
  const { games, unresolved, matched, periodSum, preperiodSum } = summary;
  return fingerprint([index, of, games, unresolved, matched, periodSum, preperiodSum].join());
}

/** Every shard of one search, once each, in order. */
export function readShards(paths: string[]): Shard[] {
  // A pattern such as shard* names each file's checkpoint too.
  const named = paths.filter((path) => !paths.some((other) => checkpointOf(other) === path));
  const shards = named.map(readShard).sort((a, b) => a.index - b.index);
  const [first] = shards;
  for (const [place, { path, search, of, index }] of shards.entries()) {
    if (search !== first.search || of !== first.of)
      throw new InputError(`${first.path} and ${path} are shards of different searches.`);
    if (index === shards[place - 1]?.index)
      throw new InputError(
        `Shard ${index}/${of} is given twice: ${shards[place - 1].path} and ${path}.`,
      );
  }
  const stray = shards.find(({ index, of }) => !Number.isInteger(index) || index < 1 || index > of);
  if (stray)
    throw new InputError(`${stray.path} says that it is shard ${stray.index} of ${stray.of}.`);
  // Shards differ by at most one game, and every game is unresolved, kept or dropped.
  const fewest = Math.min(...shards.map(({ summary }) => summary.games));
  const changed = shards.find(({ summary }) => summary.games > fewest + 1 || !addsUp(summary));
  if (changed)
    throw new InputError(
      `The counts of ${changed.path} and the other shards do not add up, so one has been changed.`,
    );
  const gap = shards.findIndex(({ index }, place) => index !== place + 1);
  if (shards.length < first.of)
    throw new InputError(`Shard ${(gap < 0 ? shards.length : gap) + 1}/${first.of} is missing.`);
  return shards;
}

export function mergeSummaries(shards: Shard[]): Summary {
  const summaries = new SummaryBuilder(shards[0].top);
  for (const { summary } of shards) summaries.merge(summary);
  return summaries.summary();
}

export async function* mergedRows(shards: Shard[], format: string): AsyncGenerator<Uint8Array> {
  for (const { path, checkpoint, index } of shards) {
    if (checkpoint?.plan.rows !== format)
      throw new InputError(`${path} has no ${format} rows to merge.`);
    let skipped = index === 1 ? 0 : Buffer.byteLength(headOfRows(compile(checkpoint.plan)));
    const file = await attempt(`read ${path}`, () => open(path));
    try {
      for await (const part of countedBytes(file, path, checkpoint)) {
        yield part.subarray(skipped);
        skipped = 0;
      }
    } finally {
      await file.close();
    }
  }
}
