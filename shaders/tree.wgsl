// The games of `--max N`, decided lazily, with no stack.
//
// A box has some moves fixed, and any of its optional ones. A walk asks whether such a move is in
// the set only when a heap depends on it, and the bits of the game's number give the answers, top
// bit first. A walk that ends with u moves undecided stands for 2^u numbers, so the next one starts
// that much later, from heap 0 again.

const IS_LAZY = true;

fn beginItem() {}

fn chooseMoves(box: Box) {
  me.moves = fromHalves(box.movesLow, box.movesHigh);
  me.undecided = ~shiftDown(~Word(), box.optional);
}

/** Decides the move at this bit. Returns whether it is in. */
fn decide(place: u32) -> bool {
  me.undecided ^= bitAt(place);
  let isIn = ((me.number >> countBits(me.undecided)) & 1u) == 0u;
  if (isIn) {
    me.moves |= bitAt(place);
  }
  return isIn;
}

/** Decides the moves that lead to these heaps, the greatest first, until one is in. Returns its bit, or BITS. */
fn askAbout(heaps: Word) -> u32 {
  for (var asked = 0u; asked < BITS; asked++) {
    let place = lowestBit(heaps & me.undecided);
    if (place == BITS || decide(place)) {
      return place;
    }
  }
  return BITS;
}

/** A walk answers only for its own item, so it decides the moves that tell items apart. */
fn gamesOfWalk() -> u32 {
  for (var left = countBits(me.undecided); left > ITEM_BITS; left--) {
    decide(lowestBit(me.undecided));
  }
  return 1u << countBits(me.undecided);
}

fn passGame() {}
