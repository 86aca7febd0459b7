// A table's checksum, which is the same whatever the width of its values.

import { crc32 } from "node:zlib";
import type { Values } from "../engine/values.js";
import { bytesOf, copyValues } from "../engine/values.js";

/** Goes on with the CRC-32 of values as little-endian u32s. */
export function checksumOf(values: Values, before = 0): number {
  return crc32(bytesOf(copyValues(values, 4)), before);
}

export function spellChecksum(checksum: number): string {
  return checksum.toString(16).padStart(8, "0");
}
