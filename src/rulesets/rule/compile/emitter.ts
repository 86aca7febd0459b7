// Writes the bytes of a WebAssembly module that has one function. It takes opcodes and numbers, and no text of a user's.

export type Type = "i32" | "i64" | "f64";

const TYPES = { i32: 0x7f, i64: 0x7e, f64: 0x7c };

/** The instructions that both widths of integer have, in the order of their opcodes. */
const COMPARISONS = "eqz eq ne lt_s lt_u gt_s gt_u le_s le_u ge_s ge_u".split(" ");
const ARITHMETIC =
  "clz ctz popcnt add sub mul div_s div_u rem_s rem_u and or xor shl shr_s shr_u".split(" ");

const OTHERS = {
  return: 0x0f,
  select: 0x1b,
  "f64.abs": 0x99,
  "f64.mul": 0xa2,
  "f64.ge": 0x66,
  "i32.wrap": 0xa7,
  "i64.extend": 0xac,
  "i64.trunc": 0xb0,
  "f64.convert": 0xb9,
};

/** By the bytes that they move. */
const LOADS = { 1: 0x2d, 2: 0x2f, 4: 0x28, 8: 0x29 };
const STORES = { 1: 0x3a, 2: 0x3b, 4: 0x36, 8: 0x37 };
export type Width = keyof typeof LOADS;

function unsigned(number: number): number[] {
  const low = number % 128;
  return number < 128 ? [low] : [low + 128, ...unsigned((number - low) / 128)];
}

function signed(number: bigint): number[] {
  const low = Number(BigInt.asUintN(7, number));
  return number >= -64n && number < 64n ? [low] : [low + 128, ...signed(number >> 7n)];
}

const vector = (items: number[][]): number[] => unsigned(items.length).concat(...items);
const sized = (bytes: number[]): number[] => unsigned(bytes.length).concat(bytes);
const nameOf = (name: string): number[] => sized(Array.from(name, (char) => char.charCodeAt(0)));

export interface Local {
  readonly index: number;
  readonly type: Type;
}

/** What a branch names: the end of a block, or the start of a loop. */
export type Label = object;

export interface Import {
  readonly name: string;
  readonly params: readonly Type[];
  readonly result?: Type;
}

export class Emitter {
  /** The function takes one i32, and returns one. */
  readonly parameter: Local = { index: 0, type: "i32" };

  readonly #code: number[] = [];
  readonly #locals: Type[] = [];
  readonly #labels: Label[] = [];
  readonly #imports: Import[] = [];

  local(type: Type): Local {
    return { index: this.#locals.push(type), type };
  }

  get(local: Local): void {
    this.#code.push(0x20, ...unsigned(local.index));
  }

  set(local: Local): void {
    this.#code.push(0x21, ...unsigned(local.index));
  }

  /** An i32 may be given as an address of 2^31 or more. */
  constant(type: Type, number: number): void {
    if (type === "f64") this.#code.push(0x44, ...new Uint8Array(Float64Array.of(number).buffer));
    else if (type === "i32") this.#code.push(0x41, ...signed(BigInt(number | 0)));
    else this.#code.push(0x42, ...signed(BigInt(number)));
  }

  /** An instruction on integers, such as `add` or `lt_u`. */
  integer(type: Type, name: string): void {
    const isWide = type === "i64";
    if (COMPARISONS.includes(name))
      this.#code.push((isWide ? 0x50 : 0x45) + COMPARISONS.indexOf(name));
    else if (ARITHMETIC.includes(name))
      this.#code.push((isWide ? 0x79 : 0x67) + ARITHMETIC.indexOf(name));
    else throw new Error(`There is no instruction ${name}.`);
  }

  plain(name: keyof typeof OTHERS): void {
    this.#code.push(OTHERS[name]);
  }

  /** From the address on the stack, plus `offset`. Eight bytes make an i64, and fewer an i32. */
  load(width: Width, offset: number): void {
    this.#code.push(LOADS[width], 0, ...unsigned(offset));
  }

  store(width: Width, offset: number): void {
    this.#code.push(STORES[width], 0, ...unsigned(offset));
  }

  call(imported: Import): void {
    const isNew = !this.#imports.some(({ name }) => name === imported.name);
    if (isNew) this.#imports.push(imported);
    this.#code.push(
      0x10,
      ...unsigned(this.#imports.findIndex(({ name }) => name === imported.name)),
    );
  }

  #nested(opcode: number, result: Type | undefined, body: (label: Label) => void): void {
    const label = {};
    this.#code.push(opcode, result ? TYPES[result] : 0x40);
    this.#labels.push(label);
    body(label);
    this.#labels.pop();
    this.#code.push(0x0b);
  }

  block(body: (end: Label) => void): void {
    this.#nested(0x02, undefined, body);
  }

  /** It repeats only by a branch to its start. */
  loop(body: (start: Label) => void): void {
    this.#nested(0x03, undefined, body);
  }

  /** Takes an i32 from the stack. */
  when(body: () => void): void {
    this.#nested(0x04, undefined, body);
  }

  choose(result: Type, ifTrue: () => void, otherwise: () => void): void {
    this.#nested(0x04, result, () => {
      ifTrue();
      this.#code.push(0x05);
      otherwise();
    });
  }

  branch(label: Label): void {
    this.#code.push(0x0c, ...unsigned(this.#labels.length - 1 - this.#labels.indexOf(label)));
  }

  /** Takes an i32 from the stack. */
  branchIf(label: Label): void {
    this.#code.push(0x0d, ...unsigned(this.#labels.length - 1 - this.#labels.indexOf(label)));
  }

  /** It imports `env.memory`, which is shared, and its functions from `env`. It exports `run`. */
  module(): Uint8Array<ArrayBuffer> {
    const imports = this.#imports;
    const typeOf = ({ params, result }: Omit<Import, "name">): number[] => [
      0x60,
      ...vector(params.map((type) => [TYPES[type]])),
      ...vector(result ? [[TYPES[result]]] : []),
    ];
    const own = unsigned(imports.length);
    const memory = [...nameOf("env"), ...nameOf("memory"), 0x02, 0x03, 1, ...unsigned(65536)];
    const functions = imports.map(({ name }, index) => [
      ...nameOf("env"),
      ...nameOf(name),
      0,
      index,
    ]);
    const body = vector(this.#locals.map((type) => [1, TYPES[type]])).concat(this.#code, 0x0b);
    const sections: [number, number[]][] = [
      [1, vector([...imports, { params: ["i32"], result: "i32" } as const].map(typeOf))],
      [2, vector([memory, ...functions])],
      [3, vector([own])],
      [7, vector([[...nameOf("run"), 0, ...own]])],
      [10, vector([sized(body)])],
    ];
    const header = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
    return Uint8Array.from(
      header.concat(...sections.map(([id, bytes]) => [id].concat(sized(bytes)))),
    );
  }
}
