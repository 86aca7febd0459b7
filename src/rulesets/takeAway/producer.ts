// The memory of assembly/takeAway/.

import { RunError } from "../../base/errors.js";
import type { CapRows } from "../../engine/capRows.js";
import { Arena, type KernelInstance, reserve } from "../../engine/instance.js";
import { PRODUCER_MEMORY, type Producer, SLICE_HEAPS } from "../../engine/producer.js";
import type { Struct } from "../../engine/struct.js";
import {
  STRUCTS,
  TAKE_AWAY_FOLDER_BYTES,
  TAKE_AWAY_PAGE,
  TAKE_AWAY_STATE_BYTES,
  TAKE_AWAY_VALUES,
} from "../../generated/layout.js";
import { fillLeastTakes, type TakeAway } from "./rules.js";

/** A call ends once its rows have this many steps. The last may add one for every value. */
const STEP_ROOM = 2 ** 16;
const OFFER_BYTES = STRUCTS.Offer.bytes;

export class TakeAwayProducer implements Producer {
  readonly notes: string[] = [];
  capRows: CapRows;

  readonly #rules: TakeAway;
  readonly #instance: KernelInstance;
  readonly #leastTakes: Uint32Array;
  readonly #openings: Uint32Array;
  readonly #ends: Uint32Array;
  readonly #state: Struct<"TakeAway">;
  readonly #offers: number;
  #done = 0;
  /** The heaps below this have their least take. */
  #ready = 0;

  constructor(rules: TakeAway, count: number, instance: KernelInstance) {
    const arena = new Arena(instance, PRODUCER_MEMORY);
    this.#rules = rules;
    this.#instance = instance;
    this.#leastTakes = arena.words(count);
    const pages = arena.words(Math.ceil(count / TAKE_AWAY_PAGE) + 2).fill(0);
    this.#openings = arena.words(SLICE_HEAPS);
    this.#ends = arena.words(SLICE_HEAPS);
    this.capRows = {
      from: 0,
      ends: this.#ends,
      steps: arena.words(2 * (STEP_ROOM + TAKE_AWAY_VALUES)),
    };
    const fields = {
      count,
      leastTakes: this.#leastTakes.byteOffset,
      pages: pages.byteOffset,
      openings: this.#openings.byteOffset,
      rowEnds: this.#ends.byteOffset,
      steps: this.capRows.steps.byteOffset,
      stepRoom: STEP_ROOM,
      spare: 0,
      fresh: 0,
      freshEnd: 0,
      valueCount: 0,
      spareFolder: 0,
    };
    this.#state = arena.struct("TakeAway", fields, TAKE_AWAY_STATE_BYTES);
    this.#offers = arena.take(0);
    this.#state.set({ fresh: this.#offers });
    instance.exports.takeAwayPrepare(this.#state.address, count);
  }

  next(): Uint32Array {
    const from = this.#done;
    const to = Math.min(this.#leastTakes.length, from + Math.min(from + 256, SLICE_HEAPS));
    fillLeastTakes(this.#rules, this.#leastTakes.subarray(0, to), this.#ready);
    this.#ready = to;
    // The last heap of a call may take an offer for every band, and a folder for every value.
    const end = this.#state.get("fresh") + OFFER_BYTES * STEP_ROOM;
    reserve(
      this.#instance,
      2 * end - this.#offers + 2 * TAKE_AWAY_FOLDER_BYTES * Math.min(to, TAKE_AWAY_VALUES),
    );
    this.#state.set({ freshEnd: end });
    this.#done = this.#instance.exports.takeAwayExtend(this.#state.address, from, to);
    if (this.#done < 0) throw new RunError("A value of this take-away game is past 65,535.");
    this.capRows = { ...this.capRows, from, ends: this.#ends.subarray(0, this.#done - from) };
    return this.#openings.subarray(0, this.#done - from);
  }
}
