// Reads a pattern at any heap.

import { type BlockRun, lastWhere, type Part, partOfRuns, partOfWord } from "./parts.js";
import type { Pattern } from "./pattern.js";

/** A value that so many stretches lack is sought by its counts. */
const SCANNED = 2 ** 12;

function added(first: readonly bigint[], second: readonly bigint[], times: bigint): bigint[] {
  const length = Math.max(first.length, second.length);
  return Array.from({ length }, (_, value) => (first[value] ?? 0n) + times * (second[value] ?? 0n));
}

export class PatternTable {
  readonly #pattern: Pattern;
  readonly #prefix: Part;
  readonly #cycle: Part;
  /** The first heap of each. */
  readonly #origin: bigint;
  readonly #start: bigint;
  #whole: { prefix: bigint[]; cycle: bigint[] } | undefined;

  /** It must have its heaps. */
  constructor(pattern: Pattern) {
    const { preperiod, period } = pattern;
    const heaps = pattern.heaps as NonNullable<Pattern["heaps"]>;
    const isRuns = "ends" in heaps;
    this.#pattern = pattern;
    this.#origin = isRuns ? 0n : BigInt(heaps.origin);
    this.#prefix = isRuns ? partOfRuns(heaps, 0n, preperiod) : partOfWord(heaps.prefix);
    this.#cycle = isRuns
      ? partOfRuns(heaps, preperiod, preperiod + period)
      : partOfWord(heaps.cycle);
    this.#start = this.#origin + this.#prefix.heaps;
  }

  /** Without end. */
  *stretchesFrom(heap: bigint): Generator<BlockRun, never> {
    if (heap < this.#start) yield* this.#prefix.stretchesFrom(heap - this.#origin);
    else yield* this.#cycle.stretchesFrom((heap - this.#start) % this.#cycle.heaps);
    for (;;) yield* this.#cycle.stretchesFrom(0n);
  }

  valueAt(heap: bigint): number {
    const { block, first } = this.stretchesFrom(heap).next().value;
    return block[first];
  }

  #tallyBelow(heap: bigint): bigint[] {
    const prefix = this.#prefix;
    const cycle = this.#cycle;
    if (heap < this.#start) return prefix.tallyBelow(heap - this.#origin);
    this.#whole ??= {
      prefix: prefix.tallyBelow(prefix.heaps),
      cycle: cycle.tallyBelow(cycle.heaps),
    };
    const whole = added(this.#whole.prefix, this.#whole.cycle, (heap - this.#start) / cycle.heaps);
    return added(whole, cycle.tallyBelow((heap - this.#start) % cycle.heaps), 1n);
  }

  /** How many of the heaps from `from` to `to` have each value, up to the greatest that any has. */
  tally(from: bigint, to: bigint): bigint[] {
    const tally = added(this.#tallyBelow(to), this.#tallyBelow(from), -1n);
    return tally.slice(0, tally.findLastIndex((count) => count > 0n) + 1);
  }

  /** The first heap from `from` on whose value is accepted, by bisection. */
  #seek(from: bigint, accepts: (value: number) => boolean): bigint | undefined {
    const countBelow = (heap: bigint): bigint =>
      this.#tallyBelow(heap).reduce(
        (sum, count, value) => (accepts(value) ? sum + count : sum),
        0n,
      );
    const before = countBelow(from);
    const end = from + this.#pattern.preperiod + this.#pattern.period;
    return countBelow(end) === before
      ? undefined
      : lastWhere(from, end, (heap) => countBelow(heap) === before);
  }

  /** The stretches from `from` to `to` that have an accepted value, each with its first heap. */
  *stretchesWhere(
    from: bigint,
    to: bigint | number,
    accepts: (value: number) => boolean,
  ): Generator<[bigint, BlockRun]> {
    for (
      let heap: bigint | undefined = from;
      heap !== undefined && heap < to;
      heap = this.#seek(heap, accepts)
    ) {
      let misses = 0;
      for (const stretch of this.stretchesFrom(heap)) {
        const { block, first }: BlockRun = stretch;
        const heaps: bigint = heap + stretch.heaps > to ? BigInt(to) - heap : stretch.heaps;
        const isHit = block.some(
          (value, place) => (place + block.length - first) % block.length < heaps && accepts(value),
        );
        if (isHit) yield [heap, { block, first, heaps }];
        heap += heaps;
        misses = isHit ? 0 : misses + 1;
        if (heap >= to) return;
        if (misses === SCANNED) break;
      }
    }
  }

  /** The heaps from `from` to `to` whose value is accepted, ascending. They end if no later heap has one. */
  *heapsWhere(
    from: bigint,
    to: bigint | number,
    accepts: (value: number) => boolean,
  ): Generator<bigint> {
    for (const [start, { block, first, heaps }] of this.stretchesWhere(from, to, accepts))
      for (let index = 0; index < heaps; index++)
        if (accepts(block[(first + index) % block.length])) yield start + BigInt(index);
  }
}
