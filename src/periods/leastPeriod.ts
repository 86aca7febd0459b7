// The least preperiod and period of a sequence, in the memory of a few windows.
//
// First, after Brent, a window is saved whenever the table has doubled, and sought in all that
// follows. Its first recurrence gives the least period. One early window is sought as well, since
// long periods mostly have short preperiods. Then two readers, a period apart, run from heap 0 until
// they have agreed for a whole window; their last difference gives the preperiod.
//
// A period counts as found within a limit if preperiod + period + window heaps fit in it. To be
// sure that none does, a window saved at the limit is sought for as many heaps again.

import type { Engine } from "../engine/driver.js";
import type { SavedWindow } from "../engine/job.js";
import { bytesOf } from "../engine/values.js";
import type { Finding, PeriodState, Proof } from "./finding.js";
import { type Sequence, STEP, SymbolReader } from "./symbols.js";

const EARLY_HEAPS = 2 ** 18;
const NO_BUDGET = 1e18;

/** A window that is being sought, and where its copy lies in the reader's memory. */
class Anchor {
  saved: SavedWindow | undefined;
  readonly #reader: SymbolReader;
  readonly #address: number;

  constructor(reader: SymbolReader, bytes: number, saved: SavedWindow | undefined) {
    this.#reader = reader;
    this.#address = reader.arena.take(bytes + 32);
    if (saved) this.save(saved);
  }

  save(saved: SavedWindow): void {
    const { memory, exports } = this.#reader.instance;
    const bytes = bytesOf(saved.before);
    new Uint8Array(memory.buffer).set(bytes, this.#address + 16);
    exports.saveWindow(this.#address, this.#address + 16, bytes.length);
    this.saved = saved;
  }

  /** The distance to its first recurrence that ends in the reader's last `count` symbols, or 0. */
  recurs(count: number): number {
    if (!this.saved) return 0;
    const { length, byteLength, BYTES_PER_ELEMENT: width } = this.saved.before;
    const first = this.#reader.last(length + count - 1).byteOffset;
    const { exports } = this.#reader.instance;
    const found =
      exports.findWindow(
        this.#address,
        byteLength,
        first,
        first + width * count,
        width,
        NO_BUDGET,
      ) >>> 0;
    return found && this.#reader.heap - count + 1 + (found - first) / width - this.saved.heap;
  }
}

async function* runTo(reader: SymbolReader, heap: number): AsyncGenerator<Finding> {
  while (reader.heap < heap) {
    await reader.advance(heap - reader.heap);
    yield { done: 0 };
  }
}

/** Ends with the state that the search for the preperiod starts from, if there is a period. */
async function* seekPeriod(
  game: Sequence,
  limit: number,
  engine: Engine,
  resumed: PeriodState,
): AsyncGenerator<Finding, PeriodState | undefined> {
  const window = game.window;
  const reader = new SymbolReader(game, engine, resumed.ahead);
  try {
    yield* runTo(reader, resumed.ahead?.heap ?? window);
    const [early, late] = [resumed.early, resumed.late ?? reader.saveWindow()].map(
      (saved) => new Anchor(reader, window * game.symbolBytes, saved),
    );
    // Recent places, from which the reader that runs a period ahead can start.
    let recent = [late.saved as SavedWindow];
    const state = (): PeriodState => ({
      ahead: reader.saveWindow(),
      early: early.saved,
      late: late.saved,
    });
    for (let last = recent[0]; last.heap < limit || reader.heap < last.heap + limit; ) {
      const count = await reader.advance(Math.max(reader.heap, 64));
      const period = count && (early.recurs(count) || late.recurs(count));
      if (period > 0) {
        const starts = [early.saved, last, ...recent].filter(
          (saved) => saved && saved.heap <= period,
        );
        return { period, ahead: starts.sort((a, b) => Number(b?.heap) - Number(a?.heap))[0] };
      }
      if (last.heap < limit && reader.heap >= Math.min(2 * last.heap, limit)) {
        if (last.heap <= EARLY_HEAPS + 2 * window) early.save(last);
        last = reader.saveWindow();
        late.save(last);
      }
      if (reader.heap >= recent[0].heap + 2 * (EARLY_HEAPS + window))
        recent = [reader.saveWindow(), recent[0]];
      yield { done: reader.heap, notes: reader.notes(), state };
    }
    return undefined;
  } finally {
    await reader.close();
  }
}

async function* seekPreperiod(
  game: Sequence,
  limit: number,
  engine: Engine,
  resumed: PeriodState,
): AsyncGenerator<Finding, Proof | undefined> {
  const window = game.window;
  let { preperiod = 0, period = 0 } = resumed;
  const behind = new SymbolReader(game, engine, resumed.behind);
  const ahead = new SymbolReader(game, engine, resumed.ahead);
  const state = (): PeriodState => ({
    period,
    preperiod,
    ahead: ahead.saveWindow(),
    behind: behind.saveWindow(),
  });
  try {
    const first = resumed.behind?.heap ?? 0;
    yield* runTo(behind, first);
    yield* runTo(ahead, first + period);
    while (preperiod + period + window <= limit) {
      if (behind.heap >= preperiod + window)
        return { preperiod, period, saltus: ahead.height - behind.height };
      const count = await behind.advance(Math.min(behind.heap + 1024, STEP));
      const older = behind.last(count);
      for (let compared = 0; compared < count; ) {
        const newer = ahead.last(await ahead.advance(count - compared));
        let same = newer.length;
        while (same > 0 && newer[same - 1] === older[compared + same - 1]) same--;
        if (same > 0) preperiod = behind.heap - count + compared + same;
        compared += newer.length;
      }
      yield { done: 0, state: behind.heap >= window ? state : undefined };
    }
    return undefined;
  } finally {
    await Promise.all([behind.close(), ahead.close()]);
  }
}

export async function* findLeastPeriod(
  game: Sequence,
  limit: number,
  engine: Engine,
  resumed: PeriodState = {},
): AsyncGenerator<Finding, Proof | undefined> {
  if (game.window >= limit) return undefined;
  const found = resumed.period ? resumed : yield* seekPeriod(game, limit, engine, resumed);
  return found && (yield* seekPreperiod(game, limit, engine, found));
}
