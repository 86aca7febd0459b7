// Writes a `bin` table in place, so that whatever has reached the disk can be resumed from.

import type { FileHandle } from "node:fs/promises";
import { InputError } from "../base/errors.js";
import type { Values } from "../engine/values.js";
import { BinEncoder, BLOCK_BYTES, encodeHead, FIXED_HEAD_BYTES, sizeOfBlock } from "./bin.js";
import { BinReader, TableFileError } from "./binReader.js";
import { readAt, writeAt } from "./files.js";
import type { Sink } from "./sink.js";

/** A killed process loses nothing that it has written. This bounds what a power cut loses. */
const SYNC_MS = 10_000;

/** What is worth keeping of a file. */
interface Kept {
  /** The game, as the file's header spells it, and the version that says what that means. */
  readonly name?: string;
  readonly version?: number;
  readonly heaps: number;
  /** Where the next block goes; 0 if even the header must be written. */
  readonly bytes: number;
  readonly values?: AsyncIterable<Values>;
}

async function* valuesOf(reader: BinReader, blocks: number): AsyncGenerator<Values> {
  for await (const { values } of reader.blocks(0, blocks, 0)) yield values;
}

/** Checks every block, changing nothing. Only the last may be bad, as a crash leaves it. */
async function inspect(
  file: FileHandle,
  path: string,
  game: string,
  count: number,
  signal: AbortSignal,
): Promise<Kept> {
  const head = encodeHead(game, count);
  const start = await readAt(file, 0, head.length);
  if (start.length < head.length && start.equals(head.subarray(0, start.length)))
    return { heaps: 0, bytes: 0 };
  const reader = await BinReader.open(file, path, game);
  if (count < reader.count) {
    throw new InputError(
      `${path} is a table of ${reader.count} heaps, and --resume cannot make it smaller; got ${count}.`,
    );
  }
  let kept = { blocks: 0, heaps: 0, bytes: reader.offsetOf(0) };
  let read = 0;
  try {
    for await (const block of reader.blocks(0, reader.blockCount, 0)) {
      signal.throwIfAborted();
      read++;
      const heaps = block.from + block.values.length;
      // A short block ends a table, so it is written again if the table is to be longer.
      if (heaps > count || (sizeOfBlock(block) < BLOCK_BYTES && heaps < count)) break;
      kept = { blocks: read, heaps, bytes: kept.bytes + sizeOfBlock(block) };
    }
  } catch (error) {
    if (!(error instanceof TableFileError) || read < reader.blockCount - 1) throw error;
  }
  if (kept.blocks < reader.blockCount - 1) throw reader.corruptAt(kept.blocks);
  return {
    ...kept,
    name: reader.name,
    version: reader.version,
    values: valuesOf(reader, kept.blocks),
  };
}

/** Starts, continues or extends the table in `file`, which is empty or a table of this game. */
export async function binSink(
  file: FileHandle,
  path: string,
  game: string,
  count: number,
  signal: AbortSignal,
): Promise<Sink> {
  const kept = await inspect(file, path, game, count, signal);
  const encoder = new BinEncoder(kept.name ?? game, count, kept.heaps, kept.version);
  // The count changes in one small write, so a crash leaves the old header or the new.
  await writeAt(
    file,
    0,
    kept.bytes === 0 ? encoder.head : encoder.head.subarray(0, FIXED_HEAD_BYTES),
  );
  let position = kept.bytes || encoder.head.length;
  await file.truncate(position);
  let reader: BinReader | undefined;
  let synced = performance.now();
  const append = async (bytes: Uint8Array): Promise<void> => {
    await writeAt(file, position, bytes);
    position += bytes.length;
  };
  return {
    stored: kept.values,
    async *readBack(from, to) {
      reader ??= await BinReader.open(file, path);
      reader.resize(position);
      const { from: written, values } = encoder.pending;
      yield* reader.range(from, Math.min(to, written));
      const first = Math.max(from, written);
      if (first < to) yield { from: first, values: values.subarray(first - written, to - written) };
    },
    async write({ from, values }) {
      const fresh = values.subarray(Math.max(kept.heaps - from, 0));
      if (fresh.length > 0) await append(encoder.encode(fresh));
      if (performance.now() - synced < SYNC_MS) return;
      await file.datasync();
      synced = performance.now();
    },
    async finish() {
      await append(encoder.end());
      await file.datasync();
    },
    close: () => file.close(),
  };
}
