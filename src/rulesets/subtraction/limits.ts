// How far a subtraction game's table can go, in each of the ways to keep its earlier heaps.

import { InputError, spellBytes } from "../../base/errors.js";
import { freeMemory } from "../../base/platform.js";
import type { Job, Reading } from "../../engine/job.js";
import { widthOf } from "../../engine/values.js";
import { BY_PATTERN } from "../../periods/finding.js";
import { MOST_LISTED_HEAPS } from "./losingList.js";
import { cutTo, eachMove, MOST_COUNTED, movesInPlay, type Subtraction } from "./rules.js";
import { stretchOf } from "./stretch.js";
import { CELL_BYTES, UNITS } from "./windows/paged.js";
import { mostHeapsKept } from "./windows/squeeze.js";

/** Half of a WebAssembly memory; kernels need the rest. */
const MOST_WINDOW_BYTES = 2 ** 31;
const MOST_PAGED_MOVES = 2 ** 20;

/** The most that a heap can take in the cells. A kernel of outcomes may keep a byte for each. */
const widest = (reading: Reading, moveCount: number): number =>
  reading === "values" ? widthOf(moveCount) : 1;

/** Whether the whole window fits in so many bytes of WebAssembly memory. */
export function isResident(
  rules: Subtraction,
  reading: Reading,
  count: number,
  bytes = MOST_WINDOW_BYTES,
): boolean {
  const { moveCount, window } = movesInPlay(rules, count);
  return window * widest(reading, moveCount) <= bytes;
}

function longestResident(rules: Subtraction, reading: Reading): number {
  // A table ignores the moves that it cannot reach.
  const lengths =
    typeof rules.moves === "string"
      ? []
      : rules.moves
          .filter((move, index) => move * widest(reading, index + 1) > MOST_WINDOW_BYTES)
          .subarray(0, 1);
  return (
    [...lengths, MOST_WINDOW_BYTES, MOST_WINDOW_BYTES / 2].find((heaps) =>
      isResident(rules, reading, heaps),
    ) ?? MOST_WINDOW_BYTES / 4
  );
}

export interface LongTable {
  readonly moves: Float64Array;
  /** The most heaps whose squeezed window fits, and the most that a list of losing heaps may serve. */
  readonly paged: number;
  readonly listed: number;
}

/** The moves of a table of up to `count` heaps whose window is not resident, and how far they serve. */
export function longTable(rules: Subtraction, reading: Reading, count: number): LongTable {
  const cut = cutTo(rules, count);
  const isInfinite = typeof cut.moves === "string";
  // So dense a set leaves no gaps to squeeze out.
  if (isInfinite && movesInPlay(cut, 2 ** 28).moveCount >= MOST_COUNTED)
    return { moves: new Float64Array(), paged: 0, listed: 0 };
  const isListable = reading === "outcomes" && (rules.play === "normal" || rules.play === "misere");
  let paged = count;
  let listed = isListable ? Math.min(count, MOST_LISTED_HEAPS) : 0;
  const moves: number[] = [];
  let heaps = 0;
  for (const move of eachMove(cut)) {
    heaps += Math.min(move - (moves.at(-1) ?? 0), 2 * UNITS[reading]);
    if (heaps * widest(reading, moves.length + 1) > MOST_WINDOW_BYTES)
      paged = Math.min(paged, move);
    if (moves.length === MOST_PAGED_MOVES) {
      paged = Math.min(paged, move);
      listed = Math.min(listed, move);
    }
    if (isInfinite && move >= Math.max(paged, listed)) break;
    moves.push(move);
  }
  return { moves: Float64Array.from(moves), paged, listed };
}

export function longestSubtraction(
  rules: Subtraction,
  reading: Reading,
  count: number,
  kernel?: string,
): number {
  if (kernel === BY_PATTERN) return count;
  const stretch = stretchOf(rules, kernel);
  if (stretch) {
    const longest = longestSubtraction(stretch.rules, reading, stretch.shrinkCount(count));
    return Math.min(stretch.expand(longest), count);
  }
  if (isResident(rules, reading, count)) return count;
  const { paged, listed } = longTable(rules, reading, count);
  return Math.max(longestResident(rules, reading), paged, listed);
}

/** Refuses a table whose pages would not fit in the memory that is free. */
export function checkPages({ reading, to }: Job<Subtraction>, moves: Float64Array): void {
  const each = reading === "values" ? widthOf(moves.length) : 1 / 8;
  const needs = (count: number): number => each * mostHeapsKept(moves, count) + 2 * CELL_BYTES;
  const needed = needs(to);
  const free = freeMemory();
  if (needed <= free) return;
  let fewer = 2 ** Math.floor(Math.log2(to));
  while (fewer > 2 ** 24 && needs(fewer) > free) fewer /= 2;
  const onDisk =
    reading === "values"
      ? ", or have the command write it to a bin file, which keeps them on disk"
      : "";
  throw new InputError(
    `A table of ${to} heaps is too big for memory: its earlier heaps need ${spellBytes(needed)}, and ${spellBytes(free)} is free. Ask for 2^${Math.log2(fewer)} heaps${onDisk}.`,
  );
}
