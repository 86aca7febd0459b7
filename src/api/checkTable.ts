// Reads a stored table of any format, and audits it.

import { basename } from "node:path";
import { cellsOf, indexIn } from "../base/board.js";
import { InputError, withinAsync } from "../base/errors.js";
import { checkKeys } from "../base/optionKeys.js";
import type { Resolved } from "../engine/job.js";
import type { Values } from "../engine/values.js";
import { jobFor, resolve } from "../game/jobs.js";
import { MAGIC } from "../io/bin.js";
import { startOfFile } from "../io/files.js";
import { formatOfFile } from "../io/formats.js";
import { NPY_MAGIC } from "../io/npy.js";
import { openTable } from "../io/openTable.js";
import { READ_HEAPS, readNpy } from "../io/readNpy.js";
import { BoardReader, HeapsReader, readText, type TextReader } from "../io/readText.js";
import { withPlainFile } from "../io/spool.js";
import { gridOf } from "../rulesets/index.js";
import { type GameInput, rulesOf } from "../rulesets/parse.js";
import { collectJob } from "../tables/run.js";
import { type Audit, type AuditOptions, audit } from "./audit.js";
import { layoutOf } from "./boardTerms.js";
import { isOnBoard } from "./size.js";

export interface CheckTableOptions extends AuditOptions {
  /** The table's game. Only a `bin` file names its own. */
  readonly game?: GameInput;
}

const valued = (game: GameInput, count?: number): Resolved =>
  resolve(rulesOf(game, count), "values");

async function checkBin(path: string, options: CheckTableOptions): Promise<Audit> {
  const file = await openTable(path, { game: options.game });
  const { count, shape } = file;
  async function* chunks(): AsyncGenerator<Values> {
    for (let from = 0; from < count; from += READ_HEAPS)
      yield await file.read(from, Math.min(from + READ_HEAPS, count));
  }
  try {
    return await audit({ ...valued(file.game), from: 0, to: count, shape }, chunks(), options);
  } finally {
    await file.close();
  }
}

/** A board's b-file goes by antidiagonals. Its values take their places in a computed board, which is audited. */
async function checkBoardTerms(
  path: string,
  game: Resolved,
  options: AuditOptions,
): Promise<Audit> {
  const reader = new HeapsReader();
  const parts: number[][] = [];
  for await (const values of readText(path, reader)) parts.push(values);
  const terms = parts.flat();
  if (terms.length === 0) throw new InputError("There is no value in this file.");
  const [shape, places] = layoutOf(game.rules, "values", reader.first + terms.length);
  const job = jobFor(game, { shape });
  const board = Array.from(await collectJob(job, options));
  let index = -reader.first;
  for (const place of places) {
    if (index === terms.length) break;
    if (index >= 0) board[indexIn(shape, place)] = terms[index];
    index++;
  }
  const result = await audit(job, [board], {
    ...options,
    sample: undefined,
    seed: undefined,
  });
  return { ...result, count: terms.length, checked: Math.min(result.checked, terms.length) };
}

/** An audit needs the table's length first, so the text is read twice. */
async function checkText(path: string, game: GameInput, options: AuditOptions): Promise<Audit> {
  const axes = gridOf(rulesOf(game, 1))?.axes ?? 1;
  const newReader = (): TextReader => (axes > 1 ? new BoardReader(axes) : new HeapsReader());
  const reader = newReader();
  let count = 0;
  for await (const values of readText(path, reader)) {
    options.signal?.throwIfAborted();
    count += values.length;
  }
  if (count === 0) throw new InputError("There is no value in this file.");
  const resolved = valued(game, reader.first + count + 1);
  const auditFrom = (from: number): Promise<Audit> =>
    audit(
      { ...resolved, from, to: from + count, shape: reader.shape?.() },
      readText(path, newReader()),
      options,
    );
  const result = await auditFrom(reader.first);
  if (result.ok || reader.hasHeaps) return result;
  return (await auditFrom(1)).ok ? { ...result, fitsFromHeapOne: true } : result;
}

/** `name` is what the user calls the file. */
export async function checkPlainFile(
  path: string,
  name: string,
  options: CheckTableOptions,
): Promise<Audit> {
  const { game } = options;
  const format = formatOfFile(basename(name));
  const start = await startOfFile(path, MAGIC.length);
  if (format === "bin" || start.equals(MAGIC)) return checkBin(path, options);
  if (game === undefined)
    throw new InputError(
      `${name} is not a certificate or a bin table, so it does not name its game. Say which, with the option game.`,
    );
  return withinAsync(name, async () => {
    if (format === "bfile" && isOnBoard(game)) return checkBoardTerms(path, valued(game), options);
    if (format !== "npy" && !start.toString("latin1").startsWith(NPY_MAGIC))
      return checkText(path, game, options);
    const [sides, chunks] = await readNpy(path);
    const to = cellsOf(sides);
    return audit(
      { ...valued(game, to), from: 0, to, shape: sides.length > 1 ? sides : undefined },
      chunks,
      options,
    );
  });
}

/**
 * Audits a table that `grundy table --out` wrote, against the definition of its game.
 * @throws {@link InputError} if the file cannot be read as a table.
 * @example
 * const { ok, wrong } = await checkTable("squares.bin", { sample: 1000, seed: 1 });
 */
export async function checkTable(path: string, options: CheckTableOptions = {}): Promise<Audit> {
  checkKeys(options, "game", "sample", "seed");
  return withPlainFile(path, options.signal, (plain) => checkPlainFile(plain, path, options));
}
