// Puts a chart's axes round its picture, and the key to its colours beside it.

import type { Work } from "../base/work.js";
import type { Axis, Chart } from "./chart.js";
import { LETTER_HEIGHT, LETTER_WIDTH, letter } from "./letters.js";
import { Canvas, colourOf, type Picture, palette } from "./pixels.js";

const LEAST_SIDE = 640;
/** A thin picture is stretched to this. */
const LEAST_BREADTH = 96;
const GAP = 12;
const TICK = 6;
const KEY_WIDTH = 18;

const spell = (number: number): string => String(Number(number.toPrecision(15)));
const widthOf = (texts: string[]): number =>
  LETTER_WIDTH * Math.max(0, ...texts.map(({ length }) => length));

/** Round numbers, about `room` pixels apart, each with its pixel. A cell's number is at its middle. */
function ticksOf({ from, to, step }: Axis, pixels: number, room: number): [string, number][] {
  const least = Math.max(((to - from) * room) / pixels, step);
  const power = 10 ** Math.floor(Math.log10(least));
  const gap = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
  const ticks: [string, number][] = [];
  for (let count = Math.ceil(from / gap); count * gap <= to - step; count++)
    ticks.push([
      spell(count * gap),
      Math.floor((pixels * (count * gap + step / 2 - from)) / (to - from)),
    ]);
  return ticks;
}

function* magnify(canvas: Canvas, { width, height, data }: Picture, box: number[]): Work {
  const [left, top, across, down] = box;
  const source = new Uint32Array(data.buffer);
  for (let y = 0; y < down; y++) {
    const first = Math.floor((y * height) / down) * width;
    for (let x = 0; x < across; x++) {
      const pixel = source[first + Math.floor((x * width) / across)];
      if (pixel !== 0) canvas.pixels[(top + y) * canvas.width + left + x] = pixel;
    }
    yield;
  }
}

export function* framed({ picture, x, y, scale }: Chart): Work<Picture> {
  const factor = Math.max(Math.floor(LEAST_SIDE / Math.max(picture.width, picture.height)), 1);
  const [across, down] = [picture.width, picture.height].map(
    (side) => side * Math.max(factor, Math.ceil(LEAST_BREADTH / side)),
  );
  const xTicks = ticksOf(x, across, widthOf([spell(x.to)]) + 3 * GAP);
  const yTicks = ticksOf(y, down, 3 * LETTER_HEIGHT);
  const ends = scale ? [spell(scale.most), spell(scale.least)] : [];
  const left = widthOf(yTicks.map(([text]) => text)) + 2 * GAP;
  const top = LETTER_HEIGHT + 2 * GAP;
  const keyLeft = left + across + 2 * GAP;
  const canvas = new Canvas(
    keyLeft + KEY_WIDTH + widthOf(ends) + 2 * GAP,
    top + down + 2 * LETTER_HEIGHT + 3 * GAP,
  );
  const ink = colourOf([40, 40, 40]);
  canvas.pixels.fill(colourOf([255, 255, 255]));
  canvas.fill(ink, left - 1, top, 1, down + 1);
  canvas.fill(ink, left, top + down, across, 1);
  yield* magnify(canvas, picture, [left, top, across, down]);
  for (const [text, pixel] of xTicks) {
    canvas.fill(ink, left + pixel, top + down, 1, TICK);
    letter(canvas, text, ink, left + pixel - widthOf([text]) / 2, top + down + GAP);
  }
  for (const [text, pixel] of yTicks) {
    const row = top + (scale ? pixel : down - pixel);
    canvas.fill(ink, left - TICK, row, TICK, 1);
    letter(canvas, text, ink, left - TICK - 2 - widthOf([text]), row - (LETTER_HEIGHT >> 1));
  }
  letter(canvas, y.name, ink, GAP, GAP);
  letter(
    canvas,
    x.name,
    ink,
    left + ((across - widthOf([x.name])) >> 1),
    canvas.height - LETTER_HEIGHT - GAP,
  );
  const colours = palette();
  for (let row = 0; scale && row < down; row++)
    canvas.fill(colours[255 - Math.floor((256 * row) / down)], keyLeft, top + row, KEY_WIDTH, 1);
  for (const [end, text] of ends.entries())
    letter(canvas, text, ink, keyLeft + KEY_WIDTH + TICK, top + end * (down - LETTER_HEIGHT));
  return canvas.picture;
}
