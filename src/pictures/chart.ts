// A search's points as a picture: the figure over one parameter, or a heat map over two.

import { commonDivisor } from "../base/arithmetic.js";
import { InputError } from "../base/errors.js";
import { Canvas, type ColourScale, colourOf, type Picture, palette, shareOn } from "./pixels.js";

/** A side of a picture runs from `from` up to, and not including, `to`. */
export interface Axis {
  readonly name: string;
  readonly from: number;
  readonly to: number;
  /** How much one cell spans. */
  readonly step: number;
}

export interface Chart {
  readonly picture: Picture;
  readonly x: Axis;
  readonly y: Axis;
  /** For a picture of cells, whose y axis runs down: the values at the two ends of its colours. */
  readonly scale?: Required<ColourScale>;
}

export interface PointsChart extends Chart {
  /** The index of the point that is drawn at a place, given as shares of the width and height. */
  pointAt(across: number, down: number): number | undefined;
}

/** What a search gives as `points`. */
interface Drawn {
  readonly figure: string;
  readonly parameters: Readonly<Record<string, readonly number[]>>;
  readonly values: readonly (number | null)[];
}

/** Red, green and blue of a game with no period found. It is no colour of the scale. */
export const UNRESOLVED = [230, 30, 120];
const MOST_CELLS = 1024;
const SCATTER = { width: 960, height: 480, dot: 5 };

export function extremesOf(numbers: readonly (number | null)[]): { least: number; most: number } {
  let least = Infinity;
  let most = -Infinity;
  for (let index = 0; index < numbers.length; index++) {
    const number = numbers[index];
    least = Math.min(least, number ?? least);
    most = Math.max(most, number ?? most);
  }
  return least <= most ? { least, most } : { least: 0, most: 0 };
}

/** A range with steps leaves no gaps, and a long one has several values to a cell. */
export function axisOf(name: string, column: readonly number[], mostCells = Infinity): Axis {
  const { least, most } = extremesOf(column);
  const stride = column.reduce((divisor, each) => commonDivisor(divisor, each - least), 0) || 1;
  const step = stride * Math.max(Math.ceil(((most - least) / stride + 1) / mostCells), 1);
  return { name, from: least, to: least + step * (Math.floor((most - least) / step) + 1), step };
}

/** Where a cell has several games, it shows the greatest. One with no period found may have the longest. */
function heatMap({ figure, parameters, values }: Drawn, [down, across]: string[]): PointsChart {
  const x = axisOf(across, parameters[across], MOST_CELLS);
  const y = axisOf(down, parameters[down], MOST_CELLS);
  const cellOf = ({ name, from, step }: Axis, point: number): number =>
    Math.floor((parameters[name][point] - from) / step);
  const canvas = new Canvas((x.to - x.from) / x.step, (y.to - y.from) / y.step);
  const shown = new Map<number, number>();
  for (const [point, value] of values.entries()) {
    const cell = cellOf(y, point) * canvas.width + cellOf(x, point);
    const held = shown.get(cell);
    if (held === undefined || (value ?? Infinity) > (values[held] ?? Infinity))
      shown.set(cell, point);
  }
  const extremes = extremesOf(Array.from(shown.values(), (point) => values[point]));
  const scale = { ...extremes, isLogarithmic: figure === "period" };
  const shareOf = shareOn(scale);
  const colours = palette();
  const unresolved = colourOf(UNRESOLVED);
  for (const [cell, point] of shown) {
    const value = values[point];
    canvas.pixels[cell] = value === null ? unresolved : colours[Math.round(255 * shareOf(value))];
  }
  return {
    picture: canvas.picture,
    x,
    y,
    scale,
    pointAt: (right, below) =>
      shown.get(
        Math.floor(below * canvas.height) * canvas.width + Math.floor(right * canvas.width),
      ),
  };
}

/** A game with no period found is drawn at the top. */
function scatter({ figure, parameters, values }: Drawn, name: string): PointsChart {
  const { width, height, dot } = SCATTER;
  const { least, most } = extremesOf(values);
  const x = axisOf(name, parameters[name]);
  const bottom = Math.min(least, 0);
  const y = { name: figure, from: bottom, to: most + (most - bottom || 1) / 20, step: 0 };
  const canvas = new Canvas(width, height);
  const colours = [palette()[64], colourOf(UNRESOLVED)];
  const acrossOf = (point: number): number =>
    (parameters[name][point] + x.step / 2 - x.from) / (x.to - x.from);
  const downOf = (point: number): number => (y.to - (values[point] ?? y.to)) / (y.to - y.from);
  for (const [point, value] of values.entries()) {
    const left = Math.round(width * acrossOf(point) - dot / 2);
    const top = Math.round(height * downOf(point) - dot / 2);
    canvas.fill(colours[Number(value === null)], left, top, dot, dot);
  }
  function pointAt(across: number, down: number): number | undefined {
    const distanceTo = (point: number): number =>
      Math.hypot(width * (acrossOf(point) - across), height * (downOf(point) - down));
    let nearest = 0;
    for (const point of values.keys()) if (distanceTo(point) < distanceTo(nearest)) nearest = point;
    return distanceTo(nearest) < 6 * dot ? nearest : undefined;
  }
  return { picture: canvas.picture, x, y, pointAt };
}

/**
 * Draws a search's `points`: over the one parameter that varies, or else the first two.
 * @throws {@link InputError} if there is no point.
 * @example
 * const { points } = await search({ size: 2, max: 60, points: true });
 * const { picture, x, y } = chart(points);
 */
export function chart(points: Drawn): PointsChart {
  const { parameters, values } = points;
  if (values.length === 0) throw new InputError("No game is kept, so there is nothing to draw.");
  const names = Object.keys(parameters);
  const varying = names.filter((name) =>
    parameters[name].some((each) => each !== parameters[name][0]),
  );
  return varying.length > 1 ? heatMap(points, varying) : scatter(points, varying[0] ?? names[0]);
}
