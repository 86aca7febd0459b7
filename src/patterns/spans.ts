// A job's heaps, written out from its game's pattern.

import { driveTable, type Engine } from "../engine/driver.js";
import type { Job } from "../engine/job.js";
import { ProducedTable, type Producer, SLICE_HEAPS } from "../engine/producer.js";
import type { Span } from "../engine/span.js";
import type { Pattern } from "./pattern.js";
import { PatternTable } from "./table.js";

function producerOf(pattern: Pattern, { from, to }: Job): Producer {
  const stretches = new PatternTable(pattern).stretchesFrom(BigInt(from));
  const slice = new Uint16Array(SLICE_HEAPS);
  let done = from;
  let block: readonly number[] = [];
  let place = 0;
  let left = 0;
  return {
    notes: [`The heaps are written out from the game's pattern: ${pattern.how}.`],
    get period() {
      return done >= pattern.preperiod + pattern.period ? Number(pattern.period) : 0;
    },
    next() {
      const count = Math.min(SLICE_HEAPS, to - done);
      for (let at = 0; at < count; ) {
        if (left === 0) {
          const stretch = stretches.next().value;
          block = stretch.block;
          place = stretch.first;
          left = Number(stretch.heaps);
        }
        const length = Math.min(left, count - at);
        for (let index = 0; index < Math.min(length, block.length); index++)
          slice[at + index] = block[(place + index) % block.length];
        for (let filled = block.length; filled < length; filled *= 2)
          slice.copyWithin(at + filled, at, at + Math.min(filled, length - filled));
        place = (place + length) % block.length;
        left -= length;
        at += length;
      }
      done += count;
      return slice.subarray(0, count);
    },
  };
}

export function patternSpans(job: Job, pattern: Pattern, engine: Engine): AsyncGenerator<Span> {
  return driveTable(
    job,
    engine,
    0,
    (instance) => new ProducedTable(instance, producerOf(pattern, job), job.from),
  );
}
