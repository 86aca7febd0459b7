// Runs `grundy search`: here or on a cluster, with or without files.

import { runSearch, type SearchResult } from "../../api/search.js";
import { InputError, quote } from "../../base/errors.js";
import { parseFile } from "../../io/files.js";
import { openSearchFiles, SHARD_FORMAT } from "../../io/searchFile.js";
import { idOf } from "../../io/searchId.js";
import { chart } from "../../pictures/chart.js";
import { framed } from "../../pictures/frame.js";
import { localRunner } from "../../search/backEnds/localRunner.js";
import { nameOf } from "../../search/families/list.js";
import { type Family, planOf, type Question } from "../../search/plan.js";
import { headOfRows } from "../../search/rows.js";
import type { ResultStore, Search } from "../../search/search.js";
import { searchOf } from "../../search/search.js";
import { inLine } from "../../text/movesFile.js";
import { parseCount } from "../../text/numbers.js";
import { gameLines, readGame } from "../input/game.js";
import {
  checkpointPath,
  existingOf,
  isOnStdout,
  type ResumeFlags,
  STDOUT,
} from "../output/destination.js";
import { print } from "../output/print.js";
import { type ReportFlags, reportSearch, rowFormatOf } from "../output/searchReport.js";
import { type Run, type RunFlags, withRun } from "../run.js";

export interface SearchFlags
  extends RunFlags,
    ResumeFlags,
    ReportFlags,
    Omit<Family, "games" | "ranges">,
    Question {
  readonly range?: string[];
  readonly games?: string;
  readonly shard?: string;
  readonly plot?: string;
  readonly redis?: string | true;
}

function parseShard(text = "1/1"): [number, number] {
  const [index, of, extra] = text.split("/");
  if (of === undefined || extra !== undefined)
    throw new InputError(`A shard is i/n, from 1/n to n/n; got ${quote(text)}.`);
  const shards = parseCount(of, "The number of shards", 1);
  return [parseCount(index, "A shard's number", 1, shards), shards];
}

function searchOfFlags(flags: SearchFlags): Search {
  const { games } = flags;
  const plan = planOf(
    {
      ...flags,
      ranges: flags.range,
      games: games === undefined ? undefined : [],
      points: flags.plot !== undefined,
    },
    rowFormatOf(flags),
  );
  const list =
    games === undefined
      ? undefined
      : parseFile(games, (text) =>
          gameLines(text).map((line) =>
            inLine(line, () => nameOf(readGame(line.text, flags), plan)),
          ),
        );
  return searchOf(plan, list, parseShard(flags.shard));
}

function printingStore({ plan }: Search): ResultStore {
  let head = headOfRows(plan);
  const add = async (rows: string): Promise<void> => {
    await print(head + rows);
    head = "";
  };
  return { add, save: () => add("") };
}

async function compute(
  search: Search,
  flags: SearchFlags,
  { options }: Run,
): Promise<SearchResult> {
  const { out: rows, redis, fit, gpu } = flags;
  const { onNotice, signal } = options;
  const checkpoint = checkpointPath(flags, redis !== undefined);
  // On a cluster, the same command picks a search up.
  const existing = redis !== undefined && !flags.force ? "resume" : existingOf(flags);
  const cluster =
    redis === undefined
      ? undefined
      : await (await import("../../cluster/coordinator.js")).coordinate(search, {
          redis: redis === true ? undefined : redis,
          signal,
          onNotice,
          gpu,
        });
  let files: Awaited<ReturnType<typeof openSearchFiles>> | undefined;
  try {
    if (checkpoint !== undefined)
      files = await openSearchFiles({ rows, checkpoint, existing }, search, signal);
    return await runSearch(
      search,
      cluster ?? localRunner({ ...options, gpu }),
      rows === STDOUT ? printingStore(search) : (files ?? (await cluster?.store())),
      { ...options, fit, points: flags.plot !== undefined },
    );
  } finally {
    await files?.close();
    await cluster?.close();
  }
}

export async function runSearchCommand(flags: SearchFlags): Promise<void> {
  const search = searchOfFlags(flags);
  const listing = isOnStdout(flags);
  const writePlot =
    flags.plot === undefined
      ? undefined
      : await (await import("../output/plot.js")).openPng(
          flags.plot,
          flags,
          `search ${idOf(search)} ${search.shard}`,
        );
  const { points, ...result } = await withRun(flags, { unit: "games", listing }, (run) =>
    compute(search, flags, run),
  );
  const [index, of] = search.shard;
  const shard = flags.shard && {
    ...SHARD_FORMAT,
    search: idOf(search),
    index,
    of,
    top: search.plan.top,
    sum: (await import("../../io/mergeShards.js")).sumOfShard(index, of, result),
  };
  const { where, figure } = search.plan;
  const asked = { ...flags, figure, hasCondition: where !== undefined };
  await reportSearch({ ...result, shard, plot: flags.plot }, asked);
  if (points) await writePlot?.(framed(chart(points)));
}
