// A subtraction game's table, a run of equal values at a time, until its window comes again.
//
// Each move reads some earlier run. The value can change only where one of those ends, so a step
// goes to the nearest such end. Run 0 reaches down without end, and holds the heaps below 0.

/** A move, and the run that it reads. */
@unmanaged
class Reader {
  move: i64;
  run: u32;
  padding: u32;
}

@unmanaged
class Runs {
  /** One `Reader` for each move, ascending. */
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
const ANCHOR_BITS = 11;
export const ANCHORS_BYTES: u32 = 8 << ANCHOR_BITS;
export const LAST_HEAP_BITS = 62;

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
  const window = changetype<Reader>(runs.readers + READER_BYTES * (runs.readerCount - 1)).move;
  const agreed = agreeing(runs, earlier, last);
  if (agreed < window) return false;
  runs.repeated = earlier;
  store<i64>(runs.preperiod, max(endOf(runs.ends, earlier) - agreed, 0));
  return true;
}

/** Goes on until there are so many runs, or the heaps pass 2^62, or the window comes again. */
export function extendRuns(state: usize, mostRuns: u32): void {
  const runs = changetype<Runs>(state);
  const ends = runs.ends;
  const values = runs.values;
  const readers = runs.readers;
  const readersEnd = readers + READER_BYTES * runs.readerCount;
  const greatest = changetype<Reader>(readersEnd - READER_BYTES);
  const mostValue: u32 = runs.outcomes ? 1 : 63;
  let last = runs.last;
  let current: u32 = load<u8>(values + last);
  let heap = endOf(ends, last);
  // The sum of the ends in the window tells apart windows whose readers are all alike.
  let oldest = greatest.run;
  let sum: i64 = 0;
  for (let run = oldest; run < last; run++) sum += endOf(ends, run);
  while (last < mostRuns && heap >> LAST_HEAP_BITS === 0) {
    let seen: u64 = 0;
    let until = i64.MAX_VALUE;
    for (let at = readers; at < readersEnd; at += READER_BYTES) {
      const reader = changetype<Reader>(at);
      const run = reader.run + u32(endOf(ends, reader.run) + reader.move === heap);
      assert(run <= last);
      reader.run = run;
      seen |= u64(1) << u64(load<u8>(values + run));
      until = min(until, endOf(ends, run) + reader.move);
    }
    const value = min(u32(ctz(~seen)), mostValue);
    if (value !== current) {
      for (; oldest < greatest.run; oldest++) sum -= endOf(ends, oldest);
      const ages = i64(last - oldest) * heap - sum;
      const key = u32(((ages + i64(value)) * 0x9e3779b97f4a7c15) >>> 32);
      const anchor = runs.anchors + 8 * (key >>> (32 - ANCHOR_BITS));
      const earlier = load<u32>(anchor, 4);
      if (load<u32>(anchor) === key && earlier > 0 && repeats(runs, earlier, last)) break;
      if (last >= runs.nextAnchor) {
        store<u32>(anchor, key);
        store<u32>(anchor, last, 4);
        runs.nextAnchor = last + last / 32 + 1;
      }
      sum += heap;
      current = value;
      store<u8>(values + ++last, value);
    }
    heap = until;
    store<i64>(ends + 8 * last, heap);
  }
  runs.last = last;
}
