// A proven period with the values of its first cycle, which give those of every heap.

import type { Work } from "../base/work.js";
import { driveTable, type Engine } from "../engine/driver.js";
import type { Cycle, Job } from "../engine/job.js";
import { ProducedTable, type Producer, SLICE_HEAPS } from "../engine/producer.js";
import type { Span } from "../engine/span.js";
import { fold } from "./finding.js";

/** `from` is no less than the preperiod. */
function cycleProducer(cycle: Cycle, from: number, to: number): Producer {
  const { preperiod, period, saltus, values } = cycle;
  const [first, firstLift] = fold(BigInt(from), cycle);
  let done = from;
  let at = first;
  let lift = Number(firstLift);
  const slice = new Uint32Array(SLICE_HEAPS);
  return {
    notes: [`Heap ${from} is reached through the period, ${period}.`],
    period: saltus === 0 ? period : 0,
    next() {
      const count = Math.min(SLICE_HEAPS, to - done);
      for (let index = 0; index < count; index++) {
        slice[index] = values[at] + lift;
        if (++at < values.length) continue;
        at = preperiod;
        lift += saltus;
      }
      done += count;
      return slice.subarray(0, count);
    },
  };
}

export function cycleSpans(job: Job, cycle: Cycle, engine: Engine): AsyncGenerator<Span> {
  const { from, to } = job;
  return driveTable(
    job,
    engine,
    0,
    (instance) => new ProducedTable(instance, cycleProducer(cycle, from, to), from),
  );
}

/** A period as papers print it. */
export interface Block {
  /** The values of one period, from the preperiod on. For outcomes, 0 loses and 1 wins. */
  readonly cycle: number[];
  /** The same, as each value and how many times in a row it stands. */
  readonly runs: [value: number, length: number][];
  /** The earlier heaps whose values are not those that the cycle would give them. */
  readonly exceptions: { readonly heap: number; readonly value: number }[];
}

const HEAPS_PER_PAUSE = 2 ** 16;

export function* blockOf({ preperiod, period, saltus, values }: Cycle): Work<Block> {
  const cycle = new Array<number>(period);
  const runs: Block["runs"] = [];
  const exceptions: Block["exceptions"] = [];
  for (let heap = preperiod; heap < values.length; heap++) {
    if (heap % HEAPS_PER_PAUSE === 0) yield;
    cycle[heap - preperiod] = values[heap];
    if (heap > preperiod && values[heap] === values[heap - 1]) runs[runs.length - 1][1]++;
    else runs.push([values[heap], 1]);
  }
  for (let heap = 0; heap < preperiod; heap++) {
    if (heap % HEAPS_PER_PAUSE === 0) yield;
    const periods = Math.ceil((preperiod - heap) / period);
    if (values[heap] !== values[heap + periods * period] - periods * saltus)
      exceptions.push({ heap, value: values[heap] });
  }
  return { cycle, exceptions, runs };
}
