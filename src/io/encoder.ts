import type { Values } from "../engine/values.js";

/** Turns consecutive values into the bytes of a format. Returned bytes last until the next call. */
export interface Encoder {
  readonly head: Uint8Array;
  encode(values: Values): Uint8Array;
  /** What follows the last value. */
  end?(): Uint8Array;
}

export const NO_BYTES: Uint8Array = new Uint8Array(0);
