// The games of `--size K`, one by one.
//
// A box has some moves fixed, and `taken` of its optional ones, which start at the move `least`.
// Bit k of `picked` stands for the move least + k. Its games count in the order of that number.

const IS_LAZY = false;

/** A game's number is a sum of binomials, one for each of its bits. */
fn beginItem() {
  let box = boxes[me.box];
  var rest = me.number;
  var taken = box.taken;
  me.picked = Word();
  for (var end = box.optional; end > 0u; end--) {
    let below = binomials[65u * (end - 1u) + taken];
    if (taken > 0u && below <= rest) {
      me.picked |= bitAt(end - 1u);
      rest -= below;
      taken--;
    }
  }
}

fn chooseMoves(box: Box) {
  let optional = shiftDown(mirror(me.picked), box.least - 1u);
  me.moves = fromHalves(box.movesLow, box.movesHigh) | optional;
}

fn askAbout(heaps: Word) -> u32 {
  return BITS;
}

fn gamesOfWalk() -> u32 {
  return 1u;
}

/** The top bit of the lowest run moves up by one, and the rest of that run drops to the bottom. */
fn passGame() {
  let first = lowestBit(me.picked);
  let run = lowestBit(~shiftDown(me.picked, first));
  let above = me.picked & shiftUp(~Word(), first + run);
  me.picked = above | bitAt(first + run) | ~shiftUp(~Word(), run - 1u);
}
