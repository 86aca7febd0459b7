// Numbers that are linear in a family's t and in the counters of some loops, and what holds of them everywhere.

/** The constant, the factor of t, and that of each counter, the outermost first. Missing ones are 0. */
export type Form = readonly bigint[];

/** A proof that does not hold. */
export class Fault extends Error {}

export function need(condition: boolean, fault: string): void {
  if (!condition) throw new Fault(fault);
}

export function plus(a: Form, b: Form, times = 1n): Form {
  const sum = [...a];
  for (let index = 0; index < b.length; index++) sum[index] = (sum[index] ?? 0n) + times * b[index];
  return sum;
}

export const minus = (a: Form, b: Form): Form => plus(a, b, -1n);

/** Every t from `from` on, and each counter from 0 to one less than its count, which is at least 1. */
export class Domain {
  readonly from: bigint;
  readonly counts: readonly Form[];

  constructor(from: bigint, counts: readonly Form[] = []) {
    this.from = from;
    this.counts = counts;
  }

  inside(count: Form): Domain {
    return new Domain(this.from, [...this.counts, count]);
  }

  /** A linear number is least at one end of each counter's range. */
  isAtLeast(given: Form, bound: bigint): boolean {
    let form = given;
    for (let depth = this.counts.length - 1; depth >= 0; depth--) {
      const factor = form[depth + 2] ?? 0n;
      if (factor < 0n) form = plus(form, minus(this.counts[depth], [1n]), factor);
    }
    const [constant = 0n, slope = 0n] = form;
    return slope >= 0n && constant + slope * this.from >= bound;
  }

  /** 1, 0 or -1 if `a - b` has that sign everywhere. */
  compare(a: Form, b: Form): number | undefined {
    const more = minus(a, b);
    if (this.isAtLeast(more, 1n)) return 1;
    const less = minus(b, a);
    if (this.isAtLeast(less, 1n)) return -1;
    return this.isAtLeast(more, 0n) && this.isAtLeast(less, 0n) ? 0 : undefined;
  }
}

/** Its remainder on division by the width, if that is the same everywhere. */
export function remainderOf([constant = 0n, ...factors]: Form, width: number): number | undefined {
  const by = BigInt(width);
  return factors.every((factor) => factor % by === 0n)
    ? Number(((constant % by) + by) % by)
    : undefined;
}

export function valueAt(form: Form, point: readonly bigint[]): bigint {
  return form.reduce(
    (sum, factor, index) => sum + factor * (index === 0 ? 1n : point[index - 1]),
    0n,
  );
}

/** The first of a polynomial's values at consecutive points, and its differences there of each order. */
export function differences(values: readonly bigint[]): bigint[] {
  if (values.length === 0) return [];
  return [values[0], ...differences(values.slice(1).map((value, index) => value - values[index]))];
}
