// What every part of the compiler writes with: the emitter, the job's memory, and short ways to say common things.

import type { Arena } from "../../../engine/instance.js";
import type { Formula } from "../../../formula/formula.js";
import { Emitter, type Label, type Local, type Type } from "./emitter.js";

/** A local, a constant, or code that pushes a value. */
export type Operand = Local | number | (() => void);

/** What a call that divides by trial, or goes back to a formula, counts for. */
export const CALL_FUEL = 2 ** 10;

export class Writer extends Emitter {
  readonly arena: Arena;
  /** A branch here leaves the current position to the plain walk. */
  unsound: Label = {};
  /** The formulas that the function calls back to, and where it stores their names' values as i64s. */
  readonly hosted: Formula[] = [];
  readonly hostValues: number;
  /** Counts down the work of a call, in rows. The call ends soon after it is below 0. */
  readonly fuel = this.local("i32");
  /** Whether any code so far spends it. */
  spends = false;
  /** The locals that last while the function is paused. */
  readonly kept: Local[] = [];

  readonly #spare: Local[] = [];
  readonly #tables = new Map<string, number>();

  constructor(arena: Arena) {
    super();
    this.arena = arena;
    this.hostValues = arena.take(8 * 16);
  }

  keptLocal(type: Type): Local {
    const local = this.local(type);
    this.kept.push(local);
    return local;
  }

  push(type: Type, operand: Operand): void {
    if (typeof operand === "number") this.constant(type, operand);
    else if (typeof operand === "function") operand();
    else {
      this.get(operand);
      this.convert(operand.type, type);
    }
  }

  convert(from: Type, to: Type): void {
    if (from !== to) this.plain(to === "i64" ? "i64.extend" : "i32.wrap");
  }

  /** Code that pushes an instruction's result. */
  op(type: Type, name: string, ...operands: Operand[]): () => void {
    return () => {
      for (const operand of operands) this.push(type, operand);
      this.integer(type, name);
    };
  }

  assign(local: Local, operand: Operand): void {
    this.push(local.type, operand);
    this.set(local);
  }

  increase(local: Local, by: Operand): void {
    this.assign(local, this.op(local.type, "add", local, by));
  }

  spend(rows: Operand): void {
    this.spends = true;
    this.assign(this.fuel, this.op("i32", "sub", this.fuel, rows));
  }

  leaveIf(label: Label, test: Operand): void {
    this.push("i32", test);
    this.branchIf(label);
  }

  onlyIf(test: Operand, body: () => void): void {
    this.push("i32", test);
    this.when(body);
  }

  /** Code that pushes one of two values, both of which are computed. */
  either(type: Type, test: Operand, ifTrue: Operand, otherwise: Operand): () => void {
    return () => {
      this.push(type, ifTrue);
      this.push(type, otherwise);
      this.push("i32", test);
      this.plain("select");
    };
  }

  /** Code that pushes what lies at an address. */
  loaded(width: 1 | 2 | 4 | 8, address: Operand, offset = 0): () => void {
    return () => {
      this.push("i32", address);
      this.load(width, offset);
    };
  }

  put(width: 1 | 2 | 4 | 8, address: Operand, offset: number, value: Operand): void {
    this.push("i32", address);
    this.push(width === 8 ? "i64" : "i32", value);
    this.store(width, offset);
  }

  /** Code that calls one of the kernels' functions of i32s. */
  called(name: string, operands: Operand[], result?: Type): () => void {
    return () => {
      for (const operand of operands) this.push("i32", operand);
      this.call({ name, params: operands.map(() => "i32"), result });
    };
  }

  /** Holds a value in a local for as long as `use` writes. */
  withLocal(type: Type, operand: Operand, use: (local: Local) => void): void {
    this.push(type, operand);
    const index = this.#spare.findIndex((local) => local.type === type);
    const local = index < 0 ? this.local(type) : this.#spare.splice(index, 1)[0];
    this.set(local);
    use(local);
    this.#spare.push(local);
  }

  /** The address of some i64s, which are laid out once. */
  table(name: string, numbers: readonly number[]): number {
    if (!this.#tables.has(name)) {
      const { buffer, byteOffset } = this.arena.floats(numbers.length);
      new BigInt64Array(buffer, byteOffset).set(numbers.map(BigInt));
      this.#tables.set(name, byteOffset);
    }
    return this.#tables.get(name) as number;
  }
}
