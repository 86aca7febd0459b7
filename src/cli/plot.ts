// `--plot FILE.png`.

import { extname } from "node:path";
import { createValues, placeValues, type Values } from "../engine/values.js";
import { InputError } from "../errors.js";
import { checkDestination, writeWhole } from "../formats/fileSink.js";
import type { Picture } from "../pictures/pixels.js";
import { checkPicture, type PictureOptions, picture } from "../pictures/table.js";
import type { ResumeFlags } from "./destination.js";
import { existingOf } from "./destination.js";
import type { TableFlags } from "./table.js";

export interface Plot {
  add(from: number, values: Values): void;
  write(): Promise<void>;
}

const MAX_HEAPS = 2 ** 30;
/** Past this many heaps, a raster is too large to look at. */
const RASTER_HEAPS = 2 ** 22;

/** Checks the file before anything is computed, and gives the way to write it. */
export async function openPng(
  path: string,
  flags: ResumeFlags,
): Promise<(drawn: Picture) => Promise<void>> {
  if (extname(path).toLowerCase() !== ".png")
    throw new InputError(`A plot is a PNG, so its name ends in .png; got ${path}.`);
  const destination = { path, existing: existingOf(flags) };
  await checkDestination(destination);
  return async (drawn) => writeWhole(destination, [(await import("fast-png")).encode(drawn)]);
}

export async function openPlot(path: string, count: number, flags: TableFlags): Promise<Plot> {
  if (count > MAX_HEAPS)
    throw new InputError("A plot holds its whole table, so it has at most 2^30 heaps.");
  const options: PictureOptions = {
    style: flags.style ?? (count > RASTER_HEAPS ? "scatter" : "raster"),
    width: flags.width,
  };
  checkPicture(count, options);
  const write = await openPng(path, flags);
  let table = createValues(1, count);
  return {
    add(from, values) {
      table = placeValues(table, values, from);
    },
    write: () => write(picture(table, options)),
  };
}
