import type { ReadBack } from "../engine/pages.js";
import type { Chunk, Values } from "../engine/values.js";

/** Where a table's values go. */
export interface Sink {
  /** The values that it already holds, from heap 0. They are read before the first write of new ones. */
  readonly stored?: AsyncIterable<Values>;
  /** Reads back what it has been given. */
  readonly readBack?: ReadBack;
  /** Takes every chunk from heap 0 on, in order, the stored ones too. */
  write(chunk: Chunk): Promise<void> | void;
  /** Called after the last chunk. */
  finish(): Promise<void>;
  /** Called last, finished or not. */
  close(): Promise<void>;
}

/** What takes part in a pass over a table. */
export interface Listener extends Partial<Sink> {
  /** Takes the next losing heaps of a table of outcomes, and the heap below which all are now known. */
  writeLosing?(losing: Float64Array, known: number): Promise<void> | void;
}
