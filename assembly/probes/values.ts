// Values by probes: see rings.ts.

import { scratch, shared } from "../job";
import { greatestMove, lowestOption, modulus, valueLimit } from "../subtraction";
import { cellAt } from "../values/cells";
import { plainMex } from "../values/plain";
import { Answer, BLOCK, DIRECT, enter, nextClass, probe, VALUES } from "./rings";

export function enterValues<T>(start: u32): void {
  for (let heap = lowestOption(start), heapClass = heap % modulus; heap < start; heap++) {
    inline.always(enter(heap, heapClass, load<T>(cellAt<T>(heap))));
    heapClass = nextClass(heapClass);
  }
}

/** A bit for each tracked value that a direct move leads to. */
function directOptions<T>(heap: u32): u64 {
  const list = shared + DIRECT;
  const cell = cellAt<T>(heap);
  let seen: u64 = 0;
  for (
    let at = list + 4, last = list + load<u32>(list);
    at <= last && load<u32>(at) <= heap;
    at += 4
  ) {
    const value: u32 = load<T>(cell - load<u32>(at) * sizeof<T>());
    seen |= u64(value < VALUES) << value;
  }
  return seen;
}

export function finishValues<T>(start: u32): u32 {
  const greatest = greatestMove();
  for (let heap = start, heapClass = start % modulus; heap < start + BLOCK; heap++) {
    let value: u32 = 0;
    let answer = Answer.Yes;
    for (let unseen = ~directOptions<T>(heap); answer === Answer.Yes; unseen &= unseen - 1) {
      value = u32(ctz(unseen));
      answer = value < VALUES ? probe(heap, heapClass, value, greatest) : Answer.Unknown;
    }
    if (answer === Answer.Unknown) value = plainMex<T>(heap, scratch);
    if (value >= valueLimit) return heap;
    store<T>(cellAt<T>(heap), value);
    inline.always(enter(heap, heapClass, value));
    heapClass = nextClass(heapClass);
  }
  return start + BLOCK;
}
