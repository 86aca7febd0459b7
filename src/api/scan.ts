// The calls that pass over a table once, without holding it: `stream`, `statistics`, `outcomes`.

import { InputError, RunError } from "../base/errors.js";
import { checkKeys } from "../base/optionKeys.js";
import { yieldToEventLoop } from "../base/platform.js";
import { secondsSince } from "../base/work.js";
import type { Job } from "../engine/job.js";
import type { Chunk, Values } from "../engine/values.js";
import { checkJob, longestTable, losingByTheorem, resolve } from "../game/jobs.js";
import type { Listener } from "../io/sink.js";
import { solverOf } from "../rulesets/index.js";
import { type GameInput, rulesOf } from "../rulesets/parse.js";
import type { RunOptions } from "../runtime/options.js";
import { runCall, type TaskOptions } from "../runtime/runTask.js";
import { plannedJob } from "../tables/plannedJob.js";
import { scan } from "../tables/run.js";
import type { ScanItem, ScanRequest } from "../tables/scan.js";
import type { FirstHeap, Totals } from "../tables/tally.js";
import { type CountInput, parseCount, parseWhole } from "../text/numbers.js";
import { askedOf, type SizeInput } from "./size.js";

export interface StreamOptions extends RunOptions {
  /** The first heap; 0 by default. */
  readonly from?: CountInput;
  /** The heap to stop before. By default, as far as the game can go. For a board, its size. */
  readonly to?: SizeInput;
}

export interface StatisticsOptions extends RunOptions {
  /** The first heap; 0 by default. */
  readonly from?: CountInput;
  /** Also counts the losing heaps by their remainder on division by this. */
  readonly mod?: CountInput;
  /** Called with the first heap of each value, as it is found. */
  readonly onRecord?: (record: FirstHeap) => void;
}

export interface OutcomesOptions extends RunOptions {
  /** Gets the next losing heaps as they are found, and the heap below which all are now known. */
  readonly onLosing?: (losing: Float64Array, known: number) => void;
}

export interface Statistics extends Totals {
  /** Of a board, whose cells then count as its heaps, row by row. */
  readonly shape?: readonly number[];
  /** All the computing, from planning to the last count. */
  readonly seconds: number;
}

const MOST_MOD = 1_000_000;
/** 2 GiB of doubles. */
const MOST_LOSING = 2 ** 28;

const tooManyLose = (job: Job): string =>
  `Over 2^28 of these ${job.to} heaps lose, which is too big for memory. Ask for fewer, or use the command line.`;

function parseMod(mod: CountInput | undefined): number | undefined {
  return mod === undefined ? undefined : parseCount(mod, "The modulus", 1, MOST_MOD);
}

/** Each is opened once the job is known. They finish in the other order. */
export type Listeners = ((job: Job) => Promise<Listener> | Listener)[];

interface ScanOptions extends TaskOptions, Omit<StatisticsOptions, "from"> {
  readonly stats?: boolean;
  readonly listeners?: Listeners;
  /** The table, if it is already computed. It then has no statistics. */
  readonly computed?: Values;
}

const PIECE_HEAPS = 2 ** 20;

function* itemsOf(values: Values, { signal }: RunOptions): Generator<ScanItem> {
  for (let from = 0; from < values.length; from += PIECE_HEAPS) {
    signal?.throwIfAborted();
    yield { from, values: values.subarray(from, from + PIECE_HEAPS) };
  }
}

/** The one pass over a table, which the command makes too. Without `stats`, it gives no totals. */
export async function scanTable(
  asked: Job,
  options: ScanOptions,
): Promise<Partial<Statistics> & Pick<Statistics, "count" | "seconds">> {
  const started = performance.now();
  const { stats: tally = false, listeners = [], onRecord, computed } = options;
  const mod = parseMod(options.mod);
  const copy = listeners.length > 0;
  const job = computed ? asked : await plannedJob(asked, options, !copy && mod === undefined);
  const open: Listener[] = [];
  let totals: Totals | undefined;
  try {
    for (const listener of listeners) open.unshift(await listener(job));
    const { stored, readBack } = open.find((each) => each.readBack) ?? {};
    const request = { job, copy, tally, mod, records: onRecord !== undefined };
    const items = computed
      ? itemsOf(computed, options)
      : scan(request, { ...options, stored, readBack });
    for await (const item of items) {
      const { from, to = from, values, losing, records = [] } = item;
      for (const record of records) onRecord?.(record);
      for (const each of open) {
        if (values) await each.write?.({ from, values });
        if (losing) await each.writeLosing?.(losing, to);
      }
      totals = item.totals;
    }
    for (const each of open) await each.finish?.();
  } finally {
    for (const each of open) await each.close?.();
  }
  const { from, to, shape } = job;
  return { count: to - from, ...totals, ...(shape && { shape }), seconds: secondsSince(started) };
}

/** Undefined unless a theorem gives the losing heaps. The count may then be of any size. */
export function outcomesByTheorem(
  game: GameInput,
  size: CountInput,
  options: Pick<StatisticsOptions, "kernel" | "mod">,
):
  | {
      losing: bigint[];
      totals: Pick<Statistics, "zeros" | "residues" | "seconds"> & { count: bigint };
    }
  | undefined {
  const started = performance.now();
  const losingBelow = losingByTheorem(resolve(rulesOf(game), "outcomes", options.kernel));
  if (!losingBelow) return undefined;
  const count = parseWhole(size, "The number of heaps");
  const mod = parseMod(options.mod);
  const losing = losingBelow(count);
  const residues = mod === undefined ? undefined : new Array<number>(mod).fill(0);
  if (residues) for (const heap of losing) residues[Number(heap % BigInt(residues.length))]++;
  return {
    losing,
    totals: { count, zeros: losing.length, residues, seconds: secondsSince(started) },
  };
}

/**
 * The values of a range of heaps, chunk by chunk. Nothing is computed until the next chunk is
 * asked for, and a finite set needs memory only for its greatest move. Later chunks may be wider.
 * @throws {@link InputError} on a bad game or range, when the first chunk is asked for.
 * @example
 * for await (const { from, values } of stream("2,5,7", { from: 1e11, to: 1e11 + 3 })) {
 *   console.log(from, values); // 100000000000 Uint8Array [0, 3, 1]
 * }
 */
export async function* stream(
  game: GameInput,
  options: StreamOptions = {},
): AsyncGenerator<Chunk, void> {
  checkKeys(options, "from", "to");
  const asked = askedOf(game, "values", options.to ?? 2 ** 53, options);
  const isOpenEnded = options.to === undefined;
  if (isOpenEnded && asked.shape)
    throw new InputError("A board needs its size, as the option to.", { field: "to" });
  const to = isOpenEnded ? Math.max(longestTable(asked, asked.to), asked.from + 1) : asked.to;
  const job = { isOpenEnded, ...(await plannedJob({ ...asked, to }, options)) };
  const request = { job, copy: true, tally: false };
  const after = (item: ScanItem): ScanRequest => ({
    ...request,
    job: { ...job, from: item.from + (item.values?.length ?? 0) },
  });
  for await (const item of scan(request, options, after)) {
    if (item.values) yield { from: item.from, values: item.values };
  }
}

/**
 * The statistics of heaps 0 to `count - 1`, in no more memory than {@link stream} needs.
 * @throws {@link InputError} on a bad game or count, before allocating.
 * @example
 * const { max, zeros, firstHeaps } = await statistics("squares", 1e6); // 168, 13952, [0, 1, 4, 25, ...]
 */
export function statistics(
  game: GameInput,
  count: SizeInput,
  options: StatisticsOptions = {},
): Promise<Statistics> {
  return runCall(options, ["from", "mod", "onRecord"], () => {
    const asked = askedOf(game, "values", count, options);
    return () => scanTable(asked, { ...options, stats: true }) as Promise<Statistics>;
  });
}

/**
 * The losing heaps (P-positions) below `count`, ascending. Far cheaper than their values. A board's are
 * given as the indexes that `table` has them at.
 * @throws {@link InputError} on a bad game or count, before allocating.
 * @throws {@link RunError} if more than 2^28 heaps lose.
 * @example
 * await outcomes("squares", 13); // Float64Array [0, 2, 5, 7, 10, 12]
 */
export function outcomes(
  game: GameInput,
  count: SizeInput,
  options: OutcomesOptions = {},
): Promise<Float64Array<ArrayBuffer>> {
  return runCall(options, ["onLosing"], () => {
    const asked = askedOf(game, "outcomes", count, { kernel: options.kernel });
    const byTheorem = losingByTheorem(asked);
    if (byTheorem)
      return async () => {
        const losing = Float64Array.from(byTheorem(BigInt(asked.to)), Number);
        options.onLosing?.(losing, asked.to);
        return losing;
      };
    const job = checkJob(asked);
    if (solverOf(job.rules).estimates.leastLosing(job.rules, job.to) > MOST_LOSING)
      throw new InputError(tooManyLose(job));
    return () => collectLosing(job, options);
  });
}

async function collectLosing(
  job: Job,
  options: OutcomesOptions,
): Promise<Float64Array<ArrayBuffer>> {
  const parts: Float64Array[] = [];
  let total = 0;
  function writeLosing(losing: Float64Array, known: number): void {
    parts.push(losing);
    options.onLosing?.(losing, known);
    total += losing.length;
    if (total > MOST_LOSING) throw new RunError(tooManyLose(job));
  }
  await scanTable(job, { ...options, listeners: [() => ({ writeLosing })] });
  const heaps = new Float64Array(total);
  for (let part = parts.pop(); part; part = parts.pop()) {
    total -= part.length;
    heaps.set(part, total);
    await yieldToEventLoop();
  }
  return heaps;
}
