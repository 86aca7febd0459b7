// What a solver may ask for, computed where the caller's options say. A heap of any size is reached
// by a table, or through a proven period.

import { inField, RunError, unlessRefused } from "../base/errors.js";
import { runWork } from "../base/work.js";
import { cellsOf, type Shape } from "../engine/board.js";
import type { CapRows } from "../engine/capRows.js";
import type { Job } from "../engine/job.js";
import {
  checkReading,
  cutTo,
  jobFor,
  longestTable,
  periodMethod,
  periodRequest,
  solvedAs,
} from "../game/jobs.js";
import type { Rules } from "../game/ruleset.js";
import type { Context, Located } from "../game/solver.js";
import type { PeriodRequest } from "../periods/finding.js";
import { solverOf } from "../rulesets/index.js";
import type { RunOptions } from "../runtime/options.js";
import { resultOf, runTask } from "../runtime/runTask.js";
import { capRowsTask } from "../tables/capRows.js";
import { pickTask } from "../tables/pick.js";
import { scanTask } from "../tables/scan.js";
import { type CountInput, parseCount } from "../text/numbers.js";
import { collectJob } from "./collectJob.js";
import { patternInstead } from "./pattern.js";
import { runPeriod } from "./period.js";

export interface ValueOptions extends RunOptions {
  /**
   * The last heap to look through, for the heap itself or for a period. The default is 2^20 for
   * games that split heaps, and 10^9 for the others, times any common divisor of the moves.
   */
  readonly limit?: CountInput;
}

export function limitOf(game: Rules, { limit, kernel }: ValueOptions): number {
  const rules = solvedAs(game, kernel);
  const given = limit ?? solverOf(rules).periods.valueLimit(rules, kernel);
  return inField("limit", () => parseCount(given, "The limit", 0, 2 ** 53 - 1));
}

/** How many heaps a table of the game may have, up to this one. */
function tableLength(rules: Rules, heap: bigint, options: ValueOptions): number {
  checkReading(rules, "values", options.kernel);
  const wanted = Math.min(Number(heap), limitOf(rules, options)) + 1;
  return longestTable(rules, "values", wanted, options.kernel);
}

/** Says where the game's table ends, and why. */
export function pastTable(
  rules: Rules,
  heap: bigint,
  why: string,
  options: ValueOptions,
): RunError {
  const count = tableLength(rules, heap, options);
  const isLimited = count > limitOf(rules, options);
  const isSlow = solverOf(solvedAs(rules, options.kernel)).tables.excess === "would take too long";
  const bound = isSlow ? "there is time to compute" : "fit in memory";
  const message = `The heap lies past the ${count} heaps that ${isLimited ? "the limit allows" : bound}. ${why}`;
  const mayHelp = isLimited && longestTable(rules, "values", Number(heap) + 1) > heap;
  const isSought =
    isLimited && !periodMethod({ rules, reading: "values", kernel: undefined }).obstacle;
  return new RunError(
    message,
    mayHelp || isSought ? { code: "past-limit", field: "limit" } : { code: "too-big" },
  );
}

async function locate(game: Rules, heap: bigint, options: ValueOptions): Promise<Located<Rules>> {
  const { kernel } = options;
  const count = tableLength(game, heap, options);
  const rules = cutTo(game, Number(heap) + 1, kernel);
  const { periodFirstFrom, farLimit } = solverOf(rules).periods;
  const isNear = heap < count;
  const pattern = isNear
    ? await patternInstead(rules, "values", Number(heap) + 1, options)
    : undefined;
  if (pattern || (isNear && heap < periodFirstFrom)) return { rules, heap, pattern };
  const { obstacle, window, seeksPattern } = periodMethod({ rules, reading: "values", kernel });
  if (isNear && (obstacle || window?.fits === false)) return { rules, heap };
  if (obstacle) throw pastTable(game, heap, obstacle, options);
  if (!isNear && window && window.heaps >= count && !seeksPattern)
    throw pastTable(
      game,
      heap,
      "It has moves that they lack, so no period of theirs applies.",
      options,
    );
  const whole = seeksPattern ? limitOf(rules, options) + 1 : count;
  const far = options.limit === undefined ? Math.min(count, farLimit) : whole;
  const request: PeriodRequest = {
    ...periodRequest(rules, "values", isNear ? Math.floor(count / 4) : far, kernel),
    isLimitGiven: options.limit !== undefined,
    wantsValues: true,
    wantsOfPattern: "heaps",
  };
  const { reason, ...found } = await runPeriod(request, options);
  if (!found.proof && !found.pattern && !isNear)
    throw pastTable(game, heap, reason ?? `A period was not found up to ${far}.`, options);
  return { rules, heap, ...found };
}

function boardWithin(rules: Rules, shape: Shape, options: ValueOptions): Job {
  const limit = limitOf(rules, options);
  const cells = cellsOf(shape);
  if (cells <= limit) return jobFor(rules, "values", { shape }, options.kernel);
  const mayHelp = unlessRefused(() => jobFor(rules, "values", { shape }, options.kernel));
  throw new RunError(
    `This needs a board of ${cells.toPrecision(3)} positions, and the limit is ${limit}.`,
    mayHelp ? { code: "past-limit", field: "limit" } : { code: "too-big" },
  );
}

/** The values of some of a job's heaps, which ascend. */
export async function pickFrom(
  job: Job,
  heaps: Float64Array,
  options: RunOptions,
): Promise<Uint32Array> {
  return (await resultOf(pickTask, { job, heaps }, options)).values;
}

export function contextFor(options: ValueOptions): Context {
  const { kernel, limit } = options;
  return {
    kernel,
    limit: limit === undefined ? undefined : inField("limit", () => parseCount(limit, "The limit")),
    reaches: (rules, heap) => heap < tableLength(rules, heap, options),
    pastTable: (rules, heap, why) => pastTable(rules, heap, why, options),
    locate: (rules, heap) => locate(rules, heap, options) as Promise<Located<typeof rules>>,
    values: (rules, from, to) => collectJob(jobFor(rules, "values", { from, to }, kernel), options),
    valuesAt(rules, heaps, shape) {
      const job = shape
        ? boardWithin(rules, shape, options)
        : jobFor(rules, "values", { from: heaps[0], to: heaps[heaps.length - 1] + 1 }, kernel);
      return pickFrom(job, heaps, options);
    },
    checkBoard: (rules, shape) => boardWithin(rules, shape, options),
    board: (rules, shape) => collectJob(boardWithin(rules, shape, options), options),
    async *losing(rules, shape) {
      const job = jobFor(rules, "outcomes", { shape }, kernel);
      for await (const { losing } of runTask(scanTask, { job, copy: true, tally: false }, options))
        if (losing) yield losing;
    },
    capRows(rules, from, to) {
      const request = jobFor(rules, "values", { from, to }, kernel);
      const after = (rows: CapRows): Job => ({ ...request, from: rows.from + rows.ends.length });
      return runTask(capRowsTask, request, options, { after });
    },
    runWork: (work) => runWork(work, options),
  };
}
