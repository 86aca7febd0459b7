// Writes the code of a clause's loops.
//
// A long loop can pause: it puts its number in `resumeAt`, and the function stores its locals and
// returns. On the way back in, each loop skips its set-up until the one with that number is reached.

import type { Bounds } from "../../../formula/intervals.js";
import type { Loop } from "../../../formula/loops.js";
import { MOST_ROWS } from "../../../formula/rows.js";
import { sequence } from "../../../formula/sequences.js";
import { boundsOfSource } from "../../../formula/sources.js";
import type { Term } from "../../../formula/term.js";
import { RULE_DIVISORS_BYTES, RULE_SEGMENT, RULE_SIEVE_BYTES } from "../../../generated/layout.js";
import { isHeap } from "../shapes.js";
import type { Label, Local } from "./emitter.js";
import { type TermWriter, typeFor } from "./terms.js";
import { CALL_FUEL, type Operand, type Writer } from "./writer.js";

/** How one source is gone through. */
interface Cursor {
  begin(): void;
  /** Leaves the loop if it is over, and else sets the name. */
  take(end: Label): void;
  advance(): void;
  /** An i64: how many values a range has, once it has begun. */
  readonly length?: Operand;
}

export interface LoopScope {
  readonly writer: Writer;
  /** The name and local of a lone heap. */
  readonly heap?: { readonly name: string; readonly local: Local };
  /** The greatest heap of the position, past which a named set ends. */
  readonly largest: Operand;
  readonly largestBound: number;
  readonly resumeAt: Local;
  /** If not, no loop is long, and the code need not ask whether it is resuming. */
  readonly mayPause: boolean;
  readonly paused: Label;
  /** A branch here reports that the clause has too many rows. */
  readonly tooMany: Label;
}

export interface NestOptions {
  /** Whether each value must come just once. */
  readonly isCounted?: boolean;
  /** A part that ends the last loop once it is below 0. */
  readonly falling?: Term;
}

const MOST_MEMBERS = 2 ** 16;
/** Loops that make fewer rows in all need not pause. */
const MOST_UNPAUSED = 2 ** 12;

/** At most so many values. */
export function lengthOf({ source, terms }: Loop, { low, high }: Bounds): number {
  if (source === "list") return terms.length;
  if (source === "digits") return 16;
  return source === "divisors" ? Math.min(high, RULE_DIVISORS_BYTES / 4) : high - low + 1;
}

export class LoopWriter {
  /** The number of the last loop that has been written. */
  written = 0;
  /** The most rows that the loops which never pause make at one position. */
  unpausedRows = 1;
  hasLongLoop = false;

  readonly #frame: LoopScope;
  readonly #writer: Writer;
  #sieve: { readonly address: number; readonly first: Local } | undefined;

  constructor(frame: LoopScope) {
    this.#frame = frame;
    this.#writer = frame.writer;
  }

  #range(value: Local, [first, last]: readonly Term[], terms: TermWriter): Cursor {
    const writer = this.#writer;
    const { type } = value;
    const end = writer.keptLocal(type);
    return {
      begin() {
        writer.assign(value, terms.value(first, type));
        writer.assign(end, terms.value(last, type));
      },
      take: (label) => writer.leaveIf(label, writer.op(type, "gt_s", value, end)),
      advance: () => writer.increase(value, 1),
      length: writer.op("i64", "add", writer.op("i64", "sub", end, value), 1),
    };
  }

  #steps(value: Local, [first, last, by]: readonly Term[], terms: TermWriter): Cursor {
    const writer = this.#writer;
    const [next, end, step] = [first, last, by].map(() => writer.keptLocal("i64"));
    const op = (name: string, ...operands: Operand[]) => writer.op("i64", name, ...operands);
    const isOver = writer.either(
      "i32",
      op("gt_s", step, 0),
      op("ge_s", next, end),
      op("le_s", next, end),
    );
    return {
      begin() {
        writer.assign(next, terms.value(first, "i64"));
        writer.assign(end, terms.value(last, "i64"));
        writer.assign(step, terms.value(by, "i64"));
        writer.leaveIf(writer.unsound, op("eqz", step));
      },
      take(label) {
        writer.leaveIf(label, isOver);
        writer.assign(value, next);
      },
      advance: () => writer.increase(next, step),
      length: op("div_s", op("sub", end, next), step),
    };
  }

  /** 0 has one digit. So where the number may be 0, whether the last has been taken is kept beside the rest. */
  #digits(value: Local, number: Term, terms: TermWriter): Cursor {
    const writer = this.#writer;
    const type = terms.typeOf(number);
    const rest = writer.keptLocal(type);
    const op = (name: string, ...operands: Operand[]) => writer.op(type, name, ...operands);
    // An engine divides by a multiplication that ties up two registers, and this one ties up none.
    function tenth(): void {
      if (type === "i64") {
        op("div_u", rest, 10)();
        return;
      }
      writer.op("i64", "shr_u", writer.op("i64", "mul", rest, 0xcccccccd), 35)();
      writer.convert("i64", "i32");
    }
    const last = terms.bounder.of(number).low > 0 ? undefined : writer.keptLocal("i32");
    return {
      begin() {
        writer.assign(rest, terms.value(number, type));
        if (!last) return;
        writer.leaveIf(writer.unsound, op("lt_s", rest, 0));
        writer.assign(last, 0);
      },
      take(label) {
        writer.leaveIf(label, last ?? op("eqz", rest));
        op("sub", rest, op("mul", tenth, 10))();
        writer.convert(type, value.type);
        writer.set(value);
      },
      advance() {
        writer.assign(rest, tenth);
        if (last) writer.assign(last, op("eqz", rest));
      },
    };
  }

  /** `fill` sets the addresses of the first entry, and of the end. */
  #listed(value: Local, width: 4 | 8, fill: (at: Local, end: Local) => void): Cursor {
    const writer = this.#writer;
    const at = writer.keptLocal("i32");
    const end = writer.keptLocal("i32");
    return {
      begin: () => fill(at, end),
      take(label) {
        writer.leaveIf(label, writer.op("i32", "ge_u", at, end));
        writer.loaded(width, at)();
        writer.convert(width === 8 ? "i64" : "i32", value.type);
        writer.set(value);
      },
      advance: () => writer.increase(at, width),
    };
  }

  #list(value: Local, items: readonly Term[], terms: TermWriter): Cursor {
    const writer = this.#writer;
    const list = writer.arena.take(8 * items.length);
    return this.#listed(value, 8, (at, end) => {
      for (const [index, item] of items.entries())
        writer.put(8, list, 8 * index, terms.value(item, "i64"));
      writer.assign(at, list);
      writer.assign(end, list + 8 * items.length);
    });
  }

  #heapDivisors(value: Local, number: Term, terms: TermWriter): Cursor {
    const writer = this.#writer;
    // `first` is the sieved segment's first heap plus 1, and 0 before there is one.
    this.#sieve ??= {
      address: writer.arena.take(RULE_SIEVE_BYTES),
      first: writer.keptLocal("i32"),
    };
    const { address, first } = this.#sieve;
    const op = (name: string, ...operands: Operand[]) => writer.op("i32", name, ...operands);
    return this.#listed(value, 4, (at, end) =>
      writer.withLocal("i32", terms.value(number, "i32"), (heap) => {
        const segment = op("and", heap, -RULE_SEGMENT);
        writer.onlyIf(op("ne", op("add", segment, 1), first), () => {
          writer.called("sieveDivisors", [address, segment])();
          writer.assign(first, op("add", segment, 1));
        });
        const entry = op("shl", op("and", heap, RULE_SEGMENT - 1), 2);
        writer.assign(at, writer.loaded(4, entry, address));
        writer.assign(end, writer.loaded(4, entry, address + 4));
      }),
    );
  }

  #divisors(value: Local, number: Term, terms: TermWriter): Cursor {
    const writer = this.#writer;
    const list = writer.arena.take(RULE_DIVISORS_BYTES);
    return this.#listed(value, 4, (at, end) =>
      writer.withLocal("i64", terms.value(number, "i64"), (whole) => {
        writer.leaveIf(writer.unsound, writer.op("i64", "ge_u", whole, 2 ** 31));
        writer.assign(at, list);
        writer.assign(end, writer.called("listDivisors", [whole, list], "i32"));
        writer.spend(CALL_FUEL);
      }),
    );
  }

  /** The first members are listed. A heap that needs more is left to the plain walk. */
  #members(value: Local, set: string, endsAtLargest: boolean): Cursor {
    const writer = this.#writer;
    const { largest, largestBound } = this.#frame;
    const members: number[] = [];
    for (const member of sequence(set)) {
      if (member >= 2 ** 53 || members.push(member) === MOST_MEMBERS) break;
      if (member > 16 * largestBound + 1024) break;
    }
    const list = writer.table(set, members);
    const cursor = this.#listed(value, 8, (at, end) => {
      writer.assign(at, list);
      writer.assign(end, list + 8 * members.length);
    });
    return {
      ...cursor,
      take(label) {
        cursor.take(writer.unsound);
        if (endsAtLargest) writer.leaveIf(label, writer.op("i64", "gt_s", value, largest));
      },
    };
  }

  #cursorOf(loop: Loop, value: Local, terms: TermWriter, nest: NestOptions): Cursor {
    const { source, set } = loop;
    const [number] = loop.terms;
    const { heap } = this.#frame;
    if (set !== undefined) return this.#members(value, set, nest.falling === undefined);
    if (source === "range") return this.#range(value, loop.terms, terms);
    if (source === "steps") return this.#steps(value, loop.terms, terms);
    if (source === "list") return this.#list(value, loop.terms, terms);
    if (source === "digits") return this.#digits(value, number, terms);
    const isSieved = heap && isHeap(number, heap.name) && !nest.isCounted;
    return isSieved
      ? this.#heapDivisors(value, number, terms)
      : this.#divisors(value, number, terms);
  }

  #pauseIfDue(id: number): void {
    const writer = this.#writer;

    const { resumeAt, paused } = this.#frame;
    writer.spend(1);
    writer.onlyIf(writer.op("i32", "lt_s", writer.fuel, 0), () => {
      writer.assign(resumeAt, id);
      writer.branch(paused);
    });
  }

  /** Runs code only on the way forward, and not on the way back to a paused loop. */
  unlessResuming(body: () => void): void {
    this.unlessResumingPast(0, body);
  }

  /** Runs code unless it is on the way back to a loop with a greater number. */
  unlessResumingPast(id: number, body: () => void): void {
    const { resumeAt, mayPause } = this.#frame;
    if (mayPause) this.#writer.onlyIf(this.#writer.op("i32", "le_u", resumeAt, id), body);
    else body();
  }

  /** `outerRows` bounds how often the loops are begun at one position. */
  write(
    loops: readonly Loop[],
    outer: TermWriter,
    nest: NestOptions & { readonly outerRows: number; readonly rows: Local },
    body: (terms: TermWriter, rows: number) => void,
  ): void {
    const [loop, ...inner] = loops;
    if (!loop) {
      body(outer, nest.outerRows);
      return;
    }
    const writer = this.#writer;
    const { resumeAt, tooMany } = this.#frame;
    const id = ++this.written;
    const bounds = boundsOfSource(loop, [...loop.terms], outer.bounder);
    const isRange = loop.source === "range";
    const value = writer.keptLocal(isRange ? outer.typeOf(...loop.terms) : typeFor(bounds));
    const terms = outer.and(loop.name, value, bounds);
    const falling = inner.length === 0 ? nest.falling : undefined;
    const cursor = this.#cursorOf(loop, value, outer, { ...nest, falling });
    const outerRows = nest.outerRows * Math.max(lengthOf(loop, bounds), 1);
    const isLong = outerRows > MOST_UNPAUSED;
    this.unlessResuming(() => {
      cursor.begin();
      const { length } = cursor;
      if (outerRows <= MOST_ROWS || !length) return;
      writer.increase(
        nest.rows,
        writer.either("i64", writer.op("i64", "gt_s", length, 0), length, 0),
      );
      writer.leaveIf(tooMany, writer.op("i64", "gt_s", nest.rows, MOST_ROWS));
    });
    if (isLong) this.hasLongLoop = true;
    else this.unpausedRows += outerRows;
    if (isLong)
      writer.onlyIf(writer.op("i32", "eq", resumeAt, id), () => writer.assign(resumeAt, 0));
    writer.block((end) =>
      writer.loop((start) => {
        if (isLong) this.#pauseIfDue(id);
        cursor.take(end);
        if (falling !== undefined) {
          const type = terms.typeOf(falling);
          const isBelow = writer.op(type, "lt_s", terms.value(falling, type), 0);
          writer.leaveIf(
            end,
            writer.op("i32", "and", isBelow, writer.op(value.type, "gt_s", value, 0)),
          );
        }
        this.write(inner, terms, { ...nest, outerRows }, body);
        cursor.advance();
        writer.branch(start);
      }),
    );
  }
}
