// Which lines hold a losing position: a bit for each.
//
// The lines of one row's cells are consecutive, and lie in one strip, which other rows share. In most
// games a strip fills up from where it was first tried. So each strip keeps one streak of taken lines,
// and a search leaps over that.

import { Board, Ray } from "./state";

/** Every line from `start` to before `end` is taken. Until its strip is tried, both are 0. */
@unmanaged
export class Streak {
  start: u32;
  end: u32;
}

function isTaken(board: Board, line: u32): bool {
  return ((load<u8>(board.lines + (line >> 3)) >> u8(line & 7)) & 1) === 1;
}

export function take(board: Board, line: u32): void {
  const byte = board.lines + (line >> 3);
  store<u8>(byte, load<u8>(byte) | (1 << u8(line & 7)));
}

/** The first line from this one on that is not taken. The unused lines after each ray's end the search. */
function nextClear(board: Board, line: u32): u32 {
  let at = line;
  let clear = ~load<u64>(board.lines + (at >> 3)) >> (at & 7);
  while (clear === 0) {
    at = (at & ~7) + 64;
    clear = ~load<u64>(board.lines + (at >> 3));
  }
  return at + u32(ctz(clear));
}

/** The streak of the strip that has this line. A new one starts there. */
export function streakAt(board: Board, ray: Ray, line: u32): Streak {
  const index = ray.firstStreak + (line - ray.firstLine) / ray.stripLines;
  const streak = changetype<Streak>(board.streaks + offsetof<Streak>() * index);
  if (streak.end === 0) {
    streak.start = line;
    streak.end = line;
  }
  return streak;
}

export function widenDownwards(board: Board, streak: Streak): void {
  while (isTaken(board, streak.start - 1)) streak.start--;
}

/** How many lines from this one on are taken, if it lies in the streak, and else 0. */
export function leap(board: Board, streak: Streak, line: u32): u32 {
  if (line < streak.start || line > streak.end) return 0;
  streak.end = nextClear(board, streak.end);
  return streak.end - line;
}
