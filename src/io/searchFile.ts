// A search's file of rows, and the checkpoint that says how much of it is whole.
//
// Rows reach the disk before the checkpoint that counts them, and a checkpoint is replaced in one
// rename. So after any crash, cutting the rows to the checkpoint's length leaves a whole prefix.

import { constants, type FileHandle, open, stat } from "node:fs/promises";
import { crc32 } from "node:zlib";
import { InputError } from "../base/errors.js";
import { fromCheckedJson, toCheckedJson } from "../base/storedJson.js";
import type { ResultStore } from "../search/gather.js";
import type { SearchPlan } from "../search/plan.js";
import { headOfRows } from "../search/rows.js";
import type { Search } from "../search/search.js";
import { type Summary, SummaryBuilder } from "../search/summary.js";
import { checkDestination, type Existing } from "./fileSink.js";
import { attempt, checkpointOf, parseFile, readAt, writeAt } from "./files.js";
import { type Lock, lock } from "./lock.js";
import { ROUNDING, respellPlan } from "./migrations.js";
import { replaceFile } from "./replace.js";
import { idOf, isOfVersion1 } from "./searchId.js";

export const SEARCH_FORMAT = "grundy-search-checkpoint";
const VERSION = 2;
/** Of the field by which a shard's printed JSON can be merged. */
export const SHARD_FORMAT = { format: "grundy-search-shard", version: 1 };
const READ_BYTES = 2 ** 20;

export interface SearchCheckpoint {
  /** The same for every shard of one search. */
  readonly search: string;
  readonly plan: SearchPlan;
  readonly shard: readonly [number, number];
  readonly finished: boolean;
  readonly summary: Summary;
  /** The length of the rows' file up to the summary's last game, and its CRC-32. */
  readonly bytes: number;
  readonly checksum: number;
  /** Only of version 1, whose plan is in another dialect. */
  readonly isRounding?: boolean;
}

export function parseSearchCheckpoint(text: string): SearchCheckpoint {
  return fromCheckedJson(SEARCH_FORMAT, VERSION, text, (body: SearchCheckpoint, version) =>
    version === 1 ? { ...body, isRounding: true } : body,
  );
}

/** The bytes that a checkpoint counts. They are known to be right only once the last has come. */
export async function* countedBytes(
  file: FileHandle,
  path: string,
  { bytes, checksum }: SearchCheckpoint,
): AsyncGenerator<Buffer> {
  let sum = 0;
  for (let from = 0; from < bytes; from += READ_BYTES) {
    const part = await readAt(file, from, Math.min(READ_BYTES, bytes - from));
    sum = crc32(part, sum);
    yield part;
  }
  if (sum !== checksum)
    throw new InputError(`${path} has been changed or cut since its checkpoint was written.`);
}

export interface SearchFiles {
  readonly rows: string | undefined;
  readonly checkpoint: string;
  readonly existing: Existing;
}

async function earlierState(
  files: SearchFiles,
  search: Search,
): Promise<SearchCheckpoint | undefined> {
  const { rows, checkpoint, existing } = files;
  const hasRows = rows !== undefined && (await checkDestination({ path: rows, existing }, true));
  const hasCheckpoint = await checkDestination({ path: checkpoint, existing }, true);
  if (existing !== "resume") return undefined;
  if (!hasCheckpoint) {
    if (!hasRows || (await stat(rows)).size === 0) return undefined;
    throw new InputError(
      `${rows} has no checkpoint ${checkpoint} to resume from. Add --force to replace it.`,
    );
  }
  const { isRounding, ...state } = parseFile(checkpoint, parseSearchCheckpoint);
  const { plan, shard } = search;
  const isSameShard = String(state.shard) === String(shard) && state.plan.rows === plan.rows;
  const isSame = isRounding
    ? isOfVersion1(search, state.search, state.plan)
    : state.search === idOf(search);
  if (!isSameShard || !isSame)
    throw new InputError(
      `${checkpoint} is of another search, or another shard. Give the same flags as before.${isRounding ? roundingCure(state.plan) : ""}`,
    );
  // Its rows have been deleted, so the search starts again.
  if (rows !== undefined && !hasRows && checkpoint === checkpointOf(rows)) return undefined;
  return { ...state, search: idOf(search), plan };
}

function roundingCure(plan: SearchPlan): string {
  const { sets, where, sort, groupBy, versus, figure } = respellPlan(plan, ROUNDING);
  const family = sets.kind === "formulas" ? [sets.moves, ...sets.ranges] : [];
  const formulas = [...family, where, sort, groupBy, versus, figure].filter(Boolean);
  return formulas.length > 0 ? ` Its formulas are now spelt: ${formulas.join("   ")}` : "";
}

export async function openSearchFiles(
  files: SearchFiles,
  search: Search,
  signal?: AbortSignal,
): Promise<ResultStore> {
  const { rows: path, checkpoint } = files;
  const { plan, shard } = search;
  const action = `write ${path ?? checkpoint}`;
  const held: Lock = await attempt(action, () => lock(path ?? checkpoint, signal));
  let file: FileHandle | undefined;
  const close = async (): Promise<void> => {
    await file?.close();
    await held.release();
  };
  const summary = new SummaryBuilder(0).summary();
  let state: SearchCheckpoint = {
    search: idOf(search),
    plan,
    shard,
    finished: false,
    summary,
    bytes: 0,
    checksum: 0,
  };
  const save = async (summary: Summary, finished: boolean): Promise<void> => {
    await held.confirm();
    await file?.datasync();
    await replaceFile(
      checkpoint,
      toCheckedJson(SEARCH_FORMAT, VERSION, { ...state, summary, finished }),
    );
  };
  const append = async (text: string): Promise<void> => {
    const bytes = Buffer.from(text);
    if (!file || bytes.length === 0) return;
    await held.confirm();
    await writeAt(file, state.bytes, bytes);
    state = { ...state, bytes: state.bytes + bytes.length, checksum: crc32(bytes, state.checksum) };
  };
  try {
    await attempt(action, async () => {
      const earlier = await earlierState(files, search);
      if (earlier) state = earlier;
      else await save(summary, false);
      if (path === undefined) return;
      file = await open(path, constants.O_RDWR | constants.O_CREAT);
      for await (const _ of countedBytes(file, path, state));
      await file.truncate(state.bytes);
      if (state.bytes === 0) await append(headOfRows(search));
    });
  } catch (error) {
    await close();
    throw error;
  }
  const resumable = `${action} (--resume goes on from what it holds)`;
  return {
    summary: state.summary,
    add: (rows) => attempt(resumable, () => append(rows as string)),
    save: (summary, finished) => attempt(resumable, () => save(summary, finished)),
    close,
  };
}
