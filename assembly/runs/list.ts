// The runs of consecutive moves, which lie at `shared`: each one's least and greatest move, as u32s.

import { shared } from "../job";
import { moveCount, moves, runCount } from "../subtraction";

export function runsEnd(): usize {
  return shared + 8 * runCount;
}

export function listRuns(): void {
  let run = shared - 8;
  for (let index: u32 = 0, next: u32 = 0; index < moveCount; index++) {
    const move = load<u32>(moves + 4 * index);
    if (move !== next) {
      run += 8;
      store<u32>(run, move);
    }
    store<u32>(run, move, 4);
    next = move + 1;
  }
  assert(run + 8 === runsEnd());
}
