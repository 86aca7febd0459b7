// A walker for values. It computes one heap a step, and keeps the heaps before it in five bit planes.

struct Walker {
  heap: u32,
  /** Bit BITS - s of plane p is bit p of the value of the heap s back. */
  planes: array<Word, 5>,
}

/** Heaps below 0 have this value, so a game that reaches it is left to the processor. */
const NO_HEAP = 31u;

fn atHeapZero() -> Walker {
  let ones = ~Word();
  return Walker(0u, array<Word, 5>(ones, ones, ones, ones, ones));
}

fn firstSave() -> u32 {
  return 2u * greatestMove();
}

/** The heaps whose bit in this plane is the lowest bit of `wanted`. */
fn agreeing(plane: Word, wanted: u32) -> Word {
  return plane ^ Word((wanted & 1u) - 1u);
}

fn heapsOfValue(walker: Walker, value: u32) -> Word {
  let low = agreeing(walker.planes[0], value) & agreeing(walker.planes[1], value >> 1u);
  let high = agreeing(walker.planes[2], value >> 2u) & agreeing(walker.planes[3], value >> 3u);
  return low & high & agreeing(walker.planes[4], value >> 4u);
}

fn mex(walker: Walker) -> u32 {
  for (var value = 0u; value < NO_HEAP; value++) {
    let heaps = heapsOfValue(walker, value);
    if (isEmpty(heaps & me.moves) && askAbout(heaps) == BITS) {
      return value;
    }
  }
  me.phase = GIVEN_UP;
  return NO_HEAP;
}

fn advance(walker: Walker) -> Walker {
  let value = mex(walker);
  let planes = array<Word, 5>(
    push(walker.planes[0], value),
    push(walker.planes[1], value >> 1u),
    push(walker.planes[2], value >> 2u),
    push(walker.planes[3], value >> 3u),
    push(walker.planes[4], value >> 4u),
  );
  return Walker(walker.heap + 1u, planes);
}

fn haveSameFuture(first: Walker, second: Walker) -> bool {
  let low = (first.planes[0] ^ second.planes[0]) | (first.planes[1] ^ second.planes[1]);
  let high = (first.planes[2] ^ second.planes[2]) | (first.planes[3] ^ second.planes[3]);
  let top = first.planes[4] ^ second.planes[4];
  return isEmpty((low | high | top) & me.window);
}

/** The walkers met as soon as a whole window lay past the preperiod. */
fn preperiodFound() -> u32 {
  return me.walker.heap - me.period - greatestMove();
}
