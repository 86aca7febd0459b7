// `--plot FILE.png`.

import { extname } from "node:path";
import { InputError } from "../../base/errors.js";
import { fingerprint } from "../../base/storedJson.js";
import { runWork, type Work } from "../../base/work.js";
import type { Shape } from "../../engine/board.js";
import type { Job } from "../../engine/job.js";
import { createValues, placeValues, type Values } from "../../engine/values.js";
import { AXES } from "../../io/boardText.js";
import { checkDestination, writeWhole } from "../../io/fileSink.js";
import { encodePng } from "../../io/png.js";
import { framed } from "../../pictures/frame.js";
import type { Picture } from "../../pictures/pixels.js";
import { checkPicture, drawTable, type PictureOptions, rowsChart } from "../../pictures/table.js";
import { spellRules } from "../../rulesets/index.js";
import { hearingSignals, interrupted } from "../run.js";
import type { ResumeFlags } from "./destination.js";
import { existingFor } from "./destination.js";

export interface PlotFlags extends ResumeFlags, Pick<PictureOptions, "style" | "width"> {}

export interface Plot {
  add(from: number, values: Values): void;
  /** Gives these heaps the value 1, among others that have 0. */
  mark(heaps: Float64Array): void;
  write(): Promise<void>;
}

const MOST_HEAPS = 2 ** 30;
/** Past this many heaps, a raster is too large to look at. */
const RASTER_HEAPS = 2 ** 22;

/** Checks the file before anything is computed, and gives the way to write it. The file names its `job`, for `--resume`. */
export async function openPng(
  path: string,
  flags: ResumeFlags,
  job = "",
): Promise<(drawing: Work<Picture>) => Promise<void>> {
  if (extname(path).toLowerCase() !== ".png")
    throw new InputError(`A plot is a PNG, so its name ends in .png; got ${path}.`);
  const mark = fingerprint(job);
  const existing = await existingFor(path, flags, (start) => start.includes(`grundy\0${mark}`));
  const destination = { path, existing };
  await checkDestination(destination);
  return (drawing) =>
    hearingSignals(async () => {
      const drawn = await runWork(drawing, { signal: interrupted });
      await writeWhole(destination, await encodePng(drawn, `grundy\0${mark}`, interrupted));
    });
}

/** A board of three heaps has its planes one below the other. */
function* boardPicture(values: Values, shape: Shape): Work<Picture> {
  const names = shape.length > 2 ? [`x*${shape[1]}+y`, "z"] : AXES;
  return yield* framed(yield* rowsChart(values, shape[shape.length - 1], names));
}

export async function openPlot(
  path: string,
  { rules, from, to, shape }: Job,
  flags: PlotFlags,
): Promise<Plot> {
  const count = to - from;
  if (shape && (flags.style ?? flags.width) !== undefined)
    throw new InputError("A board is drawn cell for cell, so it takes no --style or --width.");
  if (count > MOST_HEAPS)
    throw new InputError("A plot holds its whole table, so it has at most 2^30 heaps.");
  const options: PictureOptions = {
    style: flags.style ?? (count > RASTER_HEAPS && !shape ? "scatter" : "raster"),
    width: shape?.at(-1) ?? flags.width,
  };
  checkPicture(count, options);
  const write = await openPng(path, flags, `table ${spellRules(rules)}`);
  let table = createValues(1, count);
  return {
    add(offset, values) {
      table = placeValues(table, values, offset);
    },
    mark(heaps) {
      for (const heap of heaps) table[heap] = 1;
    },
    write: () => write(shape ? boardPicture(table, shape) : drawTable(table, options)),
  };
}
