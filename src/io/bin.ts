// The bytes of a `bin` table. docs/formats.md is the specification.
//
// Every block but the last has the same size on disk, so a reader finds a heap by bisection, and
// a block holds fewer heaps when they are wider. Where blocks end depends only on the values,
// which is what makes a resumed file identical to one written in a single run.

import { crc32 } from "node:zlib";
import { cellsOf, type Shape } from "../base/board.js";
import {
  bytesOf,
  copyValues,
  createValues,
  placeValues,
  type Values,
  viewValues,
  widthOf,
} from "../engine/values.js";
import type { Encoder } from "./encoder.js";

export const BIN_VERSION = 3;
export const MAGIC = Buffer.from("GRUNDY\x1a\n", "latin1");
/** The header without the game's name. */
export const FIXED_HEAD_BYTES = 32;
const BLOCK_HEAD_BYTES = 16;
export const PAYLOAD_BYTES = 16384;
export const BLOCK_BYTES = BLOCK_HEAD_BYTES + PAYLOAD_BYTES;

/** A board's name is its game, a line feed, and its sides but the first. That follows from the count, and so can grow. */
export function joinName(game: string, shape: Shape | undefined): string {
  return shape ? `${game}\n${shape.slice(1).join("x")}` : game;
}

export function splitName(name: string, count: number): { game: string; shape?: Shape } {
  const [game, later] = name.split("\n");
  const sides = later?.split("x").map(Number);
  return { game, shape: sides && [count / cellsOf(sides), ...sides] };
}

export function encodeHead(game: string, count: number, version = BIN_VERSION): Buffer {
  const name = Buffer.from(game);
  const head = Buffer.concat([MAGIC, Buffer.alloc(FIXED_HEAD_BYTES - MAGIC.length), name]);
  head.writeUInt32LE(version, 8);
  head.writeUInt32LE(name.length, 12);
  head.writeBigUInt64LE(BigInt(count), 16);
  head.writeUInt32LE(crc32(name), 24);
  head.writeUInt32LE(crc32(head.subarray(0, 28)), 28);
  return head;
}

/** The fields of the fixed part of a header. Only `version` means anything in another version. */
export function decodeFixedHead(head: Buffer): {
  version: number;
  nameBytes: number;
  count: number;
  nameSum: number;
  intact: boolean;
} {
  return {
    version: head.readUInt32LE(8),
    nameBytes: head.readUInt32LE(12),
    count: Number(head.readBigUInt64LE(16)),
    nameSum: head.readUInt32LE(24),
    intact: head.readUInt32LE(28) === crc32(head.subarray(0, 28)),
  };
}

export interface BinBlock {
  readonly from: number;
  readonly values: Values;
}

function encodeBlock({ from, values }: BinBlock): Buffer {
  const block = Buffer.concat([Buffer.alloc(BLOCK_HEAD_BYTES), bytesOf(values)]);
  block.writeUInt16LE(values.length, 4);
  block.writeUInt16LE(values.BYTES_PER_ELEMENT, 6);
  block.writeBigUInt64LE(BigInt(from), 8);
  block.writeUInt32LE(crc32(block.subarray(4)), 0);
  return block;
}

/** The block that `bytes` starts with, or what is wrong with it. */
export function decodeBlock(bytes: Buffer): BinBlock | "short" | "corrupt" {
  if (bytes.length < BLOCK_HEAD_BYTES) return "short";
  const count = bytes.readUInt16LE(4);
  const width = bytes.readUInt16LE(6);
  const end = BLOCK_HEAD_BYTES + count * width;
  if (![1, 2, 4].includes(width) || count === 0 || end > BLOCK_BYTES) return "corrupt";
  if (end > bytes.length) return "short";
  if (bytes.readUInt32LE(0) !== crc32(bytes.subarray(4, end))) return "corrupt";
  const payload = new Uint8Array(bytes.subarray(BLOCK_HEAD_BYTES, end)).buffer;
  return { from: Number(bytes.readBigUInt64LE(8)), values: viewValues(width, payload, 0, count) };
}

export function sizeOfBlock({ values }: BinBlock): number {
  return BLOCK_HEAD_BYTES + values.byteLength;
}

/** The least width at which a block's worth of these values, or all of them, fits. */
function narrowestWidth(values: Values): number {
  const fits = (width: number): boolean =>
    width >= values.BYTES_PER_ELEMENT ||
    values.subarray(0, PAYLOAD_BYTES / width).every((value) => widthOf(value) <= width);
  return [1, 2].find(fits) ?? 4;
}

export class BinEncoder implements Encoder {
  readonly head: Uint8Array;
  /** The heap of the first value that is not yet in a block. */
  #from: number;
  #pending: Values = createValues(1, 0);

  /** `from` is where a block starts, for a file that already has the ones before. */
  constructor(game: string, count: number, from = 0, version = BIN_VERSION) {
    this.head = encodeHead(game, count, version);
    this.#from = from;
  }

  /** The values that are not yet in a block. */
  get pending(): BinBlock {
    return { from: this.#from, values: this.#pending };
  }

  /** Encodes blocks while at least `least` values wait. */
  #drain(least: number): Uint8Array {
    const blocks: Buffer[] = [];
    while (this.#pending.length >= least) {
      const width = narrowestWidth(this.#pending);
      const next = this.#pending.subarray(0, PAYLOAD_BYTES / width);
      blocks.push(
        encodeBlock({
          from: this.#from,
          values: width === next.BYTES_PER_ELEMENT ? next : copyValues(next, width),
        }),
      );
      this.#from += next.length;
      this.#pending = this.#pending.subarray(next.length);
    }
    return Buffer.concat(blocks);
  }

  encode(values: Values): Uint8Array {
    const held = this.#pending;
    const joined = placeValues(createValues(1, held.length + values.length), held, 0);
    this.#pending = placeValues(joined, values, held.length);
    return this.#drain(PAYLOAD_BYTES);
  }

  end(): Uint8Array {
    return this.#drain(1);
  }
}
