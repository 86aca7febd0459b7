// Sizes each next piece of work by how long the earlier ones took.

export interface Sizing {
  readonly first: number;
  readonly least: number;
  readonly most: number;
  /** A piece is at most so many times the last. */
  readonly growth: number;
  /** How long a piece should take, if it has no fixed cost. */
  readonly milliseconds: number;
  /** The greatest fixed cost to allow for. */
  readonly mostFixedMs: number;
}

/** A piece's time may be mostly a delay that no size changes. The shortest time so far bounds that, and a piece gets so many times it on top. */
const TIMES_FIXED = 3;

export class Sizer {
  size: number;

  readonly #sizing: Sizing;
  #fixedMs: number;

  constructor(sizing: Sizing) {
    this.#sizing = sizing;
    this.size = sizing.first;
    this.#fixedMs = sizing.mostFixedMs;
  }

  /** Sizes stay powers of two, since the sets of such a chunk share most. */
  note(size: number, elapsedMs: number): void {
    const { least, most, growth, milliseconds } = this.#sizing;
    this.#fixedMs = Math.min(this.#fixedMs, elapsedMs);
    const wantedMs = milliseconds + TIMES_FIXED * this.#fixedMs;
    // A piece that was cut short, and was quick, says nothing new.
    if (size < this.size && elapsedMs <= wantedMs) return;
    const fitting = 2 ** Math.round(Math.log2(size * Math.min(wantedMs / elapsedMs, growth)));
    this.size = Math.min(Math.max(fitting, least), most);
  }
}
