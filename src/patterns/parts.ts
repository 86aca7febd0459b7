// A finite part of one game's table, held as a word or as runs, and read from any heap of it.

import { ABSENT } from "./machine.js";
import { isLoop, type ProgramLoop } from "./program.js";
import type { Runs } from "./runs.js";
import { formAt, HEAPS, sumOf, sumOfRounds, valueAt, type Weight } from "./sums.js";
import type { Piece, Word } from "./word.js";

/** So many heaps that go round a block, from its place `first`. */
export interface BlockRun {
  readonly block: readonly number[];
  readonly first: number;
  readonly heaps: bigint;
}

/** Its heaps count from 0. */
export interface Part {
  readonly heaps: bigint;
  stretchesFrom(heap: bigint): Iterable<BlockRun>;
  /** How many of the heaps below this one have each value. */
  tallyBelow(heap: bigint): bigint[];
}

/** The last whole number from `low` and below `high` that passes a test. It holds at `low`, and once it fails it fails for good. */
export function lastWhere(low: bigint, high: bigint, passes: (number: bigint) => boolean): bigint {
  let last = low;
  for (let end = high; end - last > 1n; ) {
    const middle = (last + end) / 2n;
    if (passes(middle)) last = middle;
    else end = middle;
  }
  return last;
}

/** The round of a loop that holds a heap, and the heaps before that round. */
function roundAt(
  loop: ProgramLoop<Piece>,
  point: readonly bigint[],
  heap: bigint,
): [round: bigint, before: bigint] {
  const sums = sumOfRounds(loop, point, HEAPS);
  const round = lastWhere(0n, formAt(loop.count, point), (rounds) => valueAt(sums, rounds) <= heap);
  return [round, valueAt(sums, round)];
}

function* stretchesOf(word: Word, point: readonly bigint[], skipped: bigint): Generator<BlockRun> {
  let rest = skipped;
  for (const item of word) {
    const heaps = rest > 0n || !isLoop(item) ? sumOf([item], point) : 1n;
    if (rest >= heaps) {
      rest -= heaps;
      continue;
    }
    if (isLoop(item)) {
      const [first, before] = rest > 0n ? roundAt(item, point, rest) : [0n, 0n];
      const count = formAt(item.count, point);
      for (let round = first; round < count; round++)
        yield* stretchesOf(item.body, [...point, round], round === first ? rest - before : 0n);
    } else
      yield {
        block: item.block,
        first: Number(rest % BigInt(item.block.length)),
        heaps: heaps - rest,
      };
    rest = 0n;
  }
}

function weightBelow(
  word: Word,
  point: readonly bigint[],
  heap: bigint,
  weight: Weight<Piece>,
): bigint {
  let sum = 0n;
  let rest = heap;
  for (const item of word) {
    const heaps = sumOf([item], point);
    if (rest < heaps) {
      if (!isLoop(item)) return sum + weight(item, rest);
      const [round, before] = roundAt(item, point, rest);
      const whole = valueAt(sumOfRounds(item, point, weight), round);
      return sum + whole + weightBelow(item.body, [...point, round], rest - before, weight);
    }
    sum += sumOf([item], point, weight);
    rest -= heaps;
  }
  return sum;
}

export function partOfWord(word: Word): Part {
  const heaps = sumOf(word, [0n]);
  // Every value's count lies in its own field of one long number, so that one sum gives them all.
  const bits = heaps.toString(2).length;
  const unitOf = (value: number): bigint => (value === ABSENT ? 0n : 1n << BigInt(bits * value));
  const weight: Weight<Piece> = ({ block }, count) => {
    const length = BigInt(block.length);
    const rest = Number(((count % length) + length) % length);
    const copies = (count - BigInt(rest)) / length;
    return block.reduce(
      (sum, value, place) => sum + unitOf(value) * (place < rest ? copies + 1n : copies),
      0n,
    );
  };
  return {
    heaps,
    stretchesFrom: (heap) => stretchesOf(word, [0n], heap),
    tallyBelow(heap) {
      const tally: bigint[] = [];
      for (let sum = weightBelow(word, [0n], heap, weight); sum > 0n; sum >>= BigInt(bits))
        tally.push(BigInt.asUintN(bits, sum));
      return tally;
    },
  };
}

/** A tally is kept at every so many runs. */
const TALLY_RUNS = 2 ** 12;

/** The heaps from `from` to `to`. */
export function partOfRuns({ ends, values }: Runs, from: bigint, to: bigint): Part {
  const runAt = (heap: bigint): number =>
    Number(
      lastWhere(0n, BigInt(ends.length), (run) => run === 0n || ends[Number(run) - 1] <= heap),
    );
  const first = runAt(from);
  const startOf = (run: number): bigint => (run === first ? from : ends[run - 1]);
  const kept = [new BigInt64Array(64)];
  function tallyOf(stage: number, end: number): BigInt64Array<ArrayBuffer> {
    const tally = kept[stage].slice();
    for (let run = first + stage * TALLY_RUNS; run < end; run++)
      tally[values[run]] += ends[run] - startOf(run);
    return tally;
  }
  return {
    heaps: to - from,
    *stretchesFrom(heap) {
      let start = from + heap;
      for (let run = runAt(start); start < to; start = ends[run++])
        yield { block: [values[run]], first: 0, heaps: (ends[run] < to ? ends[run] : to) - start };
    },
    tallyBelow(heap) {
      const run = runAt(from + heap);
      const stage = Math.floor((run - first) / TALLY_RUNS);
      while (kept.length <= stage)
        kept.push(tallyOf(kept.length - 1, first + kept.length * TALLY_RUNS));
      const tally = tallyOf(stage, run);
      tally[values[run]] += from + heap - startOf(run);
      return Array.from(tally.subarray(0, tally.findLastIndex((count) => count > 0n) + 1));
    },
  };
}
