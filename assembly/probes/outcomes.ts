// Outcomes by probes: see rings.ts. Only value 0 is tracked.

import { shared } from "../job";
import {
  firstLosable,
  greatestMove,
  lowestOption,
  modulus,
  moveFrom,
  moves,
  table,
  wordOfMoves,
} from "../subtraction";
import { Answer, BLOCK, DIRECT, enter, nextClass, probe } from "./rings";

function loses(heap: u32): bool {
  return ((load<u8>(table + (heap >> 3)) >> u8(heap & 7)) & 1) !== 0;
}

export function enterLosingHeaps(start: u32): void {
  for (let heap = lowestOption(start); heap < start; heap++) {
    if (loses(heap)) enter(heap, heap % modulus, 0);
  }
}

/** Whether a move of 64 or more, of the ascending ones from `first` to `last`, wins from `heap`. */
function winsByFarMove(heap: u32, first: usize, last: usize): bool {
  for (let at = last - 4; at >= first && load<u32>(at) >= 64; at -= 4) {
    if (load<u32>(at) <= heap && loses(heap - load<u32>(at))) return true;
  }
  return false;
}

function wins(heap: u32, heapClass: u32, greatest: u32): bool {
  const direct = shared + DIRECT + 4;
  if (heap < firstLosable || winsByFarMove(heap, direct, direct + load<u32>(shared + DIRECT)))
    return true;
  const answer = probe(heap, heapClass, 0, greatest);
  return answer === Answer.Unknown
    ? winsByFarMove(heap, moves, moveFrom(heap + 1))
    : answer === Answer.Yes;
}

export function finishOutcomes(start: u32): u32 {
  const greatest = greatestMove();
  const nearMoves = wordOfMoves();
  // Bit k says that a move below 64 wins from the heap k further on.
  let ahead: u64 = 0;
  for (let before = load<u64>(table + (start >> 3) - 8); before !== 0; before &= before - 1) {
    ahead |= (nearMoves >> 1) >> (63 - ctz(before));
  }
  for (let first = start, heapClass = start % modulus; first < start + BLOCK; first += 64) {
    let losing: u64 = 0;
    for (let bit: u32 = 0; bit < 64; bit++, ahead >>= 1) {
      if ((ahead & 1) === 0 && !wins(first + bit, heapClass, greatest)) {
        losing |= u64(1) << bit;
        ahead |= nearMoves;
        enter(first + bit, heapClass, 0);
      }
      heapClass = nextClass(heapClass);
    }
    store<u64>(table + (first >> 3), losing);
  }
  return start + BLOCK;
}
