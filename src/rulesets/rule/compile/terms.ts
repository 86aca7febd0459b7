// Writes the code of a whole term. Its bounds say whether 32 bits do, and which checks it needs.

import { FACTORIALS, FIBONACCI, primesTo } from "../../../base/arithmetic.js";
import type { Bounder } from "../../../formula/bounds.js";
import { formulaOf } from "../../../formula/formula.js";
import { type Bounds, sizeOf } from "../../../formula/intervals.js";
import { recordOf } from "../../../formula/operators.js";
import { isComparison, operandsOf, operatorOf, type Term } from "../../../formula/term.js";
import type { Local, Type } from "./emitter.js";
import { CALL_FUEL, type Operand, type Writer } from "./writer.js";

const TOO_GREAT = 2 ** 53;
const PRIMES_IN_TABLE = 2 ** 16;

/** With room to add 1, as a loop does. */
export const typeFor = (bounds: Bounds): Type => (sizeOf(bounds) < 2 ** 31 - 1 ? "i32" : "i64");

/** Writes terms, given the locals and bounds of their names. */
export class TermWriter {
  readonly bounder: Bounder;

  readonly #writer: Writer;
  readonly #locals: ReadonlyMap<string, Local>;

  constructor(writer: Writer, bounder: Bounder, locals: ReadonlyMap<string, Local>) {
    this.#writer = writer;
    this.bounder = bounder;
    this.#locals = locals;
  }

  /** With one more name. */
  and(name: string, local: Local, bounds: Bounds): TermWriter {
    const locals = new Map([...this.#locals, [name, local]]);
    return new TermWriter(this.#writer, this.bounder.and(name, bounds), locals);
  }

  /** The type that holds each of these. */
  typeOf(...terms: Term[]): Type {
    return terms.some((term) => typeFor(this.bounder.of(term)) === "i64") ? "i64" : "i32";
  }

  /** The term's value, which must fit the type. */
  value(term: Term, type: Type): Operand {
    if (typeof term === "number") return term;
    if (typeof term === "string") return this.#locals.get(term) as Local;
    return () => this.#writer.convert(this.#operation(term[0], term), type);
  }

  /** An i32 that is 0 exactly if the term is. */
  truth(term: Term): Operand {
    const type = this.typeOf(term);
    return type === "i32"
      ? this.value(term, type)
      : this.#writer.op(type, "ne", this.value(term, type), 0);
  }

  /** Returns the type of what it pushed. */
  #operation(operator: string, term: Term): Type {
    const writer = this.#writer;
    const operands = operandsOf(term);
    const [a, b = 0, c] = operands;
    if (operator === "&&") return this.#choice(a, ["!=", b, 0], 0);
    if (operator === "||") return this.#choice(a, 1, ["!=", b, 0]);
    if (operator === "?") return this.#choice(a, b, c);
    if (operator === "^" && b === 2 && operatorOf(a) === "")
      return this.#operation("*", ["*", a, a]);
    if (operator === "<<") return this.#operation("*", ["*", a, ["^", 2, b]]);
    const { helper, instruction } = recordOf(operator);
    if (helper) return this.#helped(helper, a, b);
    if (["fib", "fact", "prime"].includes(operator)) return this.#lookedUp(operator, a);
    const type = this.typeOf(term, ...operands);
    const mayOverflow = sizeOf(this.bounder.of(term)) >= TOO_GREAT;
    if (instruction && !(operator === "*" && mayOverflow)) {
      const result = writer.op(type, instruction, this.value(a, type), this.value(b, type));
      if (mayOverflow) this.#checked(result);
      else result();
      return isComparison(operator) ? "i32" : type;
    }
    if (!["*", "//", "%", ">>", "min", "max", "abs", "ilog2", "popcount"].includes(operator))
      return this.#hosted(term);
    writer.withLocal(type, this.value(a, type), (first) =>
      writer.withLocal(type, this.value(b, type), (second) =>
        this.#onLocals(operator, first, second, this.bounder.of(a), this.bounder.of(b)),
      ),
    );
    return type;
  }

  #choice(test: Term, ifTrue: Term, otherwise: Term): Type {
    const writer = this.#writer;
    const type = this.typeOf(ifTrue, otherwise);
    writer.push("i32", this.truth(test));
    writer.choose(
      type,
      () => writer.push(type, this.value(ifTrue, type)),
      () => writer.push(type, this.value(otherwise, type)),
    );
    return type;
  }

  /** Pushes an i64, unless it has reached 2^53. */
  #checked(operand: Operand): void {
    const writer = this.#writer;
    writer.withLocal("i64", operand, (result) => {
      writer.leaveIf(writer.unsound, writer.op("i64", "ge_s", result, TOO_GREAT));
      writer.leaveIf(writer.unsound, writer.op("i64", "le_s", result, -TOO_GREAT));
      writer.get(result);
    });
  }

  #helped(name: string, a: Term, b: Term): Type {
    const writer = this.#writer;
    writer.spend(name === recordOf("isprime").helper ? CALL_FUEL : 16);
    this.#checked(() => {
      writer.push("i64", this.value(a, "i64"));
      writer.push("i64", this.value(b, "i64"));
      writer.call({ name, params: ["i64", "i64"], result: "i64" });
    });
    return "i64";
  }

  #lookedUp(name: string, index: Term): Type {
    const writer = this.#writer;
    const most = Math.max(Math.min(this.bounder.of(index).high, PRIMES_IN_TABLE), 1);
    const numbers = { fib: FIBONACCI, fact: FACTORIALS }[name] ?? primesTo(most).slice(0, most + 1);
    const table = writer.table(`${name} ${numbers.length}`, numbers);
    writer.withLocal("i64", this.value(index, "i64"), (at) => {
      writer.leaveIf(writer.unsound, writer.op("i64", "ge_u", at, numbers.length));
      if (name === "prime") writer.leaveIf(writer.unsound, writer.op("i64", "eqz", at));
      writer.loaded(8, writer.op("i32", "shl", at, 3), table)();
    });
    return "i64";
  }

  /** The rarer functions, and what only exact arithmetic can do, are left to the formula itself. */
  #hosted(term: Term): Type {
    const writer = this.#writer;
    const names = [...this.#locals.keys()];
    for (const [index, local] of [...this.#locals.values()].entries())
      writer.put(8, writer.hostValues, 8 * index, local);
    writer.spend(CALL_FUEL);
    const id = writer.hosted.push(formulaOf(term, { names })) - 1;
    this.#checked(() => {
      writer.called("host", [id, names.length], "f64")();
      writer.plain("i64.trunc");
    });
    return "i64";
  }

  #onLocals(operator: string, a: Local, b: Local, ofA: Bounds, ofB: Bounds): void {
    const writer = this.#writer;
    const { type } = a;
    const op = (name: string, ...operands: Operand[]) => writer.op(type, name, ...operands);
    const require = (local: Local, least: number, { low }: Bounds): void => {
      if (low < least) writer.leaveIf(writer.unsound, op("lt_s", local, least));
    };
    const lastBit = type === "i32" ? 31 : 63;
    if (operator === "//" || operator === "%") this.#divide(operator, a, b, ofA, ofB);
    else if (operator === "*") this.#multiply(a, b);
    else if (operator === "min") writer.either(type, op("lt_s", a, b), a, b)();
    else if (operator === "max") writer.either(type, op("lt_s", a, b), b, a)();
    else if (operator === "abs") writer.either(type, op("lt_s", a, 0), op("sub", 0, a), a)();
    else if (operator === ">>") {
      require(b, 0, ofB);
      op("shr_s", a, writer.either(type, op("lt_s", b, lastBit), b, lastBit))();
    } else {
      require(a, operator === "ilog2" ? 1 : 0, ofA);
      (operator === "ilog2" ? op("sub", lastBit, op("clz", a)) : op("popcnt", a))();
    }
  }

  /** The product might pass 64 bits, so it is first found roughly. */
  #multiply(a: Local, b: Local): void {
    const writer = this.#writer;
    for (const local of [a, b]) {
      writer.get(local);
      writer.plain("f64.convert");
    }
    writer.plain("f64.mul");
    writer.plain("f64.abs");
    writer.constant("f64", TOO_GREAT);
    writer.plain("f64.ge");
    writer.branchIf(writer.unsound);
    writer.op("i64", "mul", a, b)();
  }

  /** WebAssembly rounds towards 0, and a formula rounds down. */
  #divide(operator: string, a: Local, b: Local, ofA: Bounds, ofB: Bounds): void {
    const writer = this.#writer;
    const { type } = a;
    const op = (name: string, ...operands: Operand[]) => writer.op(type, name, ...operands);
    if (ofB.low <= 0 && ofB.high >= 0) writer.leaveIf(writer.unsound, op("eqz", b));
    const isQuotient = operator === "//";
    if (ofA.low >= 0 && ofB.low >= 0) {
      op(isQuotient ? "div_u" : "rem_u", a, b)();
      return;
    }
    writer.withLocal(type, op("rem_s", a, b), (rest) => {
      const isTooHigh = writer.op("i32", "and", op("ne", rest, 0), op("lt_s", op("xor", a, b), 0));
      if (isQuotient) op("sub", op("div_s", a, b), writer.either(type, isTooHigh, 1, 0))();
      else op("add", rest, writer.either(type, isTooHigh, b, 0))();
    });
  }
}
