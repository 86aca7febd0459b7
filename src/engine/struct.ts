// A struct of assembly/, read and written by the names of its fields.

import { STRUCTS } from "../generated/layout.js";
import type { Memory } from "./wasm.js";

export type StructName = keyof typeof STRUCTS;
export type FieldOf<Name extends StructName> = keyof (typeof STRUCTS)[Name]["fields"] & string;
export type Fields<Name extends StructName> = Record<FieldOf<Name>, number>;

/** Every field is an f64, or else 32 bits wide. */
export class Struct<Name extends StructName> {
  readonly address: number;
  readonly #fields: Readonly<Record<string, readonly [number, string]>>;
  readonly #view: DataView;

  constructor(name: Name, memory: Memory, address: number) {
    this.address = address;
    this.#fields = STRUCTS[name].fields;
    this.#view = new DataView(memory.buffer, address, STRUCTS[name].bytes);
  }

  get(field: FieldOf<Name>): number {
    const [offset, type] = this.#fields[field];
    return type === "f64"
      ? this.#view.getFloat64(offset, true)
      : this.#view.getUint32(offset, true);
  }

  set(values: Partial<Fields<Name>>): this {
    for (const field in values) {
      const [offset, type] = this.#fields[field];
      const value = Number(values[field as FieldOf<Name>]);
      if (type === "f64") this.#view.setFloat64(offset, value, true);
      else this.#view.setUint32(offset, value, true);
    }
    return this;
  }
}
