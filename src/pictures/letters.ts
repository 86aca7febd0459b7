// Lettering for axes, so that a PNG needs no font.

import type { Canvas } from "./pixels.js";

/** Each is three dots wide and five high: an octal digit for each row, from the top. */
const GLYPHS = new Map(
  `0:75557 1:26227 2:71747 3:71717 4:55711 5:74717 6:74757 7:71122 8:75757 9:75717
   a:25755 b:65656 c:34443 d:65556 e:74647 f:74644 g:34553 h:55755 i:72227 j:11152 k:55655 l:44447
   m:57755 n:65555 o:25552 p:65644 q:25573 r:65655 s:34216 t:72222 u:55557 v:55552 w:55775 x:55255
   y:55222 z:71247 +:02720 -:00700 *:05250 /:11244 ^:25000 (:12221 ):42224 .:00002 ,:00024 %:51245`
    .split(/\s+/)
    .map((entry) => [entry[0], entry.slice(2)]),
);

const DOT = 3;
export const LETTER_WIDTH = 4 * DOT;
export const LETTER_HEIGHT = 5 * DOT;

/** A character that has no glyph leaves a space. */
export function letter(
  canvas: Canvas,
  text: string,
  colour: number,
  left: number,
  top: number,
): void {
  for (const [place, char] of [...text.toLowerCase()].entries()) {
    for (const [row, digit] of [...(GLYPHS.get(char) ?? "")].entries()) {
      for (let column = 0; column < 3; column++) {
        const x = left + place * LETTER_WIDTH + column * DOT;
        if (Number(digit) & (4 >> column)) canvas.fill(colour, x, top + row * DOT, DOT, DOT);
      }
    }
  }
}
