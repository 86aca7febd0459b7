// A walker for outcomes. It jumps over every heap that can move to a losing one.

struct Walker {
  /** No move that is known to be in the set wins from this heap. */
  heap: u32,
  /** Bit k: the heap k + 1 ahead can move to a losing heap before this one. */
  blocked: Word,
  /** Bit BITS - s: the heap s back loses. Only a lazy search needs it. */
  past: Word,
}

fn atHeapZero() -> Walker {
  return Walker();
}

fn firstSave() -> u32 {
  return select(4u, 8u, IS_LAZY);
}

fn advance(walker: Walker) -> Walker {
  let added = askAbout(walker.past);
  let loses = added == BITS;
  var blocked = walker.blocked;
  if (loses) {
    blocked |= mirror(me.moves);
  } else {
    blocked |= shiftDown(walker.past, added + 1u);
  }
  let jump = lowestBit(~blocked);
  var next = Walker(walker.heap + 1u + jump, shiftDown(push(blocked, 0u), jump), Word());
  if (IS_LAZY) {
    next.past = shiftDown(push(walker.past, u32(loses)), jump);
  }
  return next;
}

/** Once every move is known, `blocked` decides the future too, and it repeats sooner. */
fn haveSameFuture(first: Walker, second: Walker) -> bool {
  if (IS_LAZY) {
    return isEmpty((first.past ^ second.past) & me.window);
  }
  return isEmpty(first.blocked ^ second.blocked);
}

fn preperiodFound() -> u32 {
  return max(me.afterUnpaired, me.period) - me.period;
}
