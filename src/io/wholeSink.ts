// Writes a format that cannot be resumed under a temporary name, and renames it when it is whole.

import { type FileHandle, open } from "node:fs/promises";
import type { Job } from "../engine/job.js";
import { viewValues } from "../engine/values.js";
import { type Encoder, NO_BYTES } from "./encoder.js";
import { readAt, writeAt } from "./files.js";
import { NPY_HEAD_BYTES, NpyEncoder } from "./npy.js";
import type { Sink } from "./sink.js";

const WIDEN_HEAPS = 2 ** 20;

/** Rewrites the first `heaps` values of an .npy file at a greater width, from the last down. */
async function widenNpy(
  file: FileHandle,
  heaps: number,
  narrow: number,
  wide: NpyEncoder,
): Promise<void> {
  for (let end = heaps; end > 0; end -= WIDEN_HEAPS) {
    const start = Math.max(end - WIDEN_HEAPS, 0);
    const bytes = new Uint8Array(
      await readAt(file, NPY_HEAD_BYTES + start * narrow, (end - start) * narrow),
    );
    await writeAt(
      file,
      NPY_HEAD_BYTES + start * wide.width,
      wide.encode(viewValues(narrow, bytes.buffer, 0, end - start)),
    );
  }
  await writeAt(file, 0, wide.head);
}

/** `publish` moves the whole file from `scratchPath` to its place. */
export async function wholeSink(
  scratchPath: string,
  format: Encoder,
  job: Job,
  publish: () => Promise<void>,
): Promise<Sink> {
  const first = job.from;
  // A file, unlike a pipe, can start narrow and be widened if it must.
  let encoder: Encoder = format instanceof NpyEncoder ? new NpyEncoder(job, 1) : format;
  const file = await open(scratchPath, "w+");
  let position = 0;
  const append = async (bytes: Uint8Array): Promise<void> => {
    if (position === 0) await writeAt(file, 0, encoder.head);
    position ||= encoder.head.length;
    await writeAt(file, position, bytes);
    position += bytes.length;
  };
  return {
    async write({ from, values }) {
      if (encoder instanceof NpyEncoder && values.BYTES_PER_ELEMENT > encoder.width) {
        const wide = new NpyEncoder(job, values.BYTES_PER_ELEMENT);
        await widenNpy(file, from - first, encoder.width, wide);
        encoder = wide;
        position = NPY_HEAD_BYTES + (from - first) * wide.width;
      }
      await append(encoder.encode(values));
    },
    async finish() {
      await append(encoder.end?.() ?? NO_BYTES);
      await file.datasync();
      await file.close();
      await publish();
    },
    close: () => file.close(),
  };
}
