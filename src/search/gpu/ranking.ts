// The walks that may reach a chunk's top list or its records, and the bars that others must beat.

import { BAR_WORDS, greatestMove, type Halves, type HandedOver, MOST_MOVE } from "./layout.js";

/** Of the sets that a walk stands for, the first in the order of their moves. */
export function firstSet({ moves, undecided }: HandedOver): Halves {
  return { low: (moves.low | undecided.low) >>> 0, high: (moves.high | undecided.high) >>> 0 };
}

function compareWalks(a: HandedOver, b: HandedOver): number {
  if (a.period !== b.period) return b.period - a.period;
  const first = firstSet(a);
  const second = firstSet(b);
  return second.high - first.high || second.low - first.low;
}

export class Ranking {
  /** The best first. */
  walks: HandedOver[] = [];

  readonly #top: number;
  readonly #floors: readonly number[];
  readonly #records = new Map<number, HandedOver>();

  constructor(top: number, floors: readonly number[] = []) {
    this.#floors = floors;
    this.#top = top;
  }

  /** Returns those, of the new walks and the earlier ones, that no longer rank. */
  add(walks: HandedOver[]): HandedOver[] {
    const all = [...this.walks, ...walks].sort(compareWalks);
    const beaten: HandedOver[] = [];
    this.walks = [];
    this.#records.clear();
    for (const [place, walk] of all.entries()) {
      const isRecord = !this.#records.has(greatestMove(walk));
      if (isRecord) this.#records.set(greatestMove(walk), walk);
      if (isRecord || place < this.#top) this.walks.push(walk);
      else beaten.push(walk);
    }
    return beaten;
  }

  /** For each greatest move, the lower of its record and the last of the top list, but no lower than its floor. */
  bars(): Uint32Array<ArrayBuffer> {
    const bars = new Uint32Array(BAR_WORDS * (MOST_MOVE + 1));
    for (let max = 0; max <= MOST_MOVE; max++)
      bars[BAR_WORDS * max] = Math.min(this.#floors[max] ?? 0, 2 ** 32 - 1);
    if (this.walks.length < this.#top) return bars;
    const last = this.walks[this.#top - 1];
    for (const [max, record] of this.#records) {
      const bar = last && compareWalks(last, record) > 0 ? last : record;
      const { low, high } = firstSet(bar);
      if (bar.period >= bars[BAR_WORDS * max]) bars.set([bar.period, low, high], BAR_WORDS * max);
    }
    return bars;
  }
}
