// A word of 64 bits, which WGSL lacks: x is the lower half. word32.wgsl says what each function does.

alias Word = vec2<u32>;
const BITS = 64u;

fn isEmpty(word: Word) -> bool {
  return (word.x | word.y) == 0u;
}

fn countBits(word: Word) -> u32 {
  return countOneBits(word.x) + countOneBits(word.y);
}

fn lowestBit(word: Word) -> u32 {
  return select(countTrailingZeros(word.x), 32u + countTrailingZeros(word.y), word.x == 0u);
}

fn shiftDown(word: Word, count: u32) -> Word {
  let carried = (word.y << 1u) << (31u - count);
  let near = Word((word.x >> count) | carried, word.y >> count);
  let far = Word(select(word.y >> count, 0u, count >= 64u), 0u);
  return select(near, far, count >= 32u);
}

fn shiftUp(word: Word, count: u32) -> Word {
  return mirror(shiftDown(mirror(word), count));
}

fn push(word: Word, top: u32) -> Word {
  return Word((word.x >> 1u) | (word.y << 31u), (word.y >> 1u) | (top << 31u));
}

fn mirror(word: Word) -> Word {
  return reverseBits(word).yx;
}

fn bitAt(place: u32) -> Word {
  return select(Word(1u << place, 0u), Word(0u, 1u << place), place >= 32u);
}

fn fromHalves(low: u32, high: u32) -> Word {
  return Word(low, high);
}

fn toHalves(word: Word) -> vec2<u32> {
  return word;
}
