// The mex of one heap, option by option: what a kernel does for a heap that is too rare to plan for.

import { moveCount, moveFrom, moves, valueLimit } from "../subtraction";
import { cellAt } from "./cells";

/** `marks` has room for `valueLimit` + 1 bytes. */
export function plainMex<T>(heap: u32, marks: usize): u32 {
  // No value is above the number of moves.
  memory.fill(marks, 0, min(valueLimit, moveCount) + 1);
  const cell = cellAt<T>(heap);
  for (let move = moves, last = moveFrom(heap + 1); move < last; move += 4) {
    store<u8>(marks + usize(load<T>(cell - load<u32>(move) * sizeof<T>())), 1);
  }
  let mex: u32 = 0;
  while (load<u8>(marks + mex)) mex++;
  return mex;
}
