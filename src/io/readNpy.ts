// The values in a table file of NumPy's.

import { open } from "node:fs/promises";
import { cellsOf, type Shape } from "../base/board.js";
import { InputError } from "../base/errors.js";
import { readAt, startOfFile } from "./files.js";

export const READ_HEAPS = 2 ** 20;

const NPY_TYPES = {
  u1: Uint8Array,
  u2: Uint16Array,
  u4: Uint32Array,
  u8: BigUint64Array,
  i1: Int8Array,
  i2: Int16Array,
  i4: Int32Array,
  i8: BigInt64Array,
  f4: Float32Array,
  f8: Float64Array,
};

export async function readNpy(path: string): Promise<[Shape, AsyncIterable<ArrayLike<number>>]> {
  const head = await startOfFile(path, 4096);
  const text = head.toString("latin1");
  const [, name] = /["']descr["']\s*:\s*["'][|<=]?([uif][1248])["']/.exec(text) ?? [];
  const [, sides] = /["']shape["']\s*:\s*\(([\dL,\s]+)\)/.exec(text) ?? [];
  const Type = NPY_TYPES[name as keyof typeof NPY_TYPES];
  const shape = sides?.match(/\d+/g)?.map(Number);
  if (!Type || !shape || ![1, 2, 3].includes(head[6]))
    throw new InputError("This is not an .npy array of little-endian numbers.");
  if (shape.length > 1 && /["']fortran_order["']\s*:\s*True/.test(text))
    throw new InputError("This array is in Fortran's order. Save numpy.ascontiguousarray of it.");
  const start = head[6] === 1 ? 10 + head.readUInt16LE(8) : 12 + head.readUInt32LE(8);
  const count = cellsOf(shape);
  const width = Type.BYTES_PER_ELEMENT;
  async function* chunks(): AsyncGenerator<ArrayLike<number>> {
    const file = await open(path);
    try {
      for (let from = 0; from < count; from += READ_HEAPS) {
        const heaps = Math.min(READ_HEAPS, count - from);
        const bytes = new Uint8Array(await readAt(file, start + width * from, width * heaps));
        if (bytes.length < width * heaps)
          throw new InputError(`It is truncated: it ends before its ${count} heaps do.`);
        const cells: ArrayLike<number | bigint> = new Type(bytes.buffer);
        yield width === 8 ? Float64Array.from(cells, Number) : (cells as ArrayLike<number>);
      }
    } finally {
      await file.close();
    }
  }
  return [shape, chunks()];
}
