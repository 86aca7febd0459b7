// Arrays of values, at the narrowest width that holds them.

import { RunError } from "../base/errors.js";

/** Values of consecutive heaps. */
export type Values = Uint8Array<ArrayBuffer> | Uint16Array<ArrayBuffer> | Uint32Array<ArrayBuffer>;
/** Values that may lie in WebAssembly memory. */
export type ValuesView = Uint8Array | Uint16Array | Uint32Array;

/** A stretch of a table. */
export interface Chunk {
  /** The heap of `values[0]`. */
  readonly from: number;
  readonly values: Values;
}

/** The bytes that a value needs: 1, 2 or 4. */
export function widthOf(value: number): number {
  return value < 2 ** 8 ? 1 : value < 2 ** 16 ? 2 : 4;
}

export function viewValues<B extends ArrayBufferLike>(
  width: number,
  buffer: B,
  byteOffset: number,
  count: number,
): Uint8Array<B> | Uint16Array<B> | Uint32Array<B> {
  if (width === 1) return new Uint8Array(buffer, byteOffset, count);
  return width === 2
    ? new Uint16Array(buffer, byteOffset, count)
    : new Uint32Array(buffer, byteOffset, count);
}

export function createValues(width: number, count: number, ifRefused?: string): Values {
  try {
    return viewValues(width, new ArrayBuffer(width * count), 0, count);
  } catch (cause) {
    throw new RunError(ifRefused ?? `There is no memory for ${count} values. Use stream().`, {
      cause,
    });
  }
}

export function copyValues(values: ValuesView, width = values.BYTES_PER_ELEMENT): Values {
  const copy = createValues(width, values.length);
  copy.set(values);
  return copy;
}

/** Sets `values` at `offset`, in a wider copy of the first `offset` entries if they need one. */
export function placeValues(table: Values, values: ValuesView, offset: number): Values {
  let target = table;
  if (values.BYTES_PER_ELEMENT > table.BYTES_PER_ELEMENT) {
    target = createValues(values.BYTES_PER_ELEMENT, table.length);
    target.set(table.subarray(0, offset));
  }
  target.set(values, offset);
  return target;
}

export function bytesOf(values: ValuesView): Uint8Array {
  return new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
}
