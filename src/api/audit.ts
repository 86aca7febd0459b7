// Audits a table against the definition: each heap's value must be the mex of its options' values.

import { placeIn } from "../base/board.js";
import { InputError } from "../base/errors.js";
import { yieldToEventLoop } from "../base/platform.js";
import { seededRandom } from "../base/random.js";
import { progressReporter, runWork, secondsSince, type Work } from "../base/work.js";
import type { Definition } from "../checks/definition.js";
import { checkedAs, checkerOf } from "../checks/index.js";
import { joinRows, valueUnder } from "../engine/capRows.js";
import type { Job } from "../engine/job.js";
import { checkJob, longestTable, nameOf } from "../game/jobs.js";
import { gridOf, solverOf } from "../rulesets/index.js";
import type { RunOptions } from "../runtime/options.js";
import { contextFor } from "../sums/context.js";
import { quietly } from "../tables/run.js";
import { type CountInput, parseCount } from "../text/numbers.js";

export interface AuditOptions extends RunOptions {
  /** Checks only this many heaps, one from each of as many equal stretches. */
  readonly sample?: CountInput;
  readonly seed?: CountInput;
}

export interface Audit {
  readonly ok: boolean;
  readonly game: string;
  readonly count: number;
  /** How many heaps were checked. */
  readonly checked: number;
  /** The first heap that is not the mex of its options. In a sample, the fault may be an option's. */
  readonly wrong: {
    readonly heap: number;
    /** On a board, where `heap` counts the cells. */
    readonly position?: number[];
    readonly stored: number;
    readonly expected: number;
  } | null;
  /** Only if a wrong list of values would be right, were its first that of heap 1. */
  readonly fitsFromHeapOne?: true;
  readonly seconds: number;
}

/** An audit holds every value of a board. */
const MOST_CELLS = 2 ** 30;

async function define(asked: Job, options: RunOptions): Promise<Definition> {
  const { to: count, shape } = asked;
  const rules = checkedAs(asked.game ?? asked.rules);
  if (shape && shape.length !== gridOf(rules)?.axes)
    throw new InputError(
      `This is a board of ${shape.join("x")}, and the game is not on ${shape.length} heaps.`,
    );
  checkJob(asked);
  if (shape ? count > MOST_CELLS : longestTable(asked, count) < count)
    throw new InputError(`A table of ${count} heaps of this game is too big to audit.`);
  const quiet = contextFor(quietly(options));
  const { hasCapRows } = solverOf(rules).tables;
  const rows = await joinRows(hasCapRows ? quiet.capRows(rules, 0, count) : []);
  return checkerOf(rules).define(rules, {
    count,
    shape,
    valueUnder: hasCapRows ? (heap, cap) => valueUnder(rows, heap, cap) : undefined,
  });
}

/** The heaps before the chunks are computed from the definition. */
export async function audit(
  asked: Job,
  chunks: AsyncIterable<ArrayLike<number>> | Iterable<ArrayLike<number>>,
  options: AuditOptions,
): Promise<Audit> {
  const { from: first, to: count, shape } = asked;
  const started = performance.now();
  if (options.seed !== undefined && options.sample === undefined)
    throw new InputError("seed needs sample.");
  const held = count - first;
  const sample =
    options.sample === undefined
      ? held
      : Math.min(parseCount(options.sample, "The size of a sample", 1), held);
  const below = seededRandom(parseCount(options.seed ?? 0, "A seed"));
  const pick = (stretch: number): number => {
    if (sample === held) return first + stretch;
    const [from, to] = [stretch, stretch + 1].map(
      (part) => first + Math.floor(held * (part / sample)),
    );
    return from + below(to - from);
  };
  const definition = await define(asked, options);
  const report = progressReporter(options, count);
  let heap = 0;
  let checked = 0;
  let next = pick(0);
  const result = (wrong: Audit["wrong"]): Audit => ({
    ok: !wrong,
    game: nameOf(asked),
    count: held,
    checked,
    wrong,
    seconds: secondsSince(started),
  });
  function* leadIn(): Work {
    for (; heap < first; heap++) {
      definition.enter(heap, definition.expected(heap));
      if (heap % 64 === 0) yield void report(heap);
    }
  }
  await runWork(leadIn(), { signal: options.signal });
  for await (const values of chunks) {
    for (let index = 0; index < values.length; index++, heap++) {
      const stored = values[index];
      if (heap >= next) {
        const expected = definition.expected(heap);
        next = ++checked < sample ? pick(checked) : Infinity;
        if (stored !== expected)
          return result({
            heap,
            ...(shape && { position: placeIn(shape, heap) }),
            stored,
            expected,
          });
      }
      definition.enter(heap, stored);
      if ((heap & 1023) > 0) continue;
      report(heap);
      await yieldToEventLoop(options.signal);
    }
  }
  return result(null);
}
