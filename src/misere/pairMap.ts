// A map from pairs of 32-bit numbers to one, in a typed array. The first of a pair is never 0.

export const MISSING = -1;

/** Up to this many numbers, memory matters less than moving the pairs, so the map grows fourfold. */
const SMALL = 3 << 20;

export class PairMap {
  /** Three numbers a slot: the pair and its value. */
  #slots: Int32Array = new Int32Array(3 << 10);
  #shift = 22;
  #count = 0;

  get bytes(): number {
    return this.#slots.byteLength;
  }

  /** The pair's slot, or the free one where it belongs. */
  #find(first: number, second: number): number {
    const slots = this.#slots;
    const hash = Math.imul(Math.imul(first, 0x2c1b3c6d) + second, 0x9e3779b1);
    let at = 3 * (hash >>> this.#shift);
    while (slots[at] !== 0 && (slots[at] !== first || slots[at + 1] !== second)) {
      at += 3;
      if (at === slots.length) at = 0;
    }
    return at;
  }

  get(first: number, second: number): number {
    const at = this.#find(first, second);
    return this.#slots[at] === 0 ? MISSING : this.#slots[at + 2];
  }

  #put(first: number, second: number, value: number): void {
    const at = this.#find(first, second);
    this.#slots[at] = first;
    this.#slots[at + 1] = second;
    this.#slots[at + 2] = value;
  }

  /** For a pair that it lacks. Returns the value. */
  add(first: number, second: number, value: number): number {
    this.#put(first, second, value);
    if (5 * ++this.#count > this.#slots.length) this.#grow();
    return value;
  }

  #grow(): void {
    const old = this.#slots;
    const doublings = old.length < SMALL ? 2 : 1;
    this.#slots = new Int32Array(old.length << doublings);
    this.#shift -= doublings;
    for (let at = 0; at < old.length; at += 3)
      if (old[at] !== 0) this.#put(old[at], old[at + 1], old[at + 2]);
  }
}
