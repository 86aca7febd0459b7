// A window too long for the cells. Old heaps go to a store, and each segment of the table gets those
// that it can move to, squeezed together.

import { ALIGNMENT, type Cells } from "../../../engine/cells.js";
import { roundDown, roundUp } from "../../../engine/instance.js";
import type { Job, Reading } from "../../../engine/job.js";
import { fileStore, type HeapStore, Pages, type ReadBack } from "../../../engine/pages.js";
import { countBelow } from "../../../text/moves.js";
import type { Subtraction } from "../rules.js";
import { type Squeezed, squeeze } from "./squeeze.js";
import type { Window } from "./window.js";

/** The block of each kernel of a reading divides its unit. */
export const UNITS: Record<Reading, number> = { values: 4096, outcomes: ALIGNMENT };
/** The cells take this much, unless the moves are so many that a segment of one unit needs more. */
export const CELL_BYTES = 2 ** 28;
const PAGE_HEAPS = 2 ** 22;

export class PagedWindow implements Window {
  readonly first: number;
  moves: Uint32Array = new Uint32Array();
  end: number;

  readonly #job: Job<Subtraction>;
  readonly #cells: Cells;
  readonly #allMoves: Float64Array;
  readonly #store: HeapStore;
  /** Units are counted from this heap. In sink play heap 0 is one of those that the rules dictate. */
  readonly #base: number;
  /** How far below that a move may go. */
  readonly #lowest: number;
  /** The heaps from this one to `end` are only in the cells. */
  #unsaved: number;
  #segmentHeaps = Infinity;
  /** The runs that are yet to be loaded. */
  #runs: Squeezed["runs"] = [];

  constructor(job: Job<Subtraction>, cells: Cells, allMoves: Float64Array, readBack?: ReadBack) {
    const { play } = job.rules;
    this.#job = job;
    this.#cells = cells;
    this.#allMoves = allMoves;
    this.#base = Number(play === "sink");
    this.#lowest = play === "sink" || play === "losing" ? -Infinity : 0;
    this.first = job.start?.heap ?? this.#base;
    this.end = this.first;
    this.#unsaved = this.first;
    const pageHeaps = job.paging?.pageHeaps ?? PAGE_HEAPS;
    this.#store = readBack ? fileStore(readBack) : new Pages(this.#base, pageHeaps);
    // The driver hands heap 0 on before anything is computed.
    if (play !== "sink") return;
    cells.origin = 1 - ALIGNMENT;
    cells.grow(ALIGNMENT);
    this.#dictate(cells.origin, -ALIGNMENT, 0);
  }

  /** Writes what the rules say of the heaps from `from` to `to`, which lie below the base and count from it. */
  #dictate(at: number, from: number, to: number): void {
    const [cells, { play, seeds = [] }] = [this.#cells, this.#job.rules];
    cells.stored(at, at + to - from).fill(play === "sink" && cells.bits === 1 ? 255 : 0);
    for (const seed of seeds)
      if (-seed >= from && -seed < to) cells.put(at - seed - from, Uint8Array.of(1));
  }

  /** The longest segment whose window fits the cells. */
  #nextSegment(room: number): Squeezed {
    const done = this.end;
    const base = this.#base;
    const { to, reading } = this.#job;
    const unit = UNITS[reading];
    for (let heaps = Math.min(this.#segmentHeaps, room / 2); ; heaps *= 0.75) {
      this.#segmentHeaps = Math.max(roundDown(heaps, unit), unit);
      this.end = Math.min(done + this.#segmentHeaps, to);
      const squeezed = squeeze(this.#allMoves, done - base, this.end - base, unit, this.#lowest);
      if (heaps <= unit || squeezed.heaps + heaps <= room) return squeezed;
    }
  }

  advance(): void {
    const cells = this.#cells;
    const moves = this.#allMoves;
    const done = this.end;
    const { to, paging } = this.#job;
    const room = paging?.cellHeaps ?? (8 * CELL_BYTES) / Math.max(cells.bits, 2);
    const grown = roundUp(1.25 * done + 1, ALIGNMENT);
    if (this.#unsaved === 0 && this.#lowest === 0 && grown <= room) {
      this.end = Math.min(grown, to);
      this.moves = Uint32Array.from(moves.subarray(0, countBelow(moves, this.end)));
      cells.grow(this.end);
      return;
    }
    const isNeeded = (first: number, end: number): boolean =>
      countBelow(moves, to - first) > countBelow(moves, done - end + 1) || end >= done;
    this.#store.save(cells, this.#unsaved, done, isNeeded);
    this.#unsaved = done;
    const squeezed = this.#nextSegment(room);
    this.moves = squeezed.moves;
    this.#runs = squeezed.runs;
    cells.origin = done - squeezed.heaps;
    cells.grow(this.end - cells.origin);
  }

  async load(): Promise<void> {
    const cells = this.#cells;
    const base = this.#base;
    let at = cells.origin;
    for (const [from, to] of this.#runs.splice(0)) {
      const below = Math.max(Math.min(to, 0) - from, 0);
      if (below > 0) this.#dictate(at, from, from + below);
      if (to > 0) await this.#store.load(cells, at + below, base + from + below, base + to);
      at += to - from;
    }
  }
}
