// A table as a picture: a raster with a cell for each heap, or a scatter of value against heap.

import { InputError, quote } from "../base/errors.js";
import { checkFields } from "../base/optionKeys.js";
import { finishWork, type Work } from "../base/work.js";
import { type CountInput, parseCount } from "../text/numbers.js";
import type { Chart } from "./chart.js";
import { Canvas, type Picture, palette } from "./pixels.js";

export interface PictureOptions {
  /** `raster` by default. */
  readonly style?: "raster" | "scatter";
  /** A raster's heaps to a row, by default as many as it has rows; a scatter's pixels, by default 1,200. */
  readonly width?: CountInput;
  /** A scatter's pixels; by default 600. */
  readonly height?: CountInput;
  /** The value at the top of the scale; by default the greatest. */
  readonly max?: number;
}

const MOST_SIDE = 2 ** 16;
const MOST_PIXELS = 2 ** 26;
/** A small raster is magnified until a side is about this long. */
const LEAST_SIDE = 640;
const HEAPS_PER_PAUSE = 2 ** 18;

const colourIndex = (value: number, max: number): number =>
  Math.min(Math.round((255 * value) / max), 255);

function* greatestIn(values: ArrayLike<number>): Work<number> {
  let max = 0;
  for (let first = 0; first < values.length; first += HEAPS_PER_PAUSE) {
    const end = Math.min(first + HEAPS_PER_PAUSE, values.length);
    for (let heap = first; heap < end; heap++) max = Math.max(max, values[heap]);
    yield;
  }
  return max;
}

/** Each cell is `scale` pixels square. */
function* raster(
  values: ArrayLike<number>,
  columns: number,
  max: number,
  scale?: number,
): Work<Picture> {
  const rows = Math.max(Math.ceil(values.length / columns), 1);
  const side = scale ?? Math.max(Math.floor(LEAST_SIDE / Math.max(columns, rows)), 1);
  const canvas = new Canvas(columns * side, rows * side);
  const { width, height, pixels } = canvas;
  const colours = palette();
  for (let y = 0; y < height; y++) {
    const first = Math.floor(y / side) * columns;
    const end = Math.min(columns, values.length - first) * side;
    for (let x = 0; x < end; x++)
      pixels[y * width + x] = colours[colourIndex(values[first + Math.floor(x / side)], max)];
    yield { done: first, total: values.length };
  }
  return canvas.picture;
}

/** Rows of equal length, a pixel for each value, with axes that count from 0. */
export function* rowsChart(
  values: ArrayLike<number>,
  columns: number,
  [down, across]: readonly string[],
): Work<Chart> {
  const most = yield* greatestIn(values);
  const picture = yield* raster(values, columns, Math.max(most, 1), 1);
  return {
    picture,
    x: { name: across, from: 0, to: picture.width, step: 1 },
    y: { name: down, from: 0, to: picture.height, step: 1 },
    scale: { least: 0, most, isLogarithmic: false },
  };
}

/** Each heap and each value has an equal share of its side. A dot is paler where few heaps fall. */
function* scatter(
  values: ArrayLike<number>,
  width: number,
  height: number,
  max: number,
): Work<Picture> {
  const columns = Math.min(values.length, width);
  const rows = Math.min(max + 1, height);
  const canvas = new Canvas(width, height);
  const colours = palette();
  const counts = new Uint32Array(rows);
  const [dotWidth, dotHeight] = [width / columns, height / rows].map((room) =>
    Math.min(Math.ceil(0.8 * room), 7),
  );
  for (let column = 0, heap = 0; column < columns; column++) {
    const end = Math.round(((column + 1) * values.length) / columns);
    const busy = Math.log2(2 + (end - heap) / rows);
    for (const share = rows / (max + 1); heap < end; heap++) counts[(values[heap] * share) | 0]++;
    const left = Math.floor(((column + 0.5) * width) / columns - dotWidth / 2 + 0.5);
    for (let row = 0; row < rows; row++) {
      if (counts[row] === 0) continue;
      const top = Math.floor(height - ((row + 0.5) * height) / rows - dotHeight / 2 + 0.5);
      const colour = colours[Math.round(128 - 64 * Math.min(Math.log2(counts[row]) / busy, 1.2))];
      canvas.fill(colour, left, top, dotWidth, dotHeight);
    }
    counts.fill(0);
    yield { done: heap, total: values.length };
  }
  return canvas.picture;
}

/** A picture's size in cells or pixels, checked before any value is computed. */
export function checkPicture(count: number, options: PictureOptions): [number, number] {
  const { style = "raster" } = options;
  if (style !== "raster" && style !== "scatter")
    throw new InputError(`A style is raster or scatter; got ${quote(style)}.`);
  const usual = style === "raster" ? Math.min(Math.ceil(Math.sqrt(count || 1)), MOST_SIDE) : 1200;
  const width = parseCount(options.width ?? usual, "A picture's width", 1, MOST_SIDE);
  const height =
    style === "raster"
      ? Math.ceil(count / width)
      : parseCount(options.height ?? 600, "A picture's height", 1);
  if (height > MOST_SIDE || width * height > MOST_PIXELS)
    throw new InputError(
      `A picture has at most 2^26 pixels, and 65,536 to a side; this one is ${width} by ${height}.`,
    );
  return [width, height];
}

export function* drawTable(values: ArrayLike<number>, options: PictureOptions): Work<Picture> {
  const [width, height] = checkPicture(values.length, options);
  const max = options.max ?? (yield* greatestIn(values));
  return yield* options.style === "scatter"
    ? scatter(values, width, height, max)
    : raster(values, width, Math.max(max, 1));
}

/**
 * Draws a table. Where there is no heap, the picture is transparent.
 * @throws {@link InputError} on a bad style, or a picture that is too large.
 * @example
 * const { width, height, data } = picture(await table("2,5,7", 2200), { width: 44 });
 */
export function picture(values: ArrayLike<number>, options: PictureOptions = {}): Picture {
  checkFields("This call's list of options", options, ["style", "width", "height", "max"]);
  return finishWork(drawTable(values, options));
}
