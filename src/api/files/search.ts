// A search whose games, rows, checkpoint and plot are in files, or which is one shard of a whole.

import { InputError, quote } from "../../base/errors.js";
import type { Existing, Target } from "../../io/fileSink.js";
import { type GameOptions, readGames } from "../../io/readGames.js";
import { openSearchFiles, SHARD_FORMAT } from "../../io/searchFile.js";
import { idOf } from "../../io/searchId.js";
import type { TaskOptions } from "../../runtime/runTask.js";
import { checkedName } from "../../search/families/list.js";
import type { ResultStore } from "../../search/gather.js";
import { type Family, planOf, type Question, type RowFormat } from "../../search/plan.js";
import { headOfRows } from "../../search/rows.js";
import { type Search, searchOf } from "../../search/search.js";
import { parseCount } from "../../text/numbers.js";
import { runSearch, type SearchResult } from "../search.js";

export type { RowFormat };

export interface FileSearch extends Omit<Family, "games">, Question, GameOptions {
  /** A file with a game to a line. */
  readonly games?: string;
  /** As `i/n`. */
  readonly shard?: string;
  readonly format?: RowFormat;
  /** Where the rows go: a path, or a stream. */
  readonly rows?: string | ((text: string) => Promise<void>);
  readonly checkpoint?: string;
  readonly existing: Existing;
  readonly plot?: Target;
  readonly gpu?: boolean;
  /** Of a cluster, which then computes. */
  readonly cluster?: { readonly redis?: string };
}

function parseShard(text = "1/1"): [number, number] {
  const [index, of, extra] = text.split("/");
  if (of === undefined || extra !== undefined)
    throw new InputError(`A shard is i/n, from 1/n to n/n; got ${quote(text)}.`);
  const shards = parseCount(of, "The number of shards", 1);
  return [parseCount(index, "A shard's number", 1, shards), shards];
}

function streamStore(search: Search, put: (text: string) => Promise<void>): ResultStore {
  let head = headOfRows(search);
  const add = async (rows: string): Promise<void> => {
    await put(head + rows);
    head = "";
  };
  return { add, save: () => add("") };
}

/** By this field, a shard's result can be merged. */
async function shardOf(search: Search, result: SearchResult): Promise<object> {
  const { sumOfShard } = await import("../../io/mergeShards.js");
  const [index, of] = search.shard;
  const sum = sumOfShard(index, of, result);
  return { ...SHARD_FORMAT, search: idOf(search), index, of, top: search.plan.top, sum };
}

/** `report` gets the result before the plot is drawn, which may be refused. */
export async function searchWithFiles(
  asked: FileSearch,
  options: TaskOptions,
  report: (result: SearchResult & { readonly shard?: object }, figure?: string) => Promise<void>,
): Promise<void> {
  const { games, rows, checkpoint, existing, plot, cluster, fit, gpu } = asked;
  const points = plot !== undefined;
  const plan = planOf(
    { ...asked, games: games === undefined ? undefined : [], points },
    asked.format,
  );
  const list =
    games === undefined ? undefined : readGames(games, asked, (game) => checkedName(game, plan));
  const search = searchOf(plan, list, parseShard(asked.shard));
  const name = (): string => `search ${idOf(search)} ${search.shard}`;
  const writePlot = plot && (await (await import("./plot.js")).openPng(plot, name(), options));
  function openStore(): ResultStore | Promise<ResultStore> | undefined {
    if (typeof rows === "function") return streamStore(search, rows);
    if (checkpoint === undefined) return undefined;
    return openSearchFiles({ rows, checkpoint, existing }, search, options.signal);
  }
  const onCluster = async () =>
    (await import("../../cluster/coordinator.js")).coordinate(search, {
      ...options,
      ...cluster,
      gpu,
    });
  const ends = { openStore, openBackEnds: cluster && onCluster };
  const { points: drawn, ...result } = await runSearch(search, {
    ...options,
    ...ends,
    fit,
    gpu,
    points,
  });
  const shard = asked.shard === undefined ? undefined : await shardOf(search, result);
  await report({ ...result, shard }, plan.figure);
  if (drawn) await writePlot?.({ kind: "points", ...drawn });
}
