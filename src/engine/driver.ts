// The one driver of every table: a job goes in, and its heaps come out in order, span by span.

import { type KernelInstance, SMALL_HEAPS, withInstance } from "./instance.js";
import type { Job } from "./job.js";
import type { ReadBack } from "./pages.js";
import { type SliceScheduler, TimedScheduler } from "./scheduler.js";
import { between, type Span } from "./span.js";
import type { Table } from "./table.js";
import type { ValuesView } from "./values.js";
import type { CompiledModule } from "./wasm.js";

/** What a job runs on. */
export interface Engine {
  readonly module: CompiledModule;
  /** By default, this thread alone. */
  readonly scheduler?: SliceScheduler;
  /** The values of the first heaps, in order, if they are already known. */
  readonly stored?: AsyncIterable<ValuesView> | Iterable<ValuesView>;
  /** Given if every span is written to a file before the next is asked for. */
  readonly readBack?: ReadBack;
}

/** A tile of periods this long is copied at full speed, and stays in cache. */
const TILE_BYTES = 2 ** 18;

/** The rest of a job whose last period is in memory. */
function* repeating(table: Table, job: Job): Generator<Span> {
  const { cells, done, period } = table;
  cells.keep(done - period, done);
  const { origin } = cells;
  const tile = cells.tile(period, Math.min((8 * TILE_BYTES) / cells.bits, job.to - done));
  const notes = [
    `From heap ${done}: the table repeats every ${period} heaps, so the rest is copied.`,
  ];
  const span = { cells, table, heap: origin, from: origin, to: origin + tile, done, notes };
  yield* between({ ...span, stretch: 1, repeats: Infinity }, Math.max(done, job.from), job.to);
}

async function* drive(job: Job, table: Table, stored: Engine["stored"]): AsyncGenerator<Span> {
  const { cells } = table;
  const canRepeat = (): boolean => table.period > 0 && table.period <= table.done - cells.origin;
  let given = job.start?.heap ?? 0;
  const latest = (): Span => {
    const { done } = table;
    const from = Math.min(Math.max(given, job.from), done);
    given = done;
    const notes = table.notes.splice(0);
    return { cells, table, heap: from, from, to: done, stretch: 1, repeats: 1, done, notes };
  };
  yield latest();
  let first = 0;
  for await (const values of (table.adopt && stored) || []) {
    while (table.done < first + values.length) {
      table.adopt?.(values.subarray(table.done - first));
      yield latest();
    }
    first += values.length;
    if (canRepeat()) break;
  }
  while (table.done < job.to && !canRepeat()) {
    await table.extend();
    yield latest();
  }
  if (table.done < job.to) yield* repeating(table, job);
}

/** `keptHeaps` is how many heaps the table keeps in memory at most. */
export function driveTable(
  job: Job,
  { module, scheduler, stored }: Engine,
  keptHeaps: number,
  open: (instance: KernelInstance, scheduler: SliceScheduler) => Table,
): AsyncGenerator<Span> {
  return withInstance(
    module,
    (instance) => drive(job, open(instance, scheduler ?? new TimedScheduler()), stored),
    // Each further thread adds its own scratch.
    !scheduler && keptHeaps <= SMALL_HEAPS,
  );
}
