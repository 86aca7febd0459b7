// A subtraction game's table under way: it makes room, plans, and extends itself by one slice at a time.

import { RunError } from "../../base/errors.js";
import { Cells, MOST_TALLIED, TABLE } from "../../engine/cells.js";
import { type KernelInstance, reserve, roundDown, roundUp } from "../../engine/instance.js";
import type { Job } from "../../engine/job.js";
import type { SliceScheduler } from "../../engine/scheduler.js";
import type { Layout } from "../../engine/slice.js";
import type { Table } from "../../engine/table.js";
import type { ValuesView } from "../../engine/values.js";
import type { SetShape } from "./kernels/kernel.js";
import {
  choosePlan,
  explainPlan,
  type KernelPlan,
  samePlan,
  shapeAt,
  usefulThreads,
  weighPlans,
} from "./planner.js";
import { RepeatWatch } from "./repeatWatch.js";
import { eachMove, type Subtraction } from "./rules.js";
import { ResidentWindow, SLACK_BYTES } from "./windows/resident.js";
import type { Window } from "./windows/window.js";

/** A plan is weighed again when the table has grown by a quarter, or after this many slices. */
const SLICES_ON_PLAN = 2;

export class SubtractionTable implements Table {
  readonly cells: Cells;
  done = 0;
  period = 0;
  readonly notes: string[] = [];

  readonly #job: Job<Subtraction>;
  readonly #window: Window;
  readonly #scheduler: SliceScheduler;
  readonly #watch: RepeatWatch | undefined;
  /** In misere play, the heaps below the least move cannot lose. */
  readonly #unlosable: number;
  #plan: KernelPlan | undefined;
  #prepared = false;
  /** Heap `done` has too great a value. Cells widen only once the heaps before it are handed on. */
  #needsRoom = false;
  #plannedAt = 0;
  #slicesOnPlan = 0;
  /** The kernel as it was last set up; none once anything that it rests on has changed. */
  #layout: (Layout & { threads: number }) | undefined;

  constructor(
    job: Job<Subtraction>,
    instance: KernelInstance,
    scheduler: SliceScheduler,
    open: (cells: Cells) => Window,
  ) {
    const { rules } = job;
    this.#job = job;
    this.#scheduler = scheduler;
    this.cells = new Cells(instance, job.reading === "values" ? 8 : 1);
    const window = open(this.cells);
    this.#window = window;
    this.done = window.first;
    this.#unlosable = rules.play === "misere" ? eachMove(rules).next().value : -Infinity;
    // A forced kernel is there to confirm a result, so it computes every heap.
    const mayRepeat = job.kernel === undefined && !job.unfilled;
    if (mayRepeat && window instanceof ResidentWindow && 2 * window.heaps < job.to)
      this.#watch = new RepeatWatch(this.cells, window.heaps);
  }

  /** Makes room for more heaps, and returns where it ends: at `done` if it must be asked again. */
  #makeRoom(): number {
    const { cells, done } = this;
    if (this.#needsRoom && cells.valueLimit === MOST_TALLIED)
      throw new RunError(
        `The value of heap ${done} is 2^21 or more, which is past the most for a set of moves.`,
      );
    if (this.#needsRoom) cells.raiseLimit(done);
    this.#needsRoom = false;
    if (done === this.#window.end) {
      this.#window.advance();
      this.#layout = undefined;
    }
    return this.#window.end;
  }

  #setUp(
    { kernel, variant }: KernelPlan,
    shape: SetShape,
    threads: number,
  ): Layout & { threads: number } {
    const { cells } = this;
    const moveCount = this.#window.moves.length;
    const setup = kernel.setup(shape, variant);
    const moves = roundUp(cells.end + (this.#watch?.bytes ?? 0), 128);
    const shared = roundUp(moves + 4 * moveCount + 64, 128);
    const scratch = roundUp(shared + setup.sharedBytes, 128);
    const scratchBytes = roundUp(setup.scratchBytes, 128);
    reserve(cells.instance, scratch + threads * scratchBytes);
    new Uint32Array(cells.instance.memory.buffer, moves, moveCount).set(this.#window.moves);
    this.#prepared = false;
    const { name, block } = kernel;
    const firstLosable = Math.min(Math.max(this.#unlosable - cells.origin, 0), cells.capacity);
    const { bits: cellBits, valueLimit } = cells;
    const common = { table: TABLE, cellBits, moves, moveCount, valueLimit, firstLosable };
    return {
      kernel: name,
      block,
      threads,
      setup: { shared, scratch, scratchBytes },
      settings: { struct: "SubtractionSetup", fields: Object.assign(common, setup.own) },
    };
  }

  /** Weighs the plans again once the shape may have changed, and sets up whatever has. */
  #replan(): Layout & { threads: number } {
    const { done } = this;
    // A search for a period has no end in sight, and is taken to need as much again.
    const heapsLeft = this.#job.unfilled ? done - this.#window.first : this.#job.to - done;
    const running = this.#plan;
    const layout = this.#layout;
    const isFresh =
      running && done < 1.25 * this.#plannedAt && ++this.#slicesOnPlan < SLICES_ON_PLAN;
    if (
      isFresh &&
      layout?.threads === this.#scheduler.threadsFor(usefulThreads(running), heapsLeft)
    )
      return layout;

    this.#plannedAt = done;
    this.#slicesOnPlan = 0;
    const shape = shapeAt(this.cells, done, this.#window.moves);
    const plans = weighPlans(this.#job, shape);
    const plan = choosePlan(plans, running);
    const threads = this.#scheduler.threadsFor(usefulThreads(plan), heapsLeft);
    if (plan.kernel !== running?.kernel)
      this.notes.push(explainPlan(this.#job, plan, plans, shape, done));
    this.#plan = plan;
    this.#layout =
      samePlan(plan, running) && layout?.threads === threads
        ? layout
        : this.#setUp(plan, shape, threads);
    return this.#layout;
  }

  #arriveAt(heap: number): void {
    if (this.period === 0 && heap < this.#job.to)
      this.period = this.#watch?.observe(this.done, heap) ?? 0;
    this.done = heap;
  }

  async extend(): Promise<void> {
    const { cells, done } = this;
    const room = this.#makeRoom();
    if (room === done) return;
    await this.#window.load?.();
    const layout = this.#replan();
    const { block, threads } = layout;
    // A new kernel, or one that stopped early, starts its block again.
    const from = roundDown(done - cells.origin, block);
    // A slice at most triples the table, so that the planner and the watch get early looks at it.
    const heaps = Math.max(
      Math.min(2 * (done - this.#window.first), (8 * SLACK_BYTES) / cells.bits),
      block * threads,
    );
    const to = Math.min(from + roundUp(heaps, block), room - cells.origin);
    // A spread that comes first would make V8 a new hidden class, in old memory, at every call.
    const slice = {
      from,
      to,
      prepare: !this.#prepared,
      milliseconds: this.#scheduler.sliceMs,
      ...layout,
    };
    const { reached, blocked } = await this.#scheduler.run(cells.instance, slice, threads);
    this.#prepared = true;
    if (blocked) {
      this.#layout = undefined;
      this.#needsRoom = cells.bits > 1;
    }
    if (reached + cells.origin > done) this.#arriveAt(reached + cells.origin);
  }

  adopt(values: ValuesView): void {
    const { cells, done } = this;
    const end = Math.min(this.#makeRoom(), done + values.length);
    if (end === done) return;
    let count = values.BYTES_PER_ELEMENT === 1 ? end - done : 0;
    while (done + count < end && values[count] < cells.valueLimit) count++;
    this.#layout = undefined;
    this.#needsRoom = done + count < end;
    if (count === 0) return;
    cells.values(done, done + count).set(values.subarray(0, count));
    this.#arriveAt(done + count);
  }
}
