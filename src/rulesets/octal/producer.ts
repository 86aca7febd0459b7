// Drives assembly/octal/: its memory, its mask, and the look-out for a period.

import { RunError } from "../../base/errors.js";
import { bestFinalRepeat, holdsFrom, type Repeat } from "../../engine/finalRepeat.js";
import { Arena, type KernelInstance, reserve, roundUp } from "../../engine/instance.js";
import type { SavedWindow } from "../../engine/job.js";
import { PRODUCER_MEMORY, type Producer, SLICE_HEAPS } from "../../engine/producer.js";
import type { SliceScheduler } from "../../engine/scheduler.js";
import type { Struct } from "../../engine/struct.js";
import type { ValuesView } from "../../engine/values.js";
import { OCTAL_SIXTEEN_ROWS_BYTES } from "../../generated/layout.js";
import { heapsForSplits } from "../../periods/theorems.js";
import { CycleWatch } from "./cycleWatch.js";
import { Gap, notSparse } from "./gap.js";
import { bestMask, sparseSpaceOf } from "./mask.js";
import { type Octal, SPLITS, takesThat } from "./rules.js";

const COPIED_HEAPS = 2 ** 20;
const MOST_WIDTH = 2 ** 16;
/** With a greater share of rare heaps, marking their splits is slower than seeking every value. */
const SPARSE_SHARE = 1 / 16;
/** Threads hand over once a block, so they help only if a heap takes about this many marks. */
const LEAST_SHARED_MARKS = 500;
/** About one part in this many of the work is in `finish`, and so serial. */
const MOST_THREADS = 4;

/** A forced kernel is there to confirm a result, so it takes only the shortcuts that the job cannot do without. */
interface Method {
  /** Looks for Guy and Smith's proof, and goes on from the period. */
  readonly proves: boolean;
  /** Copies a sparse space that repeats, on the way there. */
  readonly copies: boolean;
  /** With this, the table has a gap. */
  readonly reach?: number;
  readonly start?: SavedWindow;
}

interface Setup {
  readonly kernel: "octal" | "rests";
  readonly mask: number;
  readonly counts: Uint32Array;
  readonly state: Struct<"Octal">;
  /** The first address that the kernel leaves free. */
  readonly end: number;
}

export class OctalProducer implements Producer {
  readonly notes: string[] = [];
  /** The least preperiod and period, once they are proven. */
  repeat: Repeat | undefined;

  readonly #rules: Octal;
  readonly #splits: number[];
  /** A block of heaps has the splits of this many consecutive rests. */
  readonly #rests: number;
  readonly #block: number;
  /** The heaps that are wanted, less those of the gap. */
  #count: number;
  readonly #instance: KernelInstance;
  readonly #scheduler: SliceScheduler;
  /** How many heaps are computed, which may run a block past `#count`, and how many handed over. A gap is not counted. */
  #known = 0;
  #given = 0;
  #capacity = 0;
  #width = 16;
  #best = { mask: 0, rare: 0 };
  #setup: Setup | undefined;
  #prepared = false;
  /** No period can be proven by fewer heaps than this. */
  #proofAt: number;
  /** The repeat that would be proven then, and how many heaps it was seen in. */
  #candidate: (Repeat & { readonly heaps: number }) | undefined;
  /** A period by which the next heaps are copied until then. */
  #cycle = 0;
  #watch: CycleWatch | undefined;
  readonly #gap: Gap | undefined;
  /** Until the first heaps are computed, and the table can go on from it. */
  #start: SavedWindow | undefined;

  constructor(
    rules: Octal,
    count: number,
    instance: KernelInstance,
    scheduler: SliceScheduler,
    { proves, copies, reach, start }: Method,
  ) {
    this.#rules = rules;
    this.#count = count;
    this.#instance = instance;
    this.#scheduler = scheduler;
    this.#splits = takesThat(rules, SPLITS);
    this.#gap = reach === undefined ? undefined : new Gap(reach, this.#splits);
    this.#start = start;
    const takeRange = (this.#splits.at(-1) ?? 0) - (this.#splits[0] ?? 0);
    this.#rests = roundUp(3 * takeRange + 1, 16);
    this.#block = this.#rests - takeRange;
    this.#proofAt = rules.unequal || !proves ? Infinity : 1;
    if (copies && !rules.unequal) this.#watch = new CycleWatch(instance, rules.digits.length - 1);
  }

  get period(): number {
    const { preperiod = 0, period = 0 } = this.repeat ?? {};
    return this.#given >= preperiod + period ? period : 0;
  }

  /** The values that are computed so far, which never move. */
  values(to = Math.min(this.#known, this.#count)): Uint16Array {
    return new Uint16Array(this.#instance.memory.buffer, PRODUCER_MEMORY, to);
  }

  /** With no mask, splitting each rest once is weighed against seeking each value in every take's splits. */
  #kernelFor(mask: number): Setup["kernel"] {
    const takes = this.#splits.length;
    const heaps = this.#known;
    const seeking = (takes - 1) * (0.02 * heaps + 20 * this.#width);
    return mask === 0 && seeking > 0.3 * heaps ? "rests" : "octal";
  }

  #setUp(mask: number): Setup {
    const kernel = this.#kernelFor(mask);
    const { digits, unequal } = this.#rules;
    const capacity = this.#capacity + 64;
    if (mask !== this.#setup?.mask) this.#watch?.forget();
    const arena = new Arena(this.#instance, PRODUCER_MEMORY);
    const values = arena.take(2 * capacity);
    const mirror = arena.take(2 * capacity) + 2 * this.#capacity;
    const digitsAt = arena.take(digits.length);
    new Uint8Array(this.#instance.memory.buffer).set(digits, digitsAt);
    const counts = arena.words(2 * this.#width);
    const rareRoom = Math.ceil(2 * SPARSE_SHARE * capacity);
    const state = arena.struct("Octal", {
      values,
      mirror,
      digits: digitsAt,
      lastTake: digits.length - 1,
      splits: arena.put([...this.#splits, 0]),
      splitCount: this.#splits.length,
      unequal: Number(unequal),
      width: this.#width,
      mask,
      counts: counts.byteOffset,
      block: this.#block,
      rests: this.#rests,
      rare: arena.take(4 * rareRoom),
      rareRoom,
      rareCount: 0,
      hints: arena.take(8 * rareRoom),
      hintCount: 0,
      nextSweep: 0,
      farthestPart: 0,
      reach: this.#gap?.space ? this.#gap.reach : 0,
      isStuck: 0,
      bitsets: arena.take(kernel === "rests" ? this.#rests * (this.#width / 8 + 16) : 0),
    });
    this.#prepared = false;
    return { kernel, mask, counts, state, end: arena.take(0) };
  }

  /** Chooses the mask again, and sets the kernel up again if that or anything else has changed. */
  #plan(to: number): Setup {
    const running = this.#setup;
    const known = this.#known;
    const fixed = this.#gap?.space;
    if (this.#gap && fixed) this.#best = { mask: this.#gap.mask, rare: fixed.rareHeaps };
    else if (running && this.#prepared)
      this.#best = bestMask(running.counts, this.#splits, this.#best.mask);
    const { rare } = this.#best;
    // After an adoption, the heaps are not counted until the kernel has run.
    const isSparse = running && this.#splits.length > 0 && rare < SPARSE_SHARE * known;
    const mask = fixed || isSparse ? this.#best.mask : 0;
    // No later heap can make the rare ones fewer.
    if (this.#gap && running && !fixed && rare > SPARSE_SHARE * this.#gap.reach) throw notSparse();
    if (running?.mask === mask && running.kernel === this.#kernelFor(mask) && to <= this.#capacity)
      return running;
    if (mask > 0 && mask !== running?.mask && !fixed)
      this.notes.push(
        `From heap ${known}: kernel octal, with a mask that leaves ${rare} rare heaps.`,
      );
    const most = Math.min(this.#count, this.#gap?.longest ?? Infinity) + this.#block;
    if (to > this.#capacity) this.#capacity = Math.max(Math.min(4 * to, most), to);
    this.#setup = this.#setUp(mask);
    return this.#setup;
  }

  #widen(): void {
    if (this.#width === MOST_WIDTH) throw new RunError("A value of this game is past 65,535.");
    this.#width *= 2;
  }

  #seekProof(): void {
    const values = this.values();
    if (values.length < this.#proofAt) return;
    const free = this.#setup?.end ?? roundUp(PRODUCER_MEMORY + 2 * this.#known, 128);
    const best = this.#candidate;
    const isStillBest = best && holdsFrom(values, best.heaps, best.period);
    const { preperiod, period } = isStillBest
      ? best
      : bestFinalRepeat(this.#instance, values, free);
    this.#candidate = { preperiod, period, heaps: values.length };
    this.#proofAt = heapsForSplits(2, this.#rules.digits.length - 1, this.#candidate);
    if (this.#proofAt <= values.length) this.repeat = { preperiod, period };
  }

  async #compute(): Promise<void> {
    const from = this.#known;
    const last = Math.min(this.#count, this.#proofAt, this.#gap?.longest ?? Infinity);
    const heaps = Math.min(from / 8 + 64, last - from);
    const to = from + roundUp(heaps, this.#block);
    const { kernel, mask, state, end } = this.#plan(to);
    const marks = this.#splits.length * (mask > 0 ? this.#best.rare : from / 8);
    const threads = this.#scheduler.threadsFor(
      kernel === "rests" || marks < LEAST_SHARED_MARKS ? 1 : MOST_THREADS,
      Math.min(this.#count, Math.max(this.#proofAt, 2 * from)) - from,
    );
    const scratchBytes = 2 ** 17 + (this.#rests / 16) * OCTAL_SIXTEEN_ROWS_BYTES;
    reserve(this.#instance, end + threads * scratchBytes);
    const { reached, blocked } = await this.#scheduler.run(
      this.#instance,
      {
        kernel,
        block: this.#block,
        setup: { shared: state.address, scratch: end, scratchBytes },
        from,
        to,
        prepare: !this.#prepared,
        milliseconds: this.#scheduler.sliceMs,
      },
      threads,
    );
    this.#known = reached;
    this.#prepared = true;
    if (this.#gap && state.get("isStuck")) {
      // The heaps before it are handed over first.
      if (reached === from) throw this.#gap.stuckAt(reached + this.#gap.dropped);
      state.set({ isStuck: 0 });
      return;
    }
    if (mask > 0 && this.#watch) this.#seekCycle(this.#watch, from, state, end);
    if (blocked && state.get("rareCount") < state.get("rareRoom")) {
      this.#widen();
      this.#setup = this.#setUp(mask);
    }
  }

  #seekCycle(watch: CycleWatch, from: number, state: Struct<"Octal">, free: number): void {
    watch.note(from, state.get("farthestPart"));
    if (!watch.isDue(this.#known)) return;
    this.#cycle = watch.look(this.values(this.#known), free);
    // The farthest part starts afresh, so that one far split long ago does not stand in the way.
    const rare = new Uint32Array(
      this.#instance.memory.buffer,
      state.get("rare"),
      state.get("rareCount"),
    );
    state.set({ farthestPart: rare.at(-1) ?? 0 });
    if (this.#cycle > 0)
      this.notes.push(`From heap ${this.#known}: copying, since the sparse space repeats.`);
  }

  /** It overwrites the kernel's memory, which is not needed again. */
  #copy(): void {
    const to = Math.min(this.#count, this.#proofAt, this.#known + COPIED_HEAPS);
    reserve(this.#instance, PRODUCER_MEMORY + 2 * to);
    const values = this.values(to);
    const first = this.#known - this.#cycle;
    for (let from = this.#known; from < to; from += from - first)
      values.copyWithin(from, first, from);
    this.#known = to;
    this.#setup = undefined;
  }

  /** Goes on from `heap`, given the window before it. Guy and Smith's proof needs a whole table. */
  #goOnFrom(gap: Gap, { heap, before }: SavedWindow): void {
    this.#count += gap.dropped;
    const place = gap.closeBefore(heap);
    this.#count -= gap.dropped;
    reserve(this.#instance, PRODUCER_MEMORY + 2 * place);
    this.values(place).set(before, place - before.length);
    this.#known = place;
    this.#given = place;
    this.#setup = undefined;
    this.#proofAt = Infinity;
    this.#watch = undefined;
  }

  /** Chooses the mask for good, and cuts the table, when each is due. */
  #tendGap(gap: Gap): void {
    const known = this.#known;
    if (known < gap.window + 2) return;
    if (!gap.space) {
      gap.chooseMask(this.values(known), this.#width);
      this.#setup = undefined;
    }
    const start = this.#start;
    this.#start = undefined;
    if (start) {
      for (const value of start.before) while (value >= this.#width) this.#widen();
      this.#goOnFrom(gap, start);
    } else if (known >= gap.longest && this.#given >= known) {
      const before = this.values(known).subarray(known - gap.window);
      this.#goOnFrom(gap, { heap: known + gap.dropped, before });
    }
  }

  async next(): Promise<ValuesView> {
    const { repeat } = this;
    if (this.#gap && !repeat && this.#cycle === 0) this.#tendGap(this.#gap);
    if (this.#start) {
      await this.#compute();
      return new Uint16Array();
    }
    if (!repeat && this.#given >= this.#known) {
      if (this.#cycle > 0) this.#copy();
      else await this.#compute();
      this.#seekProof();
    }
    const values = this.values();
    let from = this.#given;
    if (repeat && from >= values.length)
      from = repeat.preperiod + ((from - repeat.preperiod) % repeat.period);
    const next = values.subarray(from, from + Math.min(SLICE_HEAPS, this.#count - this.#given));
    this.#given += next.length;
    return next;
  }

  adopt(values: ValuesView): void {
    if (!this.repeat && this.#gap) {
      this.#tendGap(this.#gap);
      this.#gap.checkCommon(values, this.#given + this.#gap.dropped);
    }
    this.#given += values.length;
    if (this.repeat) return;
    for (const value of values) while (value >= this.#width) this.#widen();
    reserve(this.#instance, PRODUCER_MEMORY + 2 * this.#given);
    this.values(this.#given).set(values, this.#known);
    this.#known = this.#given;
    this.#setup = undefined;
    this.#seekProof();
  }

  /** Of the heaps that are computed so far. */
  lastRareHeap(): number {
    if (this.#splits.length === 0) return Infinity;
    return sparseSpaceOf(this.values(), this.#width, this.#splits).lastRareHeap;
  }
}
