// The table of a set with a common divisor, from that of the smaller game.

import type { Engine } from "../../engine/driver.js";
import type { Job } from "../../engine/job.js";
import type { ReadBack } from "../../engine/pages.js";
import { between, type Span } from "../../engine/span.js";
import { type Chunk, createValues, type Values, type ValuesView } from "../../engine/values.js";
import type { Subtraction } from "./rules.js";
import type { Stretch } from "./stretch.js";

/** The values of every heap that `factor` divides. */
async function* thinned(
  stored: NonNullable<Engine["stored"]>,
  factor: number,
): AsyncGenerator<Values> {
  let skip = 0;
  for await (const values of stored) {
    const count = Math.max(Math.ceil((values.length - skip) / factor), 0);
    const kept = createValues(values.BYTES_PER_ELEMENT, count);
    for (let index = 0; index < count; index++) kept[index] = values[skip + index * factor];
    skip += count * factor - values.length;
    yield kept;
  }
}

async function* valuesIn(chunks: AsyncIterable<Chunk>): AsyncGenerator<ValuesView> {
  for await (const { values } of chunks) yield values;
}

function thinnedReadBack(readBack: ReadBack, factor: number): ReadBack {
  return async function* (first, end) {
    let from = first;
    const chunks = readBack(first * factor, (end - 1) * factor + 1);
    for await (const values of thinned(valuesIn(chunks), factor)) {
      yield { from, values };
      from += values.length;
    }
  };
}

export async function* stretchedSpans(
  job: Job<Subtraction>,
  stretch: Stretch,
  engine: Engine,
  spans: (job: Job<Subtraction>, engine: Engine) => AsyncGenerator<Span>,
): AsyncGenerator<Span> {
  const to = stretch.shrinkCount(job.to);
  const from = job.from < job.to ? stretch.shrink(job.from) : to;
  const stored = engine.stored && thinned(engine.stored, stretch.factor);
  const readBack = engine.readBack && thinnedReadBack(engine.readBack, stretch.factor);
  const notes = [`Every move is a multiple of ${stretch.factor}, which is divided out.`];
  const reached = (heap: number): number => Math.min(stretch.expand(heap), job.to);
  for await (const span of spans(
    { ...job, rules: stretch.rules, from, to },
    { ...engine, stored, readBack },
  )) {
    notes.push(...span.notes);
    if (span.from === span.to)
      yield { ...span, heap: reached(span.heap), done: reached(span.done), notes: notes.splice(0) };
    // The job's first and last cells may stand for fewer heaps than the others do.
    const cuts = [span.heap, from + 1, to - 1, span.done]
      .filter((cut) => cut >= span.heap && cut <= span.done)
      .sort((a, b) => a - b);
    for (let index = 1; index < cuts.length; index++) {
      for (const part of between(span, cuts[index - 1], cuts[index])) {
        const heap = Math.max(reached(part.heap), job.from);
        const done = reached(part.done);
        const each = (done - heap) / (part.done - part.heap);
        yield { ...part, heap, done, stretch: each, notes: notes.splice(0) };
      }
    }
  }
}
