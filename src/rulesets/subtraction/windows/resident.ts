// A window that lies whole in the cells, and slides once they are full.

import { ALIGNMENT, type Cells } from "../../../engine/cells.js";
import { roundDown, roundUp } from "../../../engine/instance.js";
import type { Job, SavedWindow } from "../../../engine/job.js";
import { cutTo, movesInPlay, type Subtraction } from "../rules.js";
import { MoveList } from "./moveList.js";
import type { Window } from "./window.js";

/** Room for new heaps beyond the window, and so the longest slice and the longest period filled. */
export const SLACK_BYTES = 2 ** 22;

/** Sink and losing play are normal play after a first window that the rules dictate. */
function firstWindow(
  { rules: { play, seeds = new Float64Array() }, reading, to }: Job<Subtraction>,
  window: number,
): SavedWindow | undefined {
  if (play === "sink" && to > 0)
    return { heap: 1, before: new Uint8Array(window + 1).fill(Number(reading === "outcomes")) };
  if (play !== "losing") return undefined;
  const before = new Uint8Array(window);
  for (const seed of seeds) if (seed <= window) before[window - seed] = 1;
  return { heap: 0, before };
}

export class ResidentWindow implements Window {
  first = 0;
  /** How many earlier heaps a heap depends on. */
  readonly heaps: number;
  readonly #cells: Cells;
  readonly #to: number;
  /** The moves below `#horizon`, which grows with the table. */
  readonly #moves: MoveList;
  #horizon = 0;

  constructor(job: Job<Subtraction>, cells: Cells) {
    this.#cells = cells;
    this.#to = job.to;
    this.heaps = movesInPlay(job.rules, job.to).window;
    this.#moves = new MoveList(cutTo(job.rules, job.to));
    const saved = job.start ?? firstWindow(job, this.heaps);
    if (saved) this.#startAt(saved);
  }

  get moves(): Uint32Array {
    return this.#moves.known;
  }

  get end(): number {
    return Math.min(this.#horizon, this.#cells.origin + this.#cells.capacity);
  }

  #grow(heaps: number): void {
    const slack = Math.max(this.heaps / 4, (8 * SLACK_BYTES) / Math.min(this.#cells.bits, 8));
    this.#cells.grow(Math.min(heaps, this.heaps + slack));
  }

  /** The window's last heap comes just before a block, and every move is legal from there on. */
  #startAt({ heap, before }: SavedWindow): void {
    const cells = this.#cells;
    while (!this.#moves.extendTo(this.heaps + 1));
    cells.origin = heap - roundUp(before.length + 1, ALIGNMENT);
    this.first = heap;
    this.#horizon = this.#to;
    this.#grow(this.#to - cells.origin);
    cells.bytes(cells.address(cells.origin), cells.address(heap)).fill(0);
    cells.put(heap - before.length, before);
  }

  advance(): void {
    const cells = this.#cells;
    const done = this.end;
    if (done === this.#horizon) {
      const next = roundUp(1.25 * done + 1, ALIGNMENT);
      const horizon = next > this.heaps ? this.#to : Math.min(next, this.#to);
      if (!this.#moves.extendTo(horizon)) return;
      this.#horizon = horizon;
      this.#grow(horizon);
    }
    if (done === cells.origin + cells.capacity)
      cells.keep(cells.origin + roundDown(cells.capacity - this.heaps - 1, ALIGNMENT), done);
  }
}
