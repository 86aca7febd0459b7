// Pictures, and the colours of their one scale.

/** Red, green, blue and alpha for each pixel, row by row, as `ImageData` takes them. */
export interface Picture {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8ClampedArray<ArrayBuffer>;
}

/** From dark blue to yellow, rising in lightness, so that it reads in grey and on any background. */
const RAMP = [
  [36, 28, 84],
  [46, 98, 170],
  [26, 158, 148],
  [132, 200, 82],
  [250, 222, 60],
];

/** The four bytes of an opaque pixel. */
export function colourOf(parts: readonly number[]): number {
  return new Uint32Array(Uint8ClampedArray.of(...parts, 255).buffer)[0];
}

/** The colour of each 256th of the scale. */
export function palette(): Uint32Array {
  return Uint32Array.from({ length: 256 }, (_, step) => {
    const place = (step / 256) * (RAMP.length - 1);
    const [below, above] = RAMP.slice(Math.floor(place));
    return colourOf(below.map((part, index) => part + (above[index] - part) * (place % 1)));
  });
}

/** The numbers at the two ends of the palette. */
export interface ColourScale {
  readonly least: number;
  readonly most: number;
  readonly isLogarithmic?: boolean;
}

/** How far along the scale each number lies, from 0 to 1. */
export function shareOn({ least, most, isLogarithmic }: ColourScale): (number: number) => number {
  const distance = (number: number): number =>
    isLogarithmic ? Math.log(number / least) : number - least;
  const whole = distance(most) || 1;
  return (number) => distance(number) / whole;
}

/** A picture that is being drawn. It starts transparent. */
export class Canvas {
  readonly width: number;
  readonly height: number;
  readonly pixels: Uint32Array<ArrayBuffer>;

  constructor(width: number, height: number) {
    this.width = width;
    this.height = height;
    this.pixels = new Uint32Array(width * height);
  }

  /** What lies outside is left out. */
  fill(colour: number, left: number, top: number, width: number, height: number): void {
    const from = Math.max(left, 0);
    const to = Math.min(left + width, this.width);
    for (let y = Math.max(top, 0); y < Math.min(top + height, this.height); y++)
      this.pixels.fill(colour, y * this.width + from, y * this.width + Math.max(to, from));
  }

  get picture(): Picture {
    const { width, height } = this;
    return { width, height, data: new Uint8ClampedArray(this.pixels.buffer) };
  }
}
