// A table whose kernel keeps a state of its own, and hands its values over slice by slice.

import type { CapRows } from "./capRows.js";
import { Cells, MOST_TALLIED, TABLE } from "./cells.js";
import type { KernelInstance } from "./instance.js";
import type { Table } from "./table.js";
import type { ValuesView } from "./values.js";

export interface Producer {
  readonly notes: string[];
  /** A proven period of the heaps that have yet to be handed over. */
  readonly period?: number;
  /** The values of the next heaps: maybe none, and at most `SLICE_HEAPS`. Valid until the next call. */
  next(): ValuesView | Promise<ValuesView>;
  /** Takes the next heaps' values as given. */
  adopt?(values: ValuesView): void;
  /** In a game with caps: the rows of the heaps that were last handed over. */
  readonly capRows?: CapRows;
}

export const SLICE_HEAPS = 2 ** 16;
/** A period up to this long comes to lie whole in the cells, and is then filled by the driver. */
const CELL_HEAPS = 2 ** 20;
/** The first address past the widest cells and their counts. */
export const PRODUCER_MEMORY = TABLE + 4 * (CELL_HEAPS + MOST_TALLIED);

export class ProducedTable implements Table {
  readonly cells: Cells;
  done: number;
  readonly adopt: Table["adopt"];
  readonly #producer: Producer;

  constructor(instance: KernelInstance, producer: Producer, first = 0) {
    this.cells = new Cells(instance, 8);
    this.done = this.cells.origin = first;
    this.cells.grow(CELL_HEAPS);
    this.#producer = producer;
    this.adopt =
      producer.adopt &&
      ((values) => {
        const taken = values.subarray(0, SLICE_HEAPS);
        producer.adopt?.(taken);
        this.#append(taken);
      });
  }

  get period(): number {
    return this.#producer.period ?? 0;
  }

  get capRows(): CapRows | undefined {
    return this.#producer.capRows;
  }

  get notes(): string[] {
    return this.#producer.notes;
  }

  #append(values: ValuesView): void {
    const { cells, done } = this;
    if (done + values.length > cells.origin + cells.capacity) cells.keep(done, done);
    cells.put(done, values);
    this.done += values.length;
  }

  async extend(): Promise<void> {
    this.#append(await this.#producer.next());
  }
}
