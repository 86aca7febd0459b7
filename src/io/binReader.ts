// Reading a `bin` table from an open file, and naming what is wrong with one.

import type { FileHandle } from "node:fs/promises";
import { crc32 } from "node:zlib";
import type { Shape } from "../base/board.js";
import { InputError, quote } from "../base/errors.js";
import {
  BIN_VERSION,
  type BinBlock,
  BLOCK_BYTES,
  decodeBlock,
  decodeFixedHead,
  FIXED_HEAD_BYTES,
  joinName,
  MAGIC,
  PAYLOAD_BYTES,
  splitName,
} from "./bin.js";
import { readAt } from "./files.js";
import { isSameGame, migrateGame } from "./migrations.js";

export type TableFileProblem =
  "not-a-table" | "truncated" | "corrupt" | "newer-version" | "other-game";

/** A table file cannot be used, for the reason in `problem`. */
export class TableFileError extends InputError {
  override readonly name: string = "TableFileError";
  readonly problem: TableFileProblem;

  constructor(problem: TableFileProblem, message: string) {
    super(message);
    this.problem = problem;
  }
}

/** So many blocks, about a megabyte, are read at once. */
const BLOCKS_PER_READ = 64;

export class BinReader {
  /** The game as the header spells it, and as it is spelt today. */
  readonly name: string;
  readonly game: string;
  readonly version: number;
  readonly shape: Shape | undefined;
  /** How many heaps the file has when it is whole. */
  readonly count: number;
  /** How many blocks it has begun. */
  blockCount = 0;
  size = 0;
  readonly #file: FileHandle;
  readonly #path: string;

  private constructor(
    file: FileHandle,
    path: string,
    size: number,
    name: string,
    count: number,
    version: number,
  ) {
    this.#file = file;
    this.#path = path;
    this.name = name;
    const { game, shape } = splitName(name, count);
    this.game = version < 3 ? migrateGame(game) : game;
    this.version = version;
    this.shape = shape;
    this.count = count;
    this.resize(size);
  }

  /** For a file that is being written. */
  resize(size: number): void {
    this.size = size;
    this.blockCount = Math.ceil((size - this.offsetOf(0)) / BLOCK_BYTES);
  }

  /** Reads the header. If `wanted` is given, the file must be of that game, and of any sides that it names. */
  static async open(file: FileHandle, path: string, wanted?: string): Promise<BinReader> {
    const { size } = await file.stat();
    const fixed = await readAt(file, 0, FIXED_HEAD_BYTES);
    if (!MAGIC.subarray(0, fixed.length).equals(fixed.subarray(0, MAGIC.length))) {
      throw new TableFileError("not-a-table", `${path} is not a grundy table in the bin format.`);
    }
    const truncated = new TableFileError(
      "truncated",
      `${path} is truncated: it ends before its header does.`,
    );
    const corrupt = new TableFileError(
      "corrupt",
      `${path} is corrupt: its header fails its checksum.`,
    );
    if (fixed.length < FIXED_HEAD_BYTES) throw truncated;
    const { version, nameBytes, count, nameSum, intact } = decodeFixedHead(fixed);
    if (version > BIN_VERSION) {
      throw new TableFileError(
        "newer-version",
        `${path} has a newer version of the format, ${version}; this grundy reads up to ${BIN_VERSION}. Upgrade grundy.`,
      );
    }
    if (!intact) throw corrupt;
    if (size < FIXED_HEAD_BYTES + nameBytes) throw truncated;
    const name = await readAt(file, FIXED_HEAD_BYTES, nameBytes);
    if (crc32(name) !== nameSum) throw corrupt;
    const reader = new BinReader(file, path, size, name.toString("latin1"), count, version);
    const { game = reader.game, shape } = wanted === undefined ? {} : splitName(wanted, count);
    if (!isSameGame(game, reader.game))
      throw new TableFileError(
        "other-game",
        `${path} is a table of another game: ${quote(reader.game)}, not ${quote(game)}.`,
      );
    if (shape && wanted !== joinName(game, reader.shape))
      throw new InputError(
        `${path} is a board of ${reader.shape?.join("x")}, and only its first side can grow.`,
      );
    return reader;
  }

  offsetOf(block: number): number {
    return FIXED_HEAD_BYTES + this.name.length + block * BLOCK_BYTES;
  }

  corruptAt(block: number): TableFileError {
    const offset = this.offsetOf(block);
    return new TableFileError(
      "corrupt",
      `${this.#path} is corrupt: the block at byte ${offset} fails its check. Cut the file to ${offset} bytes, and --resume computes the rest again.`,
    );
  }

  truncated(): TableFileError {
    return new TableFileError(
      "truncated",
      `${this.#path} is truncated: it ends before its ${this.count} heaps do. Finish it with --resume.`,
    );
  }

  async block(index: number): Promise<BinBlock> {
    return this.#check(index, await readAt(this.#file, this.offsetOf(index), BLOCK_BYTES));
  }

  #check(index: number, bytes: Buffer): BinBlock {
    const block = decodeBlock(bytes);
    if (block === "short") throw this.truncated();
    if (block === "corrupt") throw this.corruptAt(index);
    return block;
  }

  /** The blocks from `first` to `end`, which must follow each other from heap `from`. */
  async *blocks(first: number, end: number, from: number): AsyncGenerator<BinBlock> {
    let next = from;
    for (let start = first; start < end; start += BLOCKS_PER_READ) {
      const count = Math.min(BLOCKS_PER_READ, end - start);
      const bytes = await readAt(this.#file, this.offsetOf(start), count * BLOCK_BYTES);
      for (let index = 0; index < count; index++) {
        const block = this.#check(start + index, bytes.subarray(index * BLOCK_BYTES));
        if (block.from !== next) throw this.corruptAt(start + index);
        next += block.values.length;
        yield block;
      }
    }
  }

  /** The block that holds `heap`, and its first heap. A damaged block elsewhere is stepped round. */
  async #find(heap: number): Promise<[number, number]> {
    let low = 0;
    let from = 0;
    let high = this.blockCount;
    const inside = (guess: number): number =>
      guess > low && guess < high ? guess : Math.floor((low + high) / 2);
    for (let probe = inside(Math.floor(heap / PAYLOAD_BYTES)); probe > low; ) {
      const block = await this.block(probe).catch(() => undefined);
      if (block === undefined) {
        probe--;
        continue;
      }
      const away = Math.floor((heap - block.from) / block.values.length);
      if (away === 0) return [probe, block.from];
      if (away < 0) high = probe;
      else {
        low = probe;
        from = block.from;
      }
      probe = inside(probe + away);
    }
    return [low, from];
  }

  /** The values of the heaps from `from` to `to`, as far as the file has them. */
  async *range(from: number, to: number): AsyncGenerator<BinBlock> {
    if (from >= to) return;
    const [first, firstHeap] = await this.#find(from);
    // A block of the widest values holds a quarter as many as it has bytes.
    const end = Math.min(
      first + Math.ceil((4 * (to - firstHeap)) / PAYLOAD_BYTES),
      this.blockCount,
    );
    for await (const block of this.blocks(first, end, firstHeap)) {
      const values = block.values.subarray(Math.max(from - block.from, 0), to - block.from);
      if (values.length > 0) yield { from: Math.max(from, block.from), values };
      if (block.from + block.values.length >= to) return;
    }
  }
}
