// A word of 32 bits, for sets whose moves are at most 32. word64.wgsl has the same functions.

alias Word = u32;
const BITS = 32u;

fn isEmpty(word: Word) -> bool {
  return word == 0u;
}

fn countBits(word: Word) -> u32 {
  return countOneBits(word);
}

/** BITS for an empty word. */
fn lowestBit(word: Word) -> u32 {
  return countTrailingZeros(word);
}

/** `count` is at most BITS. WGSL's own shifts take it modulo 32. */
fn shiftDown(word: Word, count: u32) -> Word {
  return select(word >> count, 0u, count >= 32u);
}

fn shiftUp(word: Word, count: u32) -> Word {
  return select(word << count, 0u, count >= 32u);
}

/** Shifts down by one, and puts the lowest bit of `top` on top. */
fn push(word: Word, top: u32) -> Word {
  return (word >> 1u) | (top << 31u);
}

fn mirror(word: Word) -> Word {
  return reverseBits(word);
}

fn bitAt(place: u32) -> Word {
  return 1u << place;
}

/** Buffers hold sets in 64 bits, of which this word is the upper half. */
fn fromHalves(low: u32, high: u32) -> Word {
  return high;
}

fn toHalves(word: Word) -> vec2<u32> {
  return vec2(0u, word);
}
