// Compiles a rule, for one table, to a function that computes the next positions' values.

import { cellsOf, type Shape } from "../../../base/board.js";
import { unlessRefused } from "../../../base/errors.js";
import { type Cells, TABLE } from "../../../engine/cells.js";
import type { Arena } from "../../../engine/instance.js";
import { bounderOf, fallingPart, wholeClause } from "../analysis.js";
import type { Clause, Clauses } from "../clause.js";
import { type Interval, intervalOf, simplified } from "../shapes.js";
import { ClauseWriter } from "./clauses.js";
import type { Label, Local, Width } from "./emitter.js";
import { LoopWriter } from "./loops.js";
import { type IntervalLocals, type MexWriter, stampMex, WORD_VALUES, wordMex } from "./mex.js";
import { NO_GAP, type Ray, rayOf, withOneMove, writeGap } from "./rays.js";
import { TermWriter } from "./terms.js";
import { type Operand, Writer } from "./writer.js";

/** Why a call returned. From `tooMany` on, it is that plus the index of the clause with too many rows. */
export const STOP = { paused: 0, full: 1, unsound: 2, tooMany: 3 } as const;

/** A call ends after about so many rows, in a few milliseconds. */
const FUEL = 2 ** 20;
/** A narrower interval is quicker to go through than to keep a tree for. */
const LEAST_INTERVAL = 32;
/** Each takes one of the 16 names that a formula can be called back with. */
const MOST_RAYS = 7;

export interface CompileTarget {
  readonly cells: Cells;
  readonly arena: Arena;
  readonly shape: Shape;
  /** The value of a position with no move. */
  readonly endValue: number;
  /** Whether all values so far are below 64. */
  readonly fitsWord: boolean;
  /** Whether this is a board of outcomes, which has 1 for every winning position. */
  readonly isOfOutcomes: boolean;
}

export interface CompiledRule {
  /** Values are right while they are below this. */
  readonly limit: number;
  /** The index of the next position. Setting it drops any paused work on the last. */
  done: number;
  /** Computes towards index `end`, and returns a `STOP`. */
  run(end: number): number;
}

/** The widest clause that is an interval gets the tree, whatever the order of the clauses. */
function widestInterval(clauses: Clause[], terms: TermWriter, heap: string): [number, Interval?] {
  let widest: [number, Interval?] = [-1];
  let most = LEAST_INTERVAL;
  for (const [index, clause] of clauses.entries()) {
    const interval = intervalOf(clause, heap);
    if (!interval) continue;
    const [first, last] = clause.loops[0].terms.map((end) => terms.bounder.of(end));
    // The first end may be guarded, and so have wide bounds of its own.
    const width = last.high - Math.max(first.low, -last.high);
    if (width <= most) continue;
    widest = [index, interval];
    most = width;
  }
  return widest;
}

class ProgramWriter {
  readonly writer: Writer;
  readonly mex: MexWriter;
  /** Where `index`, `resumeAt` and then the other kept locals lie between calls, eight bytes each. */
  readonly state: number;
  /** Known once the code is written. */
  hasLongLoop = false;
  /** So is this: the most positions that one call may be asked for. Code that counts its fuel has no need of it. */
  mostInCall = Infinity;

  readonly #rule: Clauses;
  readonly #target: CompileTarget;
  readonly #index: Local;
  readonly #resumeAt: Local;
  readonly #stop: Local;
  readonly #heaps: Local[];
  readonly #rays: [Ray, gap: Local][] = [];
  #terms: TermWriter;
  readonly #clauses: Clause[];
  readonly #widest: [number, Interval?];
  readonly #interval: IntervalLocals | undefined;

  readonly #mayPause: boolean;

  constructor(rule: Clauses, target: CompileTarget, mayPause: boolean) {
    this.#mayPause = mayPause;
    const { names } = rule;
    const { cells, shape, endValue } = target;
    const writer = new Writer(target.arena);
    const heap = names.length === 1 ? names[0] : undefined;
    this.writer = writer;
    this.#rule = rule;
    this.#target = target;
    this.#index = writer.keptLocal("i32");
    this.#resumeAt = writer.keptLocal("i32");
    this.#stop = writer.local("i32");
    this.#heaps = heap ? [this.#index] : names.map(() => writer.local("i32"));
    const most = shape.map((side) => Math.max(side - 1, 1));
    const locals = new Map(names.map((name, axis) => [name, this.#heaps[axis]]));
    this.#terms = new TermWriter(writer, bounderOf(names, most, heap ? 1 : 0), locals);
    this.#clauses = rule.clauses
      .map((clause) => simplified(wholeClause(clause, names), heap))
      .map((clause) => (target.isOfOutcomes ? this.#usingRay(clause) : clause));
    this.#widest = heap ? widestInterval(this.#clauses, this.#terms, heap) : [-1];
    const [, interval] = this.#widest;
    this.#interval = interval && {
      from: writer.keptLocal("i32"),
      last: writer.keptLocal("i32"),
      holesEnd: writer.keptLocal("i32"),
      hasHoles: interval.holes !== undefined,
    };
    const setting = { writer, cells, index: this.#index, endValue };
    this.mex =
      target.fitsWord && !interval
        ? wordMex(setting)
        : stampMex(setting, cellsOf(shape), this.#interval);
    this.state = target.arena.floats(64 * 6 * 12).fill(0).byteOffset;
  }

  #usingRay(clause: Clause): Clause {
    const ray = rayOf(clause, this.#rule.names, this.#target.shape);
    if (!ray || this.#rays.length === MOST_RAYS) return clause;
    const gap = this.writer.keptLocal("i32");
    // No typed name can be this.
    const name = `#${this.#rays.push([ray, gap])}`;
    this.#terms = this.#terms.and(name, gap, { low: 1, high: NO_GAP });
    return withOneMove(clause, name);
  }

  #op(name: string, ...operands: Operand[]): () => void {
    return this.writer.op("i32", name, ...operands);
  }

  /** Writes code from which a branch to its label ends the call with this reason. */
  #stopping(stop: number, exit: Label, body: (label: Label) => void): void {
    const { writer } = this;
    writer.block((passed) => {
      writer.block((label) => {
        body(label);
        writer.branch(passed);
      });
      writer.assign(this.#stop, stop);
      writer.branch(exit);
    });
  }

  #writeInterval({ ends }: Interval, { from, last }: IntervalLocals): void {
    const { writer } = this;
    writer.withLocal("i64", this.#terms.value(ends[0], "i64"), (low) =>
      writer.withLocal("i64", this.#terms.value(ends[1], "i64"), (high) => {
        const isEmpty = writer.op("i64", "gt_s", low, high);
        writer.assign(from, writer.either("i32", isEmpty, 1, low));
        writer.assign(last, writer.either("i32", isEmpty, 0, high));
        const isTooHigh = writer.op("i64", "ge_s", high, this.#index);
        writer.leaveIf(writer.unsound, this.#op("gt_u", isTooHigh, isEmpty));
      }),
    );
  }

  #largest(): Operand {
    const { writer } = this;
    const greater = (a: Operand, b: Operand): Operand =>
      writer.either("i64", writer.op("i64", "gt_s", a, b), a, b);
    return (this.#heaps as Operand[]).reduce(greater);
  }

  /** Returns the fuel that a position takes outside the loops that count their own. */
  #writePosition(exit: Label): number {
    const { writer, mex } = this;
    const { names } = this.#rule;
    const { cells, shape, endValue } = this.#target;
    const frame = {
      writer,
      heap: names.length === 1 ? { name: names[0], local: this.#index } : undefined,
      largest: this.#largest(),
      largestBound: Math.max(...shape),
      resumeAt: this.#resumeAt,
      mayPause: this.#mayPause,
      paused: exit,
      tooMany: exit,
    };
    const loops = new LoopWriter(frame);
    const setting = { writer, cells, index: this.#index, endValue, names, shape, loops, mex };
    const clauses = new ClauseWriter(setting);
    const [widest, interval] = this.#widest;
    loops.unlessResuming(() => {
      for (const [ray, gap] of this.#rays) writeGap(setting, ray, this.#heaps, gap);
      mex.begin();
      if (!interval || !this.#interval) return;
      this.#writeInterval(interval, this.#interval);
      if (interval.holes) clauses.writeHoles(interval.holes, this.#terms, this.#interval.holesEnd);
    });
    for (const [place, clause] of this.#clauses.entries()) {
      if (place === widest) continue;
      const isOrdered = clause.loops.at(-1)?.source !== "divisors";
      const whole = wholeClause(this.#rule.clauses[place], names);
      const falling = isOrdered ? clause.parts[fallingPart(names, whole)] : undefined;
      const lastLoop = loops.written + clause.loops.length + (clause.spread?.loops.length ?? 0);
      loops.unlessResumingPast(lastLoop, () =>
        this.#stopping(STOP.tooMany + place, exit, (label) => {
          frame.tooMany = label;
          clauses.write(clause, this.#terms, falling);
        }),
      );
    }
    this.hasLongLoop = loops.hasLongLoop;
    return loops.unpausedRows;
  }

  #setHeaps(): void {
    const { shape } = this.#target;
    for (const [axis, heap] of shape.length > 1 ? this.#heaps.entries() : []) {
      const above = this.#op("div_u", this.#index, cellsOf(shape.slice(axis + 1)));
      this.writer.assign(heap, this.#op("rem_u", above, shape[axis]));
    }
  }

  #writeTable(exit: Label): void {
    const { writer, mex } = this;
    const width = (this.#target.cells.bits / 8) as Width;
    const value = writer.local("i32");
    writer.assign(writer.fuel, FUEL);
    mex.enter();
    this.#stopping(STOP.unsound, exit, (unsound) =>
      this.#stopping(STOP.full, exit, (full) =>
        writer.loop((start) => {
          writer.unsound = unsound;
          this.#setHeaps();
          const rows = Math.min(this.#writePosition(exit), FUEL);
          mex.finish(value);
          if (this.#target.isOfOutcomes) writer.assign(value, this.#op("ne", value, 0));
          // A mex is at most the number of options.
          if (this.hasLongLoop || this.#interval || rows + this.#clauses.length >= mex.limit)
            writer.leaveIf(full, this.#op("ge_u", value, mex.limit));
          writer.put(width, this.#op("mul", this.#index, width), TABLE, value);
          writer.increase(this.#index, 1);
          if (writer.spends) {
            writer.spend(rows);
            writer.leaveIf(exit, this.#op("lt_s", writer.fuel, 0));
          } else this.mostInCall = Math.floor(FUEL / rows);
          writer.leaveIf(start, this.#op("lt_u", this.#index, writer.parameter));
        }),
      ),
    );
  }

  /** The kept locals are known only once the table's code is written, so they are loaded by code after it. */
  write(): void {
    const { writer, state } = this;
    const widthOf = ({ type }: Local): Width => (type === "i64" ? 8 : 4);
    const isLoaded = writer.local("i32");
    writer.loop((again) => {
      writer.onlyIf(isLoaded, () => {
        writer.block((exit) => this.#writeTable(exit));
        for (const [slot, local] of writer.kept.entries())
          writer.put(widthOf(local), state, 8 * slot, local);
        writer.get(this.#stop);
        writer.plain("return");
      });
      for (const [slot, local] of writer.kept.entries())
        writer.assign(local, writer.loaded(widthOf(local), state, 8 * slot));
      writer.assign(isLoaded, 1);
      writer.branch(again);
    });
    writer.get(this.#stop);
  }
}

/** Only a first draft shows whether a loop is long. If none is and a heap is quick, a second does without the means to pause. */
function programOf(rule: Clauses, target: CompileTarget): ProgramWriter {
  const draft = new ProgramWriter(rule, target, true);
  draft.write();
  if (draft.hasLongLoop || draft.mex.limit > WORD_VALUES) return draft;
  const program = new ProgramWriter(rule, target, false);
  program.write();
  return program;
}

export function compileRule(rule: Clauses, target: CompileTarget): CompiledRule {
  const { memory, exports } = target.cells.instance;
  const program = programOf(rule, target);
  const { writer, mex } = program;
  const state = new Uint32Array(memory.buffer, program.state, 4);
  const names = new BigInt64Array(memory.buffer, writer.hostValues, 16);
  function host(id: number, count: number): number {
    const values = Array.from(names.subarray(0, count), Number);
    return unlessRefused(() => writer.hosted[id](values)) ?? 2 ** 53;
  }
  const module = new WebAssembly.Module(writer.module());
  const env = { ...(exports as unknown as WebAssembly.ModuleImports), memory, host };
  const run = new WebAssembly.Instance(module, { env }).exports.run as CompiledRule["run"];
  return {
    limit: mex.limit,
    get done(): number {
      return state[0];
    },
    set done(index: number) {
      state.set([index, 0, 0]);
    },
    run: (end) => run(Math.min(end, state[0] + program.mostInCall)),
  };
}
