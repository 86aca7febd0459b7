// The calls that pass over a table once, without holding it: `stream`, `statistics`, `outcomes`.

import { InputError, RunError, tooBig } from "../base/errors.js";
import { checkKeys } from "../base/optionKeys.js";
import { yieldToEventLoop } from "../base/platform.js";
import type { Job } from "../engine/job.js";
import type { Chunk } from "../engine/values.js";
import { jobFor, longestTable } from "../game/jobs.js";
import type { Rules } from "../game/ruleset.js";
import { solverOf } from "../rulesets/index.js";
import type { GameInput } from "../rulesets/parse.js";
import type { RunOptions } from "../runtime/options.js";
import { inTurn, runTask, secondsSince, type TaskOptions } from "../runtime/runTask.js";
import type { ScanItem, ScanRequest } from "../tables/scan.js";
import { scanTask } from "../tables/scan.js";
import type { FirstHeap, Totals } from "../tables/tally.js";
import { type CountInput, parseCount } from "../text/numbers.js";
import { plannedJob } from "./plannedJob.js";
import type { SizeInput } from "./size.js";
import { askedOf } from "./size.js";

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

/** The losing heaps below any count, if a theorem gives them. A forced kernel is there to confirm it. */
export function losingByTheorem(
  rules: Rules,
  kernel: string | undefined,
): ((count: bigint) => bigint[]) | undefined {
  const { losingBelow } = solverOf(rules).tables;
  return losingBelow && kernel === undefined ? (count) => losingBelow(rules, count) : undefined;
}

export function parseMod(mod: CountInput | undefined): number | undefined {
  return mod === undefined ? undefined : parseCount(mod, "The modulus", 1, MOST_MOD);
}

export function scan(
  request: ScanRequest,
  options: TaskOptions,
  after?: (item: ScanItem) => ScanRequest,
): AsyncGenerator<ScanItem> {
  if (request.copy && request.job.to > 2 ** 53)
    throw tooBig("The positions of a board of over 2^53 can be counted, but not listed.", "count");
  return runTask(scanTask, request, options, { after });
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
  const asked = askedOf(game, options.to ?? 2 ** 53, options);
  const isOpenEnded = options.to === undefined;
  if (isOpenEnded && asked.shape)
    throw new InputError("A board needs its size, as the option to.", { field: "to" });
  const to = isOpenEnded
    ? Math.max(longestTable(asked.rules, "values", asked.to, options.kernel), asked.from + 1)
    : asked.to;
  const job = { isOpenEnded, ...(await plannedJob({ ...asked, to }, "values", options)) };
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
  return inTurn(options, () => {
    checkKeys(options, "from", "mod", "onRecord");
    const asked = askedOf(game, count, options);
    const mod = parseMod(options.mod);
    return async () =>
      tallyJob(
        {
          job: await plannedJob(asked, "values", options, mod === undefined),
          copy: false,
          tally: true,
          mod,
        },
        options,
      );
  });
}

async function tallyJob(request: ScanRequest, options: StatisticsOptions): Promise<Statistics> {
  const started = performance.now();
  let result: Totals | undefined;
  const { onRecord } = options;
  for await (const { records = [], totals } of scan(
    { ...request, records: onRecord !== undefined },
    options,
  )) {
    for (const record of records) onRecord?.(record);
    result = totals;
  }
  return Object.assign(result as Totals, request.job.shape && { shape: request.job.shape }, {
    seconds: secondsSince(started),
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
  return inTurn(options, () => {
    checkKeys(options, "onLosing");
    const asked = askedOf(game, count, {});
    const byTheorem = losingByTheorem(asked.rules, options.kernel);
    if (byTheorem)
      return async () => {
        const losing = Float64Array.from(byTheorem(BigInt(asked.to)), Number);
        options.onLosing?.(losing, asked.to);
        return losing;
      };
    const job = jobFor(asked.rules, "outcomes", asked, options.kernel);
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
  for await (const { losing, to = 0 } of scan({ job, copy: true, tally: false }, options)) {
    if (!losing) continue;
    parts.push(losing);
    options.onLosing?.(losing, to);
    total += losing.length;
    if (total > MOST_LOSING) throw new RunError(tooManyLose(job));
  }
  const heaps = new Float64Array(total);
  for (let part = parts.pop(); part; part = parts.pop()) {
    total -= part.length;
    heaps.set(part, total);
    await yieldToEventLoop();
  }
  return heaps;
}
