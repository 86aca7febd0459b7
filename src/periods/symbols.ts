// A game's heaps as symbols, of which each depends only on the `window` before it. The symbols have
// the preperiod and period that are sought, so one search serves every such game.
//
//   values        the value
//   outcomes      the heap's outcome and the next seven, as the bits of a byte
//   differences   the next heap's value less this one's, where values have a saltus

import { RunError } from "../base/errors.js";
import type { Engine } from "../engine/driver.js";
import {
  Arena,
  acquireInstance,
  type KernelInstance,
  releaseInstance,
  SMALL_HEAPS,
} from "../engine/instance.js";
import type { SavedWindow } from "../engine/job.js";
import type { Span } from "../engine/span.js";
import { copyValues, type ValuesView, viewValues } from "../engine/values.js";

export interface Sequence {
  readonly symbols: "values" | "outcomes" | "differences";
  readonly window: number;
  readonly symbolBytes: number;
  /** The game's table, without end, with every heap computed. Only differences never have a `start`. */
  spans(start: SavedWindow | undefined, engine: Engine): AsyncGenerator<Span>;
}

/** So many new symbols stay in the second-level cache while they are searched. */
export const STEP = 2 ** 17;
const MOST_WINDOW_BYTES = 2 ** 28;

export function fitsMemory({ window, symbolBytes }: Sequence): boolean {
  return window * symbolBytes <= MOST_WINDOW_BYTES;
}

export class SymbolReader {
  /** The next heap. */
  heap = 0;
  /** With differences, that heap's value. */
  height = 0;
  readonly instance: KernelInstance;
  readonly arena: Arena;

  readonly #game: Sequence;
  readonly #window: number;
  readonly #spans: AsyncGenerator<Span>;
  readonly #symbols: ValuesView;
  readonly #bits: number;
  #span: Span | undefined;
  /** The heap of the first symbol held. */
  #origin = 0;

  /** It starts at the saved window if its game can, and otherwise at heap 0. */
  constructor(game: Sequence, engine: Engine, saved?: SavedWindow) {
    this.#game = game;
    this.#window = game.window;
    this.instance = acquireInstance(engine.module, this.#window <= SMALL_HEAPS);
    this.arena = new Arena(this.instance);
    this.#bits = this.arena.take(STEP / 8 + 64);
    const width = game.symbolBytes;
    const count = 2 * this.#window + STEP;
    const address = this.arena.take(width * count + 64);
    this.#symbols = viewValues(width, this.instance.memory.buffer, address, count);
    const start = game.symbols === "differences" ? undefined : saved;
    if (start) {
      this.#symbols.set(start.before);
      this.heap = start.heap;
      this.#origin = start.heap - this.#window;
    }
    this.#spans = game.spans(start, engine);
  }

  /** The latest symbols: at most a window and the last step. */
  last(count: number): ValuesView {
    return this.#symbols.subarray(this.heap - this.#origin - count, this.heap - this.#origin);
  }

  saveWindow(): SavedWindow {
    return { heap: this.heap, before: copyValues(this.last(this.#window)) };
  }

  #write({ cells }: Span, symbols: ValuesView): void {
    const { heap } = this;
    if (this.#game.symbols === "differences") {
      cells.values(heap + 1, heap + 1 + symbols.length).forEach((value, index) => {
        symbols[index] = value - this.height;
        this.height = value;
      });
    } else if (cells.bits > 1) symbols.set(cells.values(heap, heap + symbols.length));
    else {
      // Starting at a whole byte writes up to seven symbols again, as they were.
      const early = (heap - cells.origin) % 8;
      const first = cells.address(heap - early);
      const bits = cells.bytes(first, first + (symbols.length >> 3) + 4);
      new Uint8Array(this.instance.memory.buffer).set(bits, this.#bits);
      this.instance.exports.slideBits(
        this.#bits,
        early + symbols.length,
        symbols.byteOffset - early,
      );
    }
  }

  /** Reads up to `most` more symbols, maybe none, and returns how many. */
  async advance(most = STEP): Promise<number> {
    const lookAhead = { values: 0, outcomes: 7, differences: 1 }[this.#game.symbols];
    if (!this.#span || this.#span.done - lookAhead <= this.heap) {
      const next = await this.#spans.next();
      if (next.done) throw new RunError(`This game's table ends at heap ${this.heap}.`);
      this.#span = next.value;
    }
    const count = Math.min(most, STEP, this.#span.done - lookAhead - this.heap);
    if (count <= 0) return 0;
    if (this.heap + count - this.#origin > this.#symbols.length) {
      this.#symbols.copyWithin(
        0,
        this.heap - this.#origin - this.#window,
        this.heap - this.#origin,
      );
      this.#origin = this.heap - this.#window;
    }
    const at = this.heap - this.#origin;
    this.#write(this.#span, this.#symbols.subarray(at, at + count));
    this.heap += count;
    return count;
  }

  /** What the planner has said since this was last called. */
  notes(): string[] {
    return (this.#span?.notes as string[] | undefined)?.splice(0) ?? [];
  }

  async close(): Promise<void> {
    await this.#spans.return(undefined);
    releaseInstance(this.instance);
  }
}
