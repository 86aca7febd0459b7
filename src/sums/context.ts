// What a solver may ask for, computed where the caller's options say.

import { cellsOf, type Shape } from "../base/board.js";
import { inField, RunError, unlessRefused } from "../base/errors.js";
import { runWork } from "../base/work.js";
import type { CapRows } from "../engine/capRows.js";
import type { Job, Resolved } from "../engine/job.js";
import { cutTo, jobFor, resolve } from "../game/jobs.js";
import type { Rules } from "../game/ruleset.js";
import type { Context, Located } from "../game/solver.js";
import { solverOf } from "../rulesets/index.js";
import { runTask } from "../runtime/runTask.js";
import { capRowsTask } from "../tables/capRows.js";
import { heapsAllowed, limitOf, pastTable, reachHeap, type ValueOptions } from "../tables/reach.js";
import { collectJob, pickFrom } from "../tables/run.js";
import { scanTask } from "../tables/scan.js";
import { parseCount } from "../text/numbers.js";

async function locate(
  whole: Resolved,
  heap: bigint,
  options: ValueOptions,
): Promise<Located<Rules>> {
  const game = cutTo(whole, Number(heap) + 1);
  const hasTable = heap < heapsAllowed(whole, heap, options);
  const { periodFirstFrom } = solverOf(game.rules).periods;
  const { reason = "", ...found } = await reachHeap(
    game,
    heap,
    { hasTable, periodFirstFrom },
    options,
  );
  if (hasTable || found.proof || found.pattern) return { rules: game.rules, heap, ...found };
  throw pastTable(whole, heap, reason, options);
}

function boardWithin(game: Resolved, shape: Shape, options: ValueOptions): Job {
  const limit = limitOf(game, options);
  const cells = cellsOf(shape);
  if (cells <= limit) return jobFor(game, { shape });
  const mayHelp = unlessRefused(() => jobFor(game, { shape }));
  throw new RunError(
    `This needs a board of ${cells.toPrecision(3)} positions, and the limit is ${limit}.`,
    mayHelp ? { code: "past-limit", field: "limit" } : { code: "too-big" },
  );
}

export function contextFor(options: ValueOptions): Context {
  const { kernel, limit } = options;
  const valued = (rules: Rules): Resolved => resolve(rules, "values", kernel);
  return {
    kernel,
    limit: limit === undefined ? undefined : inField("limit", () => parseCount(limit, "The limit")),
    reaches: (rules, heap) => heap < heapsAllowed(valued(rules), heap, options),
    pastTable: (rules, heap, why) => pastTable(valued(rules), heap, why, options),
    locate: (rules, heap) => locate(valued(rules), heap, options) as Promise<Located<typeof rules>>,
    values: (rules, from, to) => collectJob(jobFor(valued(rules), { from, to }), options),
    valuesAt(rules, heaps, shape) {
      const job = shape
        ? boardWithin(valued(rules), shape, options)
        : jobFor(valued(rules), { from: heaps[0], to: heaps[heaps.length - 1] + 1 });
      return pickFrom(job, heaps, options);
    },
    checkBoard: (rules, shape) => boardWithin(valued(rules), shape, options),
    board: (rules, shape) => collectJob(boardWithin(valued(rules), shape, options), options),
    async *losing(rules, shape) {
      const job = jobFor(resolve(rules, "outcomes", kernel), { shape });
      for await (const { losing } of runTask(scanTask, { job, copy: true, tally: false }, options))
        if (losing) yield losing;
    },
    capRows(rules, from, to) {
      const request = jobFor(valued(rules), { from, to });
      const after = (rows: CapRows): Job => ({ ...request, from: rows.from + rows.ends.length });
      return runTask(capRowsTask, request, options, { after });
    },
    runWork: (work) => runWork(work, options),
  };
}
