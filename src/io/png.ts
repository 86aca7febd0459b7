// A picture as a PNG. The libraries for it compress in one call, during which Ctrl-C is not heard.

import { Readable } from "node:stream";
import { crc32, createDeflate } from "node:zlib";
import type { Picture } from "../pictures/pixels.js";

const SIGNATURE = Buffer.from("89504e470d0a1a0a", "hex");
/** Eight bits each of red, green, blue and alpha, with no interlacing. */
const KIND = [8, 6, 0, 0, 0];
const NO_FILTER = Buffer.of(0);

function wordOf(number: number): Buffer {
  const word = Buffer.alloc(4);
  word.writeUInt32BE(number);
  return word;
}

function chunkOf(type: string, ...parts: Uint8Array[]): Buffer {
  const body = Buffer.concat([Buffer.from(type), ...parts]);
  return Buffer.concat([wordOf(body.length - 4), body, wordOf(crc32(body))]);
}

function* rowsOf({ width, height, data }: Picture, signal?: AbortSignal): Generator<Buffer> {
  for (let y = 0; y < height; y++) {
    signal?.throwIfAborted();
    yield Buffer.concat([NO_FILTER, Buffer.from(data.buffer, 4 * width * y, 4 * width)]);
  }
}

/** `text` is a keyword, a zero byte, and what it says. */
export async function encodePng(
  picture: Picture,
  text: string,
  signal?: AbortSignal,
): Promise<Buffer[]> {
  const rows = Readable.from(rowsOf(picture, signal));
  const packed: Buffer[] = await rows
    .compose(createDeflate({ level: 3, chunkSize: 2 ** 18 }))
    .toArray();
  return [
    SIGNATURE,
    chunkOf("IHDR", wordOf(picture.width), wordOf(picture.height), Buffer.from(KIND)),
    chunkOf("tEXt", Buffer.from(text)),
    ...packed.map((part) => chunkOf("IDAT", part)),
    chunkOf("IEND"),
  ];
}
