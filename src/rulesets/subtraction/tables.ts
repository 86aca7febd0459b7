// The tables of a subtraction game: which way each keeps its earlier heaps.

import { InputError } from "../../base/errors.js";
import type { Cells } from "../../engine/cells.js";
import { driveTable, type Engine } from "../../engine/driver.js";
import type { Job } from "../../engine/job.js";
import type { Span } from "../../engine/span.js";
import { BY_PATTERN } from "../../periods/finding.js";
import { eachRun } from "../../text/moves.js";
import { checkPages, isResident, type LongTable, longTable } from "./limits.js";
import { LosingListTable, MOST_LIST_BYTES } from "./losingList.js";
import { linearGameOfSet, spansByPattern } from "./race.js";
import { movesInPlay, type Subtraction } from "./rules.js";
import { stretchOf } from "./stretch.js";
import { stretchedSpans } from "./stretchedSpans.js";
import { SubtractionTable } from "./table.js";
import { CELL_BYTES, PagedWindow } from "./windows/paged.js";
import { ResidentWindow } from "./windows/resident.js";
import type { Window } from "./windows/window.js";

/** So many heaps show how thinly the losing ones lie. */
const TRIAL_HEAPS = 2 ** 22;
/** With fewer runs of moves, another kernel is quicker than the sieve, even on pages. */
const LEAST_LISTED_RUNS = 256;

function windowedSpans(
  job: Job<Subtraction>,
  engine: Engine,
  open: (cells: Cells) => Window,
): AsyncGenerator<Span> {
  return driveTable(
    job,
    engine,
    movesInPlay(job.rules, job.to).window,
    (instance, scheduler) => new SubtractionTable(job, instance, scheduler, open),
  );
}

function residentSpans(job: Job<Subtraction>, engine: Engine): AsyncGenerator<Span> {
  return windowedSpans(job, engine, (cells) => new ResidentWindow(job, cells));
}

/**
 * Whether the list of losing heaps will fit, if it grows as it began, and is smaller than their bits.
 * Where pages could serve it must be half that, since `shifts` is quicker until then.
 */
async function suitsList(
  job: Job<Subtraction>,
  { moves, paged, listed }: LongTable,
  { module }: Engine,
): Promise<boolean> {
  if (job.to > listed || (job.kernel ?? "sieve") !== "sieve") return false;
  if (job.paging) return job.paging.isListed;
  if (job.to <= paged && [...eachRun(moves)].length < LEAST_LISTED_RUNS) return false;
  const losingBelow = async (to: number): Promise<number> => {
    let losing = 0;
    for await (const span of residentSpans({ ...job, from: 0, to, unfilled: true }, { module }))
      losing += span.cells.countLosing(span.from, span.to);
    return losing;
  };
  const early = await losingBelow(TRIAL_HEAPS / 4);
  const late = await losingBelow(TRIAL_HEAPS);
  const growth = Math.min(Math.log2(late / early) / 2, 1);
  const bytes = 4 * late * (job.to / TRIAL_HEAPS) ** growth;
  const isThin = bytes < job.to / (job.to > paged ? 8 : 16);
  return isThin && (bytes < MOST_LIST_BYTES || job.isOpenEnded === true);
}

async function* longSpans(job: Job<Subtraction>, engine: Engine): AsyncGenerator<Span> {
  const { rules, reading, to } = job;
  const long = longTable(rules, reading, to);
  const { moves, paged } = long;
  if (await suitsList(job, long, engine))
    return yield* driveTable(
      job,
      engine,
      Infinity,
      (instance, scheduler) => new LosingListTable(job, instance, scheduler, moves),
    );
  if (to > paged && isResident(rules, reading, to)) return yield* residentSpans(job, engine);
  if (to > paged)
    throw new InputError(
      `A table of ${to} heaps is too big for memory: too many of this game's heaps lose for a list of them. It goes up to ${Math.max(paged, 2 ** 31)} heaps.`,
    );
  const { readBack } = engine;
  if (!readBack && !job.isOpenEnded) checkPages(job, moves);
  yield* windowedSpans(job, engine, (cells) => new PagedWindow(job, cells, moves, readBack));
}

export function subtractionSpans(job: Job<Subtraction>, engine: Engine): AsyncGenerator<Span> {
  if (job.kernel === BY_PATTERN)
    return spansByPattern(linearGameOfSet(job.rules, job.reading), job, engine);
  const stretch = job.unfilled ? undefined : stretchOf(job.rules, job.kernel);
  if (stretch) return stretchedSpans(job, stretch, engine, subtractionSpans);
  // A file holds the earlier heaps anyway, so it serves as soon as they would take much memory.
  const room = engine.readBack ? CELL_BYTES : undefined;
  const fits = !job.paging && isResident(job.rules, job.reading, job.to, room);
  return fits ? residentSpans(job, engine) : longSpans(job, engine);
}
