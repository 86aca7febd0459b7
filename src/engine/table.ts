// A table under way, as the driver sees it, whatever the ruleset.

import type { CapRows } from "./capRows.js";
import type { Cells } from "./cells.js";
import type { ValuesView } from "./values.js";

export interface Table {
  readonly cells: Cells;
  /** Every heap below this is final. */
  readonly done: number;
  /** A proven period of the heaps from `done` on, or 0. */
  readonly period: number;
  /** What `--explain` has to say since this was last emptied. */
  readonly notes: string[];
  /** Computes one more slice. Heaps from before it may then have been dropped or widened. */
  extend(): Promise<void>;
  /**
   * Takes the next heaps' values as given, as many as there is room for. A table whose values are
   * not its whole state lacks this, and computes them again.
   */
  adopt?(values: ValuesView): void;
  /** In a game with caps: the rows of the heaps that the last `extend` added. */
  readonly capRows?: CapRows;
}
