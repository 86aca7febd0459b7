// Draws a scene's blocks on a canvas.

import { Canvas } from "../../src/pictures/pixels.js";
import { inStretches, pause } from "../job.js";
import { colouringOf, type KeyEntry } from "./colours.js";
import { EMPTY, type Scene, type Side } from "./scene.js";

const WIDEST_DOT = 7;
const ROWS_IN_A_STRETCH = 32;

/** A block's first pixel along one side, and how many it has. */
function roomOn({ pixels, blocks }: Side, dot?: number): [(block: number) => number, number] {
  const room = pixels / blocks;
  const size = dot ? Math.max(Math.min(Math.ceil(0.8 * room), WIDEST_DOT), dot) : room;
  return [(block) => Math.round((block + 0.5) * room - size / 2), size];
}

export async function draw(
  target: HTMLCanvasElement,
  scene: Scene,
  [x, y]: readonly Side[],
  stop: AbortSignal,
): Promise<readonly KeyEntry[]> {
  // A view has several pictures, and each gets a turn of its own.
  await pause(0);
  const blocks = new Float64Array(x.blocks * y.blocks).fill(EMPTY);
  await scene.fill(blocks, x, y, stop);
  const { colourOf, key } = colouringOf(blocks, scene.scale);
  const canvas = new Canvas(x.pixels, y.pixels);
  const [leftOf, room] = roomOn(x, scene.dot);
  const width = scene.hasBars ? Math.ceil(0.9 * room - 0.5) : room;
  const [topOf, height] = roomOn(y, scene.dot);
  // Dots go from the greatest down, so that none covers one that loses.
  function drawRows(first: number, end: number): void {
    for (let line = first; line < end; line++) {
      const row = scene.runsUp ? y.blocks - 1 - line : line;
      for (let column = 0; column < x.blocks; column++) {
        const number = blocks[row * x.blocks + column];
        if (!Number.isNaN(number))
          canvas.fill(colourOf(number), leftOf(column), topOf(line), width, height);
      }
    }
  }
  await inStretches(y.blocks, ROWS_IN_A_STRETCH, drawRows, stop);
  stop.throwIfAborted();
  Object.assign(target, { width: x.pixels, height: y.pixels });
  target.getContext("2d")?.putImageData(new ImageData(canvas.picture.data, x.pixels), 0, 0);
  return key;
}
