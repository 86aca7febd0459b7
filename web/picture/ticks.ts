// The labels along an axis, in the numbers or words that its cells stand for.

import { ticks } from "d3-array";
import { spell } from "../words.js";
import { type Axis, numberAt, type Side, shareOf } from "./scene.js";

export interface Tick {
  readonly share: number;
  readonly label: string;
}

export const LETTER_PIXELS = 7;
const LINE_PIXELS = 56;

const compact = (number: number): string =>
  number.toLocaleString("en", { notation: "compact", maximumFractionDigits: 2 });

function labelsOf(axis: Axis, cells: number[]): string[] {
  if (axis.words) return cells.map((cell) => axis.words?.[cell] ?? "");
  const numbers = cells.map((cell) => numberAt(axis, cell));
  const isRound = numbers.every((number) => number === Number(number.toPrecision(3)));
  const isLong = numbers.some((number) => Math.abs(number) >= 1e5);
  return numbers.map(isRound && isLong ? compact : spell);
}

export function ticksOf(axis: Axis, side: Side, isAcross: boolean): Tick[] {
  const { first = 0, step = 1 } = axis;
  const shift = Number.isInteger(first / step) ? first / step : 0;
  const longest = (axis.words?.[side.to - 1] ?? spell(numberAt(axis, side.to - 1))).length;
  const room = isAcross ? 1.6 * LETTER_PIXELS * (longest + 4) : LINE_PIXELS;
  const round = ticks(side.from + shift, side.to - 1 + shift, Math.max(side.pixels / room, 1));
  const whole = round.filter(Number.isInteger).map((cell) => cell - shift);
  const cells = whole.length > 0 ? whole : [side.from];
  return labelsOf(axis, cells).map((label, index) => ({
    label,
    share: shareOf(side, cells[index] + 0.5),
  }));
}
