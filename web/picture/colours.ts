// The colours of a picture's blocks, on a scale that fits what is in sight, and their key.

import { UNRESOLVED as UNRESOLVED_COLOUR } from "../../src/pictures/chart.js";
import { colourOf, palette, shareOn } from "../../src/pictures/pixels.js";
import { spell } from "../words.js";
import { UNRESOLVED } from "./scene.js";

export interface Scale {
  /** What the numbers are. */
  readonly name: string;
  /** Whether 0 is a position that loses, and has a colour of its own. */
  readonly zeroLoses?: boolean;
  readonly isLogarithmic?: boolean;
  /** The places in the palette of the least and the greatest number. By default its two ends. */
  readonly shades?: readonly [number, number];
  /** What to say in place of the numbers, if all are the same. */
  readonly only?: string;
}

/** One colour, or a row of them from the least number to the greatest. */
export interface KeyEntry {
  readonly colours: readonly string[];
  readonly words: string;
}

export interface Colouring {
  /** As a pixel's four bytes. */
  colourOf(number: number): number;
  readonly key: readonly KeyEntry[];
}

/** It is no colour of the palette. */
export const LOSING_COLOUR = [255, 77, 0];
export const VALUES: Scale = { name: "value", zeroLoses: true };
export const OUTCOMES: Scale = { ...VALUES, shades: [40, 40], only: "wins" };

const PALETTE = palette();
const KEY_COLOURS = 9;

const cssOf = (colour: number): string =>
  `rgb(${new Uint8Array(Uint32Array.of(colour).buffer).subarray(0, 3).join(" ")})`;

export function colouringOf(blocks: Float64Array, scale: Scale): Colouring {
  const { name, zeroLoses, isLogarithmic, shades: [dim, bright] = [0, 255], only } = scale;
  let least = Infinity;
  let most = -Infinity;
  for (let index = 0; index < blocks.length; index++) {
    const number = blocks[index];
    if (number === UNRESOLVED || (zeroLoses && number === 0)) continue;
    if (number < least) least = number;
    if (number > most) most = number;
  }
  const shareOf = shareOn({ least, most, isLogarithmic });
  const shadeAt = (share: number): number => PALETTE[Math.round(dim + (bright - dim) * share)];
  const [losing, unresolved] = [LOSING_COLOUR, UNRESOLVED_COLOUR].map(colourOf);
  const key: KeyEntry[] = [];
  if (zeroLoses) key.push({ colours: [cssOf(losing)], words: "loses" });
  if (least === most)
    key.push({ colours: [cssOf(shadeAt(0))], words: only ?? `${name} ${spell(least)}` });
  if (least < most)
    key.push({
      colours: Array.from({ length: KEY_COLOURS }, (_, at) =>
        cssOf(shadeAt(at / (KEY_COLOURS - 1))),
      ),
      words: `${name}: ${spell(least)} to ${spell(most)}${isLogarithmic ? ", on a log scale" : ""}`,
    });
  if (blocks.includes(UNRESOLVED))
    key.push({ colours: [cssOf(unresolved)], words: "no period found" });
  return {
    key,
    colourOf(number) {
      if (number === UNRESOLVED) return unresolved;
      return zeroLoses && number === 0 ? losing : shadeAt(shareOf(number));
    },
  };
}
