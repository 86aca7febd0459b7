import { driveTable, type Engine } from "../../engine/driver.js";
import type { Job } from "../../engine/job.js";
import { ProducedTable } from "../../engine/producer.js";
import type { Span } from "../../engine/span.js";
import { MOST_WHOLE_HEAPS, REACH } from "./gap.js";
import { OctalProducer } from "./producer.js";
import type { Octal } from "./rules.js";

/** With a `reach`, it keeps only so many of the first heaps and of the last. */
export function octalSpans(
  job: Job<Octal>,
  engine: Engine,
  reach = job.to > MOST_WHOLE_HEAPS ? REACH : undefined,
): AsyncGenerator<Span> {
  const { rules, to, kernel, unfilled, start } = job;
  const isPlain = kernel !== undefined || unfilled === true;
  const method = { proves: !isPlain, copies: !isPlain, reach, start };
  return driveTable(job, engine, to, (instance, scheduler) => {
    const producer = new OctalProducer(rules, to, instance, scheduler, method);
    return new ProducedTable(instance, producer, start?.heap);
  });
}
