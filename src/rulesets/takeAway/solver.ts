import { driveTable, type Engine } from "../../engine/driver.js";
import type { Job } from "../../engine/job.js";
import { ProducedTable } from "../../engine/producer.js";
import type { Span } from "../../engine/span.js";
import { outcomeSpans } from "../../engine/wholeTable.js";
import type { OwnSolver } from "../../game/solver.js";
import { observing } from "../../periods/observe.js";
import { MOST_TAKE_AWAY_HEAPS } from "./caps.js";
import { TakeAwayProducer } from "./producer.js";
import { type Capped, capFunction, type TakeAway } from "./rules.js";
import { losingOpenings } from "./schwenk.js";
import { takeAwaySums } from "./sums.js";

function takeAwaySpans(job: Job<TakeAway>, engine: Engine): AsyncGenerator<Span> {
  // A great factor keeps many offers for each heap.
  return driveTable(
    job,
    engine,
    Infinity,
    (instance) => new ProducedTable(instance, new TakeAwayProducer(job.rules, job.to, instance)),
  );
}

/** A heap that is not empty loses under the caps from 1 to below its least winning take. */
function misereSpans(job: Job<TakeAway>, engine: Engine): AsyncGenerator<Span> {
  const capOf = capFunction(job.rules, job.to);
  const caps = new Uint32Array(job.to);
  const leastWinning = new Uint32Array(job.to);
  return outcomeSpans(job, engine, (heap) => {
    caps[heap] = heap > 0 ? Math.min(capOf(heap), job.to) : 0;
    let taken = 1;
    while (taken < heap && Math.min(caps[taken], heap - taken) >= leastWinning[heap - taken])
      taken++;
    leastWinning[heap] = taken < heap ? taken : heap + 1;
    return heap > 1 && taken === heap;
  });
}

export const takeAwaySolver: OwnSolver<TakeAway, Capped> = {
  tables: {
    kernels: () => ["take-away"],
    spans: takeAwaySpans,
    misereSpans,
    longestTable: (_rules, _reading, count) => Math.min(count, MOST_TAKE_AWAY_HEAPS),
    hasCapRows: true,
    losingBelow: losingOpenings,
  },
  estimates: {
    greatestValue: (_, count) => Math.min(count, 65535),
    nanoseconds: () => 500,
    optionCount: (_, heap) => heap / 3,
  },
  periods: { method: (rules) => observing(rules, takeAwaySpans) },
  sums: takeAwaySums,
};
