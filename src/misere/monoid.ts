// A finite commutative monoid, some of whose elements lose. Its elements are numbers, and 0 is the identity.

export class Monoid {
  readonly order: number;
  readonly losing: Uint8Array;
  readonly #products: Uint16Array;

  /**
   * `steps` has, for each element, its product with each generator. The elements are numbered as a
   * breadth-first search from 0 meets them.
   */
  constructor(steps: readonly (readonly number[])[], losing: Uint8Array) {
    const order = steps.length;
    const products = new Uint16Array(order * order);
    for (let element = 0; element < order; element++) products[element] = element;
    let known = 1;
    for (const [parent, row] of steps.entries()) {
      for (const [generator, child] of row.entries()) {
        if (child < known) continue;
        known++;
        for (let other = 0; other < order; other++)
          products[child * order + other] = steps[products[parent * order + other]][generator];
      }
    }
    this.order = order;
    this.losing = losing;
    this.#products = products;
  }

  times(first: number, second: number): number {
    return this.#products[first * this.order + second];
  }

  /** Its product with each element. */
  multiplesOf(element: number): Uint16Array {
    return this.#products.subarray(element * this.order, (element + 1) * this.order);
  }

  product(elements: Iterable<number>): number {
    let product = 0;
    for (const element of elements) product = this.times(product, element);
    return product;
  }

  loses(element: number): boolean {
    return this.losing[element] === 1;
  }
}
