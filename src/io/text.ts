// The text formats. Digits are written straight into bytes: strings would be ten times slower.

import type { Values } from "../engine/values.js";
import { type Encoder, NO_BYTES } from "./encoder.js";

const ZERO = 48;
const NEWLINE = 10;
const COMMA = 44;
const SPACE = 32;
/** The digits of 2^53. */
const MOST_DIGITS = 16;

/** Writes a whole number at `at`, and returns where it ends. */
export function writeNumber(bytes: Uint8Array, at: number, number: number): number {
  if (number < 10) {
    bytes[at] = ZERO + number;
    return at + 1;
  }
  let end = at + 2;
  for (let power = 100; power <= number; power *= 10) end++;
  let place = end;
  let rest = number;
  for (; rest >= 2 ** 31; rest = (rest - (rest % 10)) / 10) bytes[--place] = ZERO + (rest % 10);
  for (let small = rest | 0; place > at; small = (small / 10) | 0)
    bytes[--place] = ZERO + (small % 10);
  return end;
}

/** A buffer that is used again for each chunk. */
export class Page {
  #bytes = NO_BYTES;

  withRoom(size: number): Uint8Array {
    if (this.#bytes.length < size) this.#bytes = new Uint8Array(size);
    return this.#bytes;
  }
}

/** Numbers one to a line or, for a JSON array that has been opened, with commas between. */
export class ListEncoder implements Encoder {
  readonly head = NO_BYTES;
  readonly #separator: number;
  readonly #page = new Page();
  #started = false;

  constructor(style: "lines" | "commas") {
    this.#separator = style === "lines" ? NEWLINE : COMMA;
  }

  encode(numbers: Values | Float64Array): Uint8Array {
    const bytes = this.#page.withRoom(1 + numbers.length * (1 + 3 * numbers.BYTES_PER_ELEMENT));
    const separator = this.#separator;
    let at = 1;
    for (let index = 0; index < numbers.length; index++) {
      at = writeNumber(bytes, at, numbers[index]);
      bytes[at++] = separator;
    }
    if (separator === NEWLINE || at === 1) return bytes.subarray(1, at);
    // A comma goes before each chunk but the first, and after none.
    bytes[0] = COMMA;
    const first = this.#started ? 0 : 1;
    this.#started = true;
    return bytes.subarray(first, at - 1);
  }

  end(): Uint8Array {
    return this.#separator === COMMA ? Uint8Array.of("]".charCodeAt(0)) : NO_BYTES;
  }
}

/** A line for each heap, with its number and its value: an OEIS b-file, or CSV. */
export class RowEncoder implements Encoder {
  readonly head: Uint8Array;
  readonly #separator: number;
  readonly #page = new Page();
  #heap: number;

  constructor(style: "bfile" | "csv", from = 0) {
    this.#heap = from;
    this.head = new TextEncoder().encode(style === "csv" ? "heap,value\n" : "");
    this.#separator = style === "csv" ? COMMA : SPACE;
  }

  encode(values: Values): Uint8Array {
    const bytes = this.#page.withRoom(
      values.length * (MOST_DIGITS + 2 + 3 * values.BYTES_PER_ELEMENT),
    );
    const separator = this.#separator;
    let at = 0;
    // Ten heaps in a row differ only in their last digit, so the others are copied.
    for (let index = 0, line = 0, length = 0, digit = 9; index < values.length; index++) {
      const start = at;
      if (digit === 9) {
        at = writeNumber(bytes, at, this.#heap + index);
        length = at - start - 1;
        digit = bytes[at - 1] - ZERO;
      } else {
        for (let offset = 0; offset < length; offset++) bytes[at++] = bytes[line + offset];
        bytes[at++] = ZERO + ++digit;
      }
      line = start;
      bytes[at++] = separator;
      at = writeNumber(bytes, at, values[index]);
      bytes[at++] = NEWLINE;
    }
    this.#heap += values.length;
    return bytes.subarray(0, at);
  }
}
