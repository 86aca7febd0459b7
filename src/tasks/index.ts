// The tasks, by name. Each runs alike on the caller's thread and in a worker.

import type { Rows } from "../engine/capRows.js";
import type { Job } from "../engine/job.js";
import type { Engine } from "../engine/spans.js";
import type { Step } from "../engine/step.js";
import type { Moves } from "../graphs/moves.js";
import { type ClassRequest, type ClassResult, proveClass } from "../laws/proveClass.js";
import type { ChunkResult, SearchRequest } from "../search/search.js";
import type { Stage } from "../sums/stages.js";
import { walk as verify, type Walked } from "../sums/walk.js";
import { type CollectRequest, collect, type IndexedTable } from "./collect.js";
import { graph, type Solved } from "./graph.js";
import { type PeriodItem, period } from "./period.js";
import { type PickRequest, pick } from "./pick.js";
import { rows } from "./rows.js";
import { type ScanItem, type ScanRequest, scan } from "./scan.js";
import { search } from "./search.js";

interface Signatures {
  collect: [CollectRequest, IndexedTable];
  period: [Parameters<typeof period>[0], PeriodItem];
  pick: [PickRequest, { values: Uint32Array }];
  search: [SearchRequest, ChunkResult];
  graph: [Moves, Solved | { cycle: number[] }];
  verify: [readonly Stage[], Walked];
  rows: [Job, Rows];
  proveClass: [ClassRequest, ClassResult];
  scan: [ScanRequest, ScanItem];
}

export type TaskName = keyof Signatures;
export type RequestOf<Name extends TaskName> = Signatures[Name][0];
export type ItemOf<Name extends TaskName> = Signatures[Name][1];
export type Steps<Name extends TaskName> = AsyncGenerator<Step<ItemOf<Name>>>;

const TASKS: { [Name in TaskName]: (request: RequestOf<Name>, engine: Engine) => Steps<Name> } = {
  collect,
  period,
  pick,
  rows,
  proveClass,
  graph,
  verify,
  search,
  scan,
};

export function startTask<Name extends TaskName>(
  name: Name,
  request: RequestOf<Name>,
  engine: Engine,
): Steps<Name> {
  return TASKS[name](request, engine);
}
