// A subtraction game's table, a run of equal values at a time, until its window comes again.
//
// Each move reads some earlier run. The value can change only where one of those ends, so a step
// goes to the nearest such end. Run 0 reaches down without end, and holds the heaps below 0.

/** With smaller moves, runs are too short to gain by. */
export const LEAST_PATTERN_WINDOW: u32 = 1 << 10;
/** A set of so few great moves mostly has long runs. */
export const FEW_MOVES: u32 = 4;

/** A move, and the run that it reads. */
@unmanaged
class Reader {
  move: i64;
  run: u32;
  padding: u32;
}

@unmanaged
class Runs {
  /** One `Reader` for each move, descending. There are three or more, so a move may stand twice. */
  readers: usize;
  readerCount: u32;
  /** For each run, the i64 heap before which it ends, and its value as a byte below 64. */
  ends: usize;
  values: usize;
  /** The newest run, which may still grow. */
  last: u32;
  outcomes: u32;
  /** Some earlier windows, each as a u32 key and its last run. */
  anchors: usize;
  nextAnchor: u32;
  /** Once the window has come again: the last run of the earlier one, and the i64 heap from which the table repeats. */
  repeated: u32;
  preperiod: usize;
}

const READER_BYTES: u32 = 16;
const ANCHORS: u32 = 2048;
export const ANCHORS_BYTES: u32 = 8 * ANCHORS;
export const LAST_HEAP_BITS = 62;

function readerAt(readers: usize, index: u32): Reader {
  return changetype<Reader>(readers + READER_BYTES * index);
}

/** The heap at which a reader leaves a run. */
function dueOf(ends: usize, run: u32, readers: usize, index: u32): i64 {
  return endOf(ends, run) + readerAt(readers, index).move;
}

function bitOf(values: usize, run: u32): u64 {
  return u64(1) << u64(load<u8>(values + run));
}

function endOf(ends: usize, run: u32): i64 {
  return load<i64>(ends + 8 * run);
}

/** How many heaps agree, going back from the ends of two runs. */
function agreeing(runs: Runs, earlier: u32, later: u32): i64 {
  let agreed: i64 = 0;
  let early = earlier;
  let late = later;
  while (load<u8>(runs.values + early) === load<u8>(runs.values + late)) {
    const length = endOf(runs.ends, late) - endOf(runs.ends, late - 1);
    if (early === 0) return agreed + length;
    const other = endOf(runs.ends, early) - endOf(runs.ends, early - 1);
    agreed += min(length, other);
    if (length !== other) break;
    early--;
    late--;
  }
  return agreed;
}

/** Whether the window at the end of run `last` is that at the end of an earlier one. */
function repeats(runs: Runs, earlier: u32, last: u32): bool {
  const window = readerAt(runs.readers, 0).move;
  const agreed = inline.always(agreeing(runs, earlier, last));
  if (agreed < window) return false;
  runs.repeated = earlier;
  store<i64>(runs.preperiod, max(endOf(runs.ends, earlier) - agreed, 0));
  return true;
}

/** Whether the window at the end of run `last` is the anchor's. If not, it may take the anchor's place. */
function meetsAnchor(runs: Runs, anchor: usize, key: u32, last: u32): bool {
  const earlier = load<u32>(anchor, 4);
  if (load<u32>(anchor) === key && earlier > 0 && inline.always(repeats(runs, earlier, last)))
    return true;
  if (last < runs.nextAnchor) return false;
  store<u32>(anchor, key);
  store<u32>(anchor, last, 4);
  runs.nextAnchor = last + last / 32 + 1;
  return false;
}

/** The first `held` readers, from 3 to 5, are kept in registers. */
function extend(runs: Runs, mostRuns: u32, held: u32, hasMore: bool): void {
  const ends = runs.ends;
  const values = runs.values;
  const anchors = runs.anchors;
  const readers = runs.readers;
  const mostValue: u32 = runs.outcomes ? 1 : 63;
  let last = runs.last;
  let current: u32 = load<u8>(values + last);
  let heap = endOf(ends, last);
  let run0 = readerAt(readers, 0).run;
  let run1 = readerAt(readers, 1).run;
  let run2 = readerAt(readers, 2).run;
  let run3 = held > 3 ? readerAt(readers, 3).run : 0;
  let run4 = held > 4 ? readerAt(readers, 4).run : 0;
  // The sum of the ends in the window tells apart windows whose readers are all alike.
  let sum: i64 = 0;
  for (let run = run0; run < last; run++) sum += endOf(ends, run);
  // Whether a run ends at a step cannot be foreseen, so only rare events are branched on.
  while (last < mostRuns && heap >> LAST_HEAP_BITS === 0) {
    const hasLeft = dueOf(ends, run0, readers, 0) === heap;
    sum -= endOf(ends, run0) & -i64(hasLeft);
    run0 += u32(hasLeft);
    let seen = bitOf(values, run0);
    let until = dueOf(ends, run0, readers, 0);
    run1 += u32(dueOf(ends, run1, readers, 1) === heap);
    seen |= bitOf(values, run1);
    until = min(until, dueOf(ends, run1, readers, 1));
    run2 += u32(dueOf(ends, run2, readers, 2) === heap);
    seen |= bitOf(values, run2);
    until = min(until, dueOf(ends, run2, readers, 2));
    if (held > 3) {
      run3 += u32(dueOf(ends, run3, readers, 3) === heap);
      seen |= bitOf(values, run3);
      until = min(until, dueOf(ends, run3, readers, 3));
    }
    if (held > 4) {
      run4 += u32(dueOf(ends, run4, readers, 4) === heap);
      seen |= bitOf(values, run4);
      until = min(until, dueOf(ends, run4, readers, 4));
    }
    for (let index = held; hasMore && index < runs.readerCount; index++) {
      const reader = readerAt(readers, index);
      const run = reader.run + u32(endOf(ends, reader.run) + reader.move === heap);
      reader.run = run;
      seen |= bitOf(values, run);
      until = min(until, endOf(ends, run) + reader.move);
    }
    assert(until > heap);
    const value = min(u32(ctz(~seen)), mostValue);
    const isNew = u32(value !== current);
    const ages = i64(last - run0) * heap - sum;
    const key = u32(((ages + i64(value)) * 0x1e3779b97f4a7d) >>> 32);
    const anchor = anchors + 8 * (key % ANCHORS);
    const isOfNote = load<u32>(anchor) === key || last >= runs.nextAnchor;
    if (isOfNote && isNew && inline.always(meetsAnchor(runs, anchor, key, last))) break;
    sum += heap & -i64(isNew);
    last += isNew;
    current = value;
    heap = until;
    store<u8>(values + last, value);
    store<i64>(ends + 8 * last, heap);
  }
  runs.last = last;
  readerAt(readers, 0).run = run0;
  readerAt(readers, 1).run = run1;
  readerAt(readers, 2).run = run2;
  if (held > 3) readerAt(readers, 3).run = run3;
  if (held > 4) readerAt(readers, 4).run = run4;
}

/** Goes on until there are so many runs, or the heaps pass 2^62, or the window comes again. */
export function extendRuns(state: usize, mostRuns: u32): void {
  const runs = changetype<Runs>(state);
  if (runs.readerCount === 3) inline.always(extend(runs, mostRuns, 3, false));
  else if (runs.readerCount === 4) inline.always(extend(runs, mostRuns, 4, false));
  else if (runs.readerCount === 5) inline.always(extend(runs, mostRuns, 5, false));
  else inline.always(extend(runs, mostRuns, 5, true));
}
