// One table's pass: its values to a sink, and its statistics and checksum on the way.

import { scan } from "../../api/scan.js";
import { placeIn } from "../../engine/board.js";
import type { Job } from "../../engine/job.js";
import type { Values } from "../../engine/values.js";
import { checksumOf, spellChecksum } from "../../io/checksum.js";
import type { Sink } from "../../io/sink.js";
import type { ScanItem } from "../../tables/scan.js";
import type { Totals } from "../../tables/tally.js";
import type { Plot } from "../output/plot.js";
import type { Run } from "../run.js";

export interface Wanted {
  readonly stats?: boolean;
  readonly checksum?: boolean;
  readonly mod?: number;
  readonly plot?: Plot;
}

const PIECE_HEAPS = 2 ** 20;

function* itemsOf(values: Values, signal: AbortSignal): Generator<ScanItem> {
  for (let from = 0; from < values.length; from += PIECE_HEAPS) {
    signal.throwIfAborted();
    yield { from, values: values.subarray(from, from + PIECE_HEAPS) };
  }
}

/** A table that is already `computed` has no statistics. */
export async function writeTable(
  job: Job,
  sink: Sink | undefined,
  wanted: Wanted,
  run: Run,
  computed?: Values,
): Promise<Partial<Totals> & { checksum?: string }> {
  const { stats = false, checksum = false, mod, plot } = wanted;
  let sum = 0;
  let result: Totals | undefined;
  try {
    const copy = checksum || (sink ?? plot) !== undefined;
    const request = { job, copy, tally: stats, mod, records: run.announce !== undefined };
    const items = computed
      ? itemsOf(computed, run.options.signal)
      : scan(request, { ...run.options, stored: sink?.stored, readBack: sink?.readBack });
    for await (const { from, values, records = [], totals } of items) {
      for (const { value, heap } of records) {
        const place = job.shape ? `(${placeIn(job.shape, heap)})` : `heap ${heap}`;
        run.announce?.(`value ${value} first at ${place}`);
      }
      if (values && checksum) sum = checksumOf(values, sum);
      if (values) plot?.add(from - job.from, values);
      if (values) await sink?.write({ from, values });
      result = totals;
    }
    await sink?.finish();
  } finally {
    await sink?.close();
  }
  return { ...result, ...(checksum && { checksum: spellChecksum(sum) }) };
}
