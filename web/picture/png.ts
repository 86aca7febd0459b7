// A picture as it stands on the screen, with its axes and its key, as a PNG.

import type { KeyEntry } from "./colours.js";
import type { Scene, Side } from "./scene.js";
import { LETTER_PIXELS, ticksOf } from "./ticks.js";

const GAP = 8;
const LINE = 20;
const SWATCH = 12;
const LEAST_WIDTH = 560;

export function pngOf(
  drawn: HTMLCanvasElement,
  scene: Scene,
  [x, y]: readonly Side[],
  notes: readonly KeyEntry[],
): Promise<Blob> {
  const yTicks = ticksOf(scene.y, y, false);
  const left = LETTER_PIXELS * Math.max(...yTicks.map(({ label }) => label.length)) + 2 * GAP;
  const top = LINE + GAP;
  const bottom = top + y.pixels;
  const canvas = document.createElement("canvas");
  canvas.width = Math.max(left + x.pixels + 6 * GAP, LEAST_WIDTH);
  canvas.height = bottom + (3 + notes.length) * LINE;
  const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
  function write(text: string, across: number, down: number, textAlign: CanvasTextAlign): void {
    Object.assign(pen, { fillStyle: "black", font: "12px sans-serif", textAlign });
    pen.textBaseline = "middle";
    pen.fillText(text, across, down);
  }
  pen.fillStyle = "white";
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.drawImage(drawn, left, top);
  pen.strokeRect(left - 0.5, top - 0.5, x.pixels + 1, y.pixels + 1);
  write(scene.y.name, GAP, LINE / 2, "left");
  write(scene.x.name, left + x.pixels / 2, bottom + 1.5 * LINE, "center");
  for (const { label, share } of ticksOf(scene.x, x, true))
    write(label, left + share * x.pixels, bottom + LINE / 2, "center");
  for (const { label, share } of yTicks)
    write(label, left - GAP, top + (scene.runsUp ? 1 - share : share) * y.pixels, "right");
  for (const [line, { colours, words }] of notes.entries()) {
    const down = bottom + (2.5 + line) * LINE;
    for (const [place, colour] of colours.entries()) {
      pen.fillStyle = colour;
      pen.fillRect(GAP + place * SWATCH, down - SWATCH / 2, SWATCH, SWATCH);
    }
    write(words, 2 * GAP + colours.length * SWATCH, down, "left");
  }
  return new Promise((resolve, reject) =>
    canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error("The browser made no PNG.")))),
  );
}
