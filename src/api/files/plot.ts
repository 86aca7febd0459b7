// A plot, in a PNG file.

import { extname } from "node:path";
import { InputError } from "../../base/errors.js";
import { fingerprint } from "../../base/storedJson.js";
import type { Job } from "../../engine/job.js";
import { createValues, placeValues } from "../../engine/values.js";
import { AXES } from "../../io/boardText.js";
import { openWhole, type Target } from "../../io/fileSink.js";
import { encodePng } from "../../io/png.js";
import type { Listener } from "../../io/sink.js";
import { type Plot, plotTask } from "../../pictures/plotTask.js";
import { checkPicture, type PictureOptions } from "../../pictures/table.js";
import { spellRules } from "../../rulesets/index.js";
import type { RunOptions } from "../../runtime/options.js";
import { resultOf } from "../../runtime/runTask.js";

export type PlotFile = Target & Pick<PictureOptions, "style" | "width">;

const MOST_HEAPS = 2 ** 30;
/** Past this many heaps, a raster is too large to look at. */
const RASTER_HEAPS = 2 ** 22;

/** Checks the file before anything is computed, and gives the way to write it. The file names its `job`, so that the same one may resume over it. */
export async function openPng(
  file: Target,
  job: string,
  options: RunOptions,
): Promise<(plot: Plot) => Promise<void>> {
  if (extname(file.path).toLowerCase() !== ".png")
    throw new InputError(`A plot is a PNG, so its name ends in .png; got ${file.path}.`);
  const { signal } = options;
  const mark = `grundy\0${fingerprint(job)}`;
  const write = await openWhole(file, (start) => start.includes(mark));
  return async (plot) =>
    write(await encodePng(await resultOf(plotTask, plot, options), mark, signal));
}

/** In the plot of outcomes, a losing heap has 1. A board of three heaps has its planes one below the other. */
export async function plotListener(
  job: Job,
  file: PlotFile,
  options: RunOptions,
): Promise<Listener> {
  const { shape } = job;
  const count = job.to - job.from;
  if (shape && (file.style ?? file.width) !== undefined)
    throw new InputError("A board is drawn cell for cell, so it takes no style or width.");
  if (count > MOST_HEAPS)
    throw new InputError("A plot holds its whole table, so it has at most 2^30 heaps.");
  const style = file.style ?? (count > RASTER_HEAPS && !shape ? "scatter" : "raster");
  const width = shape?.at(-1) ?? file.width;
  const [columns] = checkPicture(count, { style, width });
  const write = await openPng(file, `table ${spellRules(job.rules)}`, options);
  const names = shape?.length === 3 ? [`x*${shape[1]}+y`, "z"] : AXES;
  let values = createValues(1, count);
  return {
    write(chunk) {
      values = placeValues(values, chunk.values, chunk.from - job.from);
    },
    writeLosing(losing) {
      for (const heap of losing) values[heap] = 1;
    },
    finish: () =>
      write(
        shape ? { kind: "rows", values, columns, names } : { kind: "table", values, style, width },
      ),
  };
}
