// Runs `grundy search`: here or on a cluster, with or without files.

import { runSearch, type SearchResult } from "../api/search.js";
import { InputError, quote } from "../errors.js";
import { parseFile } from "../formats/files.js";
import { openSearchFiles, SHARD_FORMAT } from "../formats/searchFile.js";
import { idOf } from "../formats/searchId.js";
import { inLine } from "../language/movesFile.js";
import { parseCount } from "../language/numbers.js";
import { chart } from "../pictures/chart.js";
import { framed } from "../pictures/frame.js";
import { localRunner } from "../run/localRunner.js";
import { nameOf } from "../search/families/list.js";
import { type Family, planOf, type Question } from "../search/plan.js";
import { headOfRows } from "../search/rows.js";
import type { Ledger, Search } from "../search/search.js";
import { searchOf } from "../search/search.js";
import { checkpointPath, existingOf, isOnStdout, type ResumeFlags, STDOUT } from "./destination.js";
import { gameLines, readGame } from "./input.js";
import { print } from "./output.js";
import { type Run, type RunFlags, withRun } from "./run.js";
import { type ReportFlags, reportSearch, rowFormatOf } from "./searchReport.js";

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

function printingLedger({ plan }: Search): Ledger {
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
      : await (await import("../cluster/coordinator.js")).coordinate(search, {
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
      rows === STDOUT ? printingLedger(search) : (files ?? (await cluster?.ledger())),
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
      : await (await import("./plot.js")).openPng(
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
    sum: (await import("../formats/mergeShards.js")).sumOfShard(index, of, result),
  };
  const { where, figure } = search.plan;
  const asked = { ...flags, figure, hasCondition: where !== undefined };
  await reportSearch({ ...result, shard, plot: flags.plot }, asked);
  if (points) await writePlot?.(framed(chart(points)));
}
