// Random access to a finished `bin` table.

import { open } from "node:fs/promises";
import { InputError } from "../base/errors.js";
import { checkFields } from "../base/optionKeys.js";
import { createValues, placeValues, type Values } from "../engine/values.js";
import { type GameInput, parseGame } from "../rulesets/parse.js";
import { type CountInput, parseCount } from "../text/numbers.js";
import { sizeOfBlock } from "./bin.js";
import { BinReader } from "./binReader.js";
import { attempt } from "./files.js";

/** An open table file. */
export interface TableFile {
  /** The game's name, which any function takes as a game. */
  readonly game: string;
  /** The file holds heaps 0 to `count - 1`. */
  readonly count: number;
  /** Of a board: its sides. Its cells then count as the heaps, row by row. */
  readonly shape?: readonly number[];
  /**
   * The values of heaps `from` to `to - 1`; by default, from the first and to the last.
   * @throws {@link TableFileError} if a block that holds them is corrupt.
   */
  read(from?: CountInput, to?: CountInput): Promise<Values>;
  close(): Promise<void>;
}

const MOST_READ_HEAPS = 2 ** 31;

async function checkWhole(reader: BinReader): Promise<void> {
  const { blockCount, count } = reader;
  if (blockCount === 0) {
    if (count > 0) throw reader.truncated();
    return;
  }
  const last = await reader.block(blockCount - 1);
  const end = last.from + last.values.length;
  if (end < count) throw reader.truncated();
  if (end > count || reader.size > reader.offsetOf(blockCount - 1) + sizeOfBlock(last)) {
    throw reader.corruptAt(blockCount - 1);
  }
}

async function readRange(reader: BinReader, from: number, to: number): Promise<Values> {
  if (to - from > MOST_READ_HEAPS)
    throw new InputError(`One read takes at most 2^31 heaps, not ${to - from}.`);
  let values = createValues(1, to - from);
  for await (const part of reader.range(from, to))
    values = placeValues(values, part.values, part.from - from);
  return values;
}

/**
 * Opens a table that `grundy table --out FILE.bin` wrote, without loading it.
 * With `game`, it also checks that the file is of that game.
 * @throws {@link TableFileError} if the file is truncated, corrupt, newer or of another game.
 * @example
 * const file = await openTable("squares.bin");
 * await file.read(25, 30); // Uint8Array [3, 2, 3, 4, 5]
 * await file.close();
 */
export async function openTable(
  path: string,
  options: { readonly game?: GameInput } = {},
): Promise<TableFile> {
  checkFields("This call's list of options", options, ["game"]);
  const game = options.game === undefined ? undefined : parseGame(options.game).name;
  const action = `read ${path}`;
  const file = await attempt(action, () => open(path));
  try {
    const reader = await attempt(action, () => BinReader.open(file, path, game));
    await checkWhole(reader);
    return {
      game: reader.game,
      count: reader.count,
      ...(reader.shape && { shape: reader.shape }),
      async read(from = 0, to = reader.count) {
        const end = parseCount(to, "The end of the range", 0, reader.count);
        const start = parseCount(from, "The start of the range", 0, end);
        return attempt(action, () => readRange(reader, start, end));
      },
      close: () => file.close(),
    };
  } catch (error) {
    await file.close();
    throw error;
  }
}
