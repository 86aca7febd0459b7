// Writes the code that gathers a position's options, and takes their mex.

import { type Cells, TABLE } from "../../../engine/cells.js";
import { RULE_DIVISORS_BYTES, STRUCTS } from "../../../generated/layout.js";
import type { Local, Width } from "./emitter.js";
import type { Operand, Writer } from "./writer.js";

export const WORD_VALUES = 64;

export interface MexWriter {
  /** The mex is right while it is below this. */
  readonly limit: number;
  /** Before the first position of a call. */
  enter(): void;
  /** Before each position. */
  begin(): void;
  add(value: Operand): void;
  /** Adds the value of the position just before. */
  addPrevious(): void;
  /** Sets the local to the mex, or to the end value if there was no option. */
  finish(result: Local): void;
}

export interface MexSetting {
  readonly writer: Writer;
  readonly cells: Cells;
  /** The index of the current position. */
  readonly index: Local;
  readonly endValue: number;
}

/** The value of the position `back` before that index. */
export function cellAt({ writer, cells }: MexSetting, index: Operand, back = 0): Operand {
  const width = (cells.bits / 8) as Width;
  return writer.loaded(width, writer.op("i32", "mul", index, width), TABLE - back * width);
}

/** While all values are below 64, those seen are the bits of a word, and the last stays in a register. */
export function wordMex(setting: MexSetting): MexWriter {
  const { writer, index, endValue } = setting;
  const seen = writer.keptLocal("i64");
  const previous = writer.local("i64");
  const op = (name: string, ...operands: Operand[]) => writer.op("i64", name, ...operands);
  const bitOf = (value: Operand): Operand =>
    op("shl", 1, () => {
      writer.push("i32", value);
      writer.plain("i64.extend");
    });
  return {
    limit: WORD_VALUES,
    enter: () => writer.assign(previous, bitOf(cellAt(setting, index, 1))),
    begin: () => writer.assign(seen, 0),
    add: (value) => writer.assign(seen, op("or", seen, bitOf(value))),
    addPrevious: () => writer.assign(seen, op("or", seen, previous)),
    finish(result) {
      if (endValue > 0) writer.assign(seen, writer.either("i64", op("eqz", seen), 1, seen));
      writer.assign(previous, op("and", op("add", seen, 1), op("xor", seen, -1)));
      op("ctz", previous)();
      writer.plain("i32.wrap");
      writer.set(result);
    },
  };
}

/** The first and last heap of an interval of options, and the end of the list of its holes. */
export interface IntervalLocals {
  readonly from: Local;
  readonly last: Local;
  readonly holesEnd: Local;
  readonly hasHoles: boolean;
}

/** Each value seen is stamped with the position, as assembly/rule/interval.ts reads it. */
export function stampMex(setting: MexSetting, count: number, interval?: IntervalLocals): MexWriter {
  const { writer, cells, index, endValue } = setting;
  const { arena } = writer;
  const { valueLimit } = cells;
  const stamps = arena.words(valueLimit + 4).fill(0).byteOffset;
  const canMove = writer.keptLocal("i32");
  const op = (name: string, ...operands: Operand[]) => writer.op("i32", name, ...operands);
  const stamp = op("add", index, 1);
  const holes = arena.take(2 * RULE_DIVISORS_BYTES);
  const state =
    interval &&
    arena.struct("Interval", {
      cells: TABLE,
      cellBits: cells.bits,
      valueLimit,
      stamps,
      tree: arena.take(4.3 * valueLimit + 256),
      entered: 0,
      earlier: interval.hasHoles ? arena.take(4 * count) : 0,
      holes,
      canMove: 0,
      work: 0,
    }).address;
  if (state) cells.instance.exports.prepareInterval(state);
  const { fields } = STRUCTS.Interval;
  function add(value: Operand): void {
    writer.put(4, op("shl", value, 2), stamps, stamp);
    if (endValue > 0) writer.assign(canMove, 1);
  }
  function finishWithInterval(result: Local, address: number, locals: IntervalLocals): void {
    const { from, last, holesEnd } = locals;
    writer.assign(
      result,
      writer.called("mexWithInterval", [address, stamp, from, last, holesEnd], "i32"),
    );
    writer.spend(op("add", writer.loaded(4, address, fields.work[0]), 16));
    writer.put(4, address, fields.work[0], 0);
    writer.assign(canMove, op("or", canMove, writer.loaded(4, address, fields.canMove[0])));
  }
  return {
    limit: valueLimit,
    enter() {},
    begin() {
      writer.assign(canMove, 0);
      if (interval) writer.assign(interval.holesEnd, holes);
    },
    add,
    addPrevious: () => add(cellAt(setting, index, 1)),
    finish(result) {
      if (interval && state) finishWithInterval(result, state, interval);
      else writer.assign(result, writer.called("leastUnstamped", [stamps, stamp], "i32"));
      if (endValue > 0) writer.assign(result, writer.either("i32", canMove, result, endValue));
    },
  };
}
