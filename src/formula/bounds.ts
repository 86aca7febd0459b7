// What can be known of a whole term without evaluating it: its least and greatest value, and its trend.

import { type Bounds, UNBOUNDED } from "./intervals.js";
import { recordOf } from "./operators.js";
import { isTruth, mentions, operandsOf, type Term } from "./term.js";

/** Bounds terms, given those of their names. */
export class Bounder {
  readonly #names: ReadonlyMap<string, Bounds>;
  readonly #known = new Map<Term, Bounds>();

  constructor(names: ReadonlyMap<string, Bounds>) {
    this.#names = names;
  }

  /** With one more name. */
  and(name: string, bounds: Bounds): Bounder {
    return new Bounder(new Map([...this.#names, [name, bounds]]));
  }

  of(term: Term): Bounds {
    if (typeof term === "number") return { low: term, high: term };
    if (typeof term === "string") return this.#names.get(term) ?? UNBOUNDED;
    const known = this.#known.get(term) ?? this.#ofOperation(term[0], term);
    this.#known.set(term, known);
    return known;
  }

  #ofOperation(operator: string, term: Term): Bounds {
    if (operator !== "?" && isTruth(term)) return { low: 0, high: 1 };
    const { bounds } = recordOf(operator);
    if (!bounds) return UNBOUNDED;
    const operands: Bounds[] = [];
    for (const operand of operandsOf(term)) operands.push(this.of(operand));
    const [a, b, c] = operands;
    const { low, high } = bounds(a, b, c);
    // Past 2^53 a bound would be rounded, maybe inwards.
    return {
      low: low > -(2 ** 53) ? Math.min(low, 2 ** 52) : -Infinity,
      high: high < 2 ** 53 ? Math.max(high, -(2 ** 52)) : Infinity,
    };
  }

  /** 1 if the term never falls as the name grows, and passes any bound; -1 for the reverse; 0 if it lacks the name; else NaN. */
  trendOf(term: Term, name: string): number {
    if (typeof term !== "object") return Number(term === name);
    if (!mentions(term, name)) return 0;
    const [operator, a, b = 0] = term;
    const first = this.trendOf(a, name);
    const second = this.trendOf(b, name) * (operator === "-" ? -1 : 1);
    const joint = first * second >= 0 ? first || second : Number.NaN;
    const isPositive = (part: Term): boolean => this.of(part).low >= 1;
    if (operator === "+" || operator === "-") return joint;
    if (operator === "*" && first === 0) return isPositive(a) ? second : Number.NaN;
    if (second === 0 && ["*", "//"].includes(operator)) return isPositive(b) ? first : Number.NaN;
    const isRising =
      recordOf(operator).rises ||
      (["*", "<<"].includes(operator) && isPositive(a) && this.of(b).low >= 0) ||
      (operator === "^" && this.of(a).low >= (first ? 1 : 2) && this.of(b).low >= (second ? 0 : 1));
    return isRising && joint === 1 ? 1 : Number.NaN;
  }
}
