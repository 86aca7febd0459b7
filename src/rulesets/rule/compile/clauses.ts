// Writes the code of one clause: its loops, its test, and the option that each row makes.

import type { Shape } from "../../../base/board.js";
import type { Loops } from "../../../formula/loops.js";
import { conjuncts, isSameTerm, type Term } from "../../../formula/term.js";
import type { Clause } from "../clause.js";
import type { Label, Local } from "./emitter.js";
import type { LoopWriter } from "./loops.js";
import { cellAt, type MexSetting, type MexWriter } from "./mex.js";
import type { TermWriter } from "./terms.js";
import type { Operand, Writer } from "./writer.js";

export interface ClauseSetting extends MexSetting {
  readonly names: readonly string[];
  readonly shape: Shape;
  readonly loops: LoopWriter;
  readonly mex: MexWriter;
}

export class ClauseWriter {
  readonly #setting: ClauseSetting;
  readonly #writer: Writer;
  /** The heaps or entries of the current row, and the rows that the current clause has made. */
  readonly #parts = new Map<string, Local>();
  readonly #rows: Local;

  constructor(setting: ClauseSetting) {
    this.#setting = setting;
    this.#writer = setting.writer;
    this.#rows = this.#writer.keptLocal("i64");
  }

  /** Computes every part, since any may have no value. Leaves for `skip` if one is below 0. */
  #evaluate(parts: readonly Term[], terms: TermWriter, skip: Label): Local[] {
    const writer = this.#writer;
    const locals = parts.map((part, place) => {
      const type = terms.typeOf(part);
      const local = this.#parts.get(type + place) ?? writer.local(type);
      this.#parts.set(type + place, local);
      writer.assign(local, terms.value(part, type));
      return local;
    });
    for (const [place, local] of locals.entries())
      if (terms.bounder.of(parts[place]).low < 0)
        writer.leaveIf(skip, writer.op(local.type, "lt_s", local, 0));
    return locals;
  }

  /** Only an earlier position is in the table. */
  #earlier(index: Local): Operand {
    const writer = this.#writer;
    writer.leaveIf(writer.unsound, writer.op(index.type, "ge_s", index, this.#setting.index));
    return cellAt(this.#setting, index);
  }

  /** Whether a clause's form shows that its one part is less than the heap, which is 1 or more. */
  #isSmaller({ parts: [part], test }: Clause, { bounder }: TermWriter): boolean {
    if (typeof part !== "object" || part[1] !== this.#setting.names[0]) return false;
    const [operator, , by] = part;
    if (operator === "//") return bounder.of(by).low >= 2;
    if (operator !== "-") return false;
    const isTested = conjuncts(test).some((each) => isSameTerm(each, [">", by, 0]));
    return isTested || bounder.of(by).low >= 1;
  }

  #addHeap(clause: Clause, terms: TermWriter, skip: Label): void {
    const [heap] = this.#evaluate(clause.parts, terms, skip);
    const isSmaller = this.#isSmaller(clause, terms);
    this.#setting.mex.add(isSmaller ? cellAt(this.#setting, heap) : this.#earlier(heap));
  }

  #addTuple(entries: Local[]): void {
    const writer = this.#writer;
    const { shape, mex } = this.#setting;
    let index: Operand = 0;
    for (const [axis, entry] of entries.entries()) {
      writer.leaveIf(writer.unsound, writer.op(entry.type, "ge_s", entry, shape[axis]));
      index = writer.op("i32", "add", writer.op("i32", "mul", index, shape[axis]), entry);
    }
    writer.withLocal("i32", index, (local) => mex.add(this.#earlier(local)));
  }

  /** Writes loops and their test round `body`, which may leave for the next row. */
  #eachRow(
    { loops, test }: Loops,
    outer: TermWriter,
    nest: { falling?: Term; isCounted?: boolean; outerRows: number },
    body: (terms: TermWriter, skip: Label, rows: number) => void,
  ): void {
    const writer = this.#writer;
    this.#setting.loops.write(loops, outer, { ...nest, rows: this.#rows }, (terms, rows) =>
      writer.block((skip) => {
        if (test !== undefined) writer.leaveIf(skip, writer.op("i32", "eqz", terms.truth(test)));
        body(terms, skip, rows);
      }),
    );
  }

  /** Every heap of `heaps(...)` is looked at before one below 0 rules the move out. */
  #addSpread(part: Term, spread: Loops, outer: TermWriter, outerRows: number): void {
    const writer = this.#writer;
    const sum = writer.keptLocal("i32");
    const isIllegal = writer.keptLocal("i32");
    this.#setting.loops.unlessResuming(() => {
      writer.assign(sum, 0);
      writer.assign(isIllegal, 0);
    });
    this.#eachRow(spread, outer, { isCounted: true, outerRows }, (terms, next) => {
      writer.block((negative) => {
        const [heap] = this.#evaluate([part], terms, negative);
        writer.assign(sum, writer.op("i32", "xor", sum, this.#earlier(heap)));
        writer.branch(next);
      });
      writer.assign(isIllegal, 1);
    });
    writer.onlyIf(writer.op("i32", "eqz", isIllegal), () => this.#setting.mex.add(sum));
  }

  #addOption(clause: Clause, terms: TermWriter, skip: Label, rows: number): void {
    const { parts, spread } = clause;
    const writer = this.#writer;
    const { names, mex } = this.#setting;
    if (spread) this.#addSpread(parts[0], spread, terms, rows);
    else if (names.length > 1) this.#addTuple(this.#evaluate(parts, terms, skip));
    else if (parts.length === 1 && isSameTerm(parts[0], ["-", names[0], 1])) mex.addPrevious();
    else if (parts.length === 1) this.#addHeap(clause, terms, skip);
    else {
      const values = this.#evaluate(parts, terms, skip).map((heap) => this.#earlier(heap));
      mex.add(values.reduce((sum, value) => writer.op("i32", "xor", sum, value)));
    }
  }

  write(clause: Clause, terms: TermWriter, falling: Term | undefined): void {
    this.#setting.loops.unlessResuming(() => this.#writer.assign(this.#rows, 0));
    this.#eachRow(clause, terms, { falling, outerRows: 1 }, (inner, skip, rows) =>
      this.#addOption(clause, inner, skip, rows),
    );
  }

  /** Lists the heaps that a clause would leave, from the address in `end` on. */
  writeHoles(clause: Clause, terms: TermWriter, end: Local): void {
    const writer = this.#writer;
    this.#eachRow(clause, terms, { outerRows: 1 }, (inner, skip) => {
      const [heap] = this.#evaluate(clause.parts, inner, skip);
      writer.put(4, end, 0, heap);
      writer.increase(end, 4);
    });
  }
}
