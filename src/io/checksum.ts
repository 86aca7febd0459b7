// A table's checksum, which is the same whatever the width of its values.

import { crc32 } from "node:zlib";
import { bytesOf, copyValues, type Values } from "../engine/values.js";
import type { Listener } from "./sink.js";

/** Goes on with the CRC-32 of values as little-endian u32s. */
export function checksumOf(values: Values, before = 0): number {
  return crc32(bytesOf(copyValues(values, 4)), before);
}

export const spellChecksum = (checksum: number): string => checksum.toString(16).padStart(8, "0");

export function checksumSink(onSum: (checksum: string) => void): Listener {
  let sum = 0;
  return {
    write({ values }) {
      sum = checksumOf(values, sum);
    },
    finish: async () => onSum(spellChecksum(sum)),
  };
}
