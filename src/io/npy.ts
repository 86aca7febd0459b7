// NumPy's .npy, version 1.0: a padded header that names the type and shape, then the raw values.

import type { Job } from "../engine/job.js";
import { bytesOf, copyValues, type Values } from "../engine/values.js";
import type { Encoder } from "./encoder.js";

/** Any count fits this, so the values start at the same place whatever their width. */
export const NPY_HEAD_BYTES = 128;
export const NPY_MAGIC = "\x93NUMPY";
const MAGIC_AND_VERSION = [...Array.from(NPY_MAGIC, (char) => char.charCodeAt(0)), 1, 0];

export class NpyEncoder implements Encoder {
  readonly head: Uint8Array;
  readonly width: number;

  constructor({ from, to, shape }: Pick<Job, "from" | "to" | "shape">, width: number) {
    const sides = shape?.join(", ") ?? `${to - from},`;
    const type = width === 1 ? "|u1" : `<u${width}`;
    const length = NPY_HEAD_BYTES - MAGIC_AND_VERSION.length - 2;
    const text = `{'descr': '${type}', 'fortran_order': False, 'shape': (${sides}), }`;
    this.head = Uint8Array.of(
      ...MAGIC_AND_VERSION,
      length,
      0,
      ...new TextEncoder().encode(`${text.padEnd(length - 1)}\n`),
    );
    this.width = width;
  }

  encode(values: Values): Uint8Array {
    return bytesOf(
      values.BYTES_PER_ELEMENT === this.width ? values : copyValues(values, this.width),
    );
  }
}
