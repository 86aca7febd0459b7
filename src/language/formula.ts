// Evaluates a formula, one set of values at a time.
//
// A part that reaches 2^53 is too great to be exact, but its sign is still known. So it counts as
// infinite for as long as that decides the result, as in `n - 2^k < 0`, and is an error otherwise.

import { InputError, messageOf, quote } from "../errors.js";
import { atTerm, exactValue, type Lookup, overflowAt } from "./exact.js";
import { OPERATIONS } from "./operations.js";
import { approximate, ceilingOf, floorOf, type Real, signOf, wholeOf } from "./real.js";
import { hasDecimal, isComparison, operandsOf, spellTerm, type Term } from "./term.js";
import { exactAsWhole, type Rounding, ratioOf } from "./whole.js";

/** Computes from the values of the names, in their order. A name that has no value is NaN. */
export type Formula = (values: ArrayLike<number>) => number;

export interface Setting {
  readonly names: readonly string[];
  /** The functions that the scope has added. */
  readonly call?: Lookup["call"];
  /** `whole` by default. With `none`, a fraction gives the nearest double. */
  readonly rounding?: Rounding | "none";
  /** Whether a result of 2^53 or more below zero is -Infinity, and no error. */
  readonly mayFall?: boolean;
}

/** An infinite part is 2^52 or more, however many amounts below this are added to it. */
const SMALL = 2 ** 38;

/** For operands of which one or both are infinite. NaN where that leaves the result open. */
function withInfinite(operator: string, a: number, b: number): number {
  const finite = Math.abs(Number.isFinite(a) ? a : b);
  if (isComparison(operator) || operator === "min" || operator === "max") {
    const isClear = a !== b && (finite < 2 ** 52 || finite === Infinity);
    return isClear ? OPERATIONS[operator](a, b) : Number.NaN;
  }
  if (operator === "+" || operator === "-")
    return finite < SMALL || finite === Infinity ? OPERATIONS[operator](a, b) : Number.NaN;
  if (operator === "*") return finite === 0 ? 0 : a * b;
  if (operator === "^") return a > 1 && b > 0 ? Infinity : Number.NaN;
  return operator === "abs" ? Infinity : Number.NaN;
}

class Compiler {
  /** The part that last grew too great. */
  overflowed: Term = 0;

  readonly #setting: Setting;

  constructor(setting: Setting) {
    this.#setting = setting;
  }

  #name(name: string): Formula {
    const index = this.#setting.names.indexOf(name);
    return (values) => {
      if (Number.isNaN(values[index])) throw new InputError(`the set has no move ${name}.`);
      return values[index];
    };
  }

  #exactly(term: Term, values: ArrayLike<number>): Real {
    const { call = () => Number.NaN } = this.#setting;
    return exactValue(term, { name: (name) => this.#name(name)(values), call });
  }

  #round(term: Term, real: Real, rounding: Rounding): number {
    const whole = atTerm(term, () => {
      if (rounding === "truth") return signOf(real);
      if (rounding === "whole") return wholeOf(real);
      return rounding === "floor" ? floorOf(real) : ceilingOf(real);
    });
    if (whole === undefined)
      throw new InputError(
        `${spellTerm(term)} is ${Number(approximate(real).toPrecision(6))}, which is not whole. Put it in floor() or ceil().`,
      );
    if (Number.isSafeInteger(Number(whole))) return Number(whole);
    this.overflowed = term;
    return Number(whole) * Infinity;
  }

  /** Whole numbers are tried first. Wherever they fail, the exact value says what is right, or what is wrong. */
  exact(term: Term, rounding: Rounding | "none"): Formula {
    const quick = this.#quick(term, rounding);
    return (values) => {
      try {
        const result = quick?.(values) ?? Number.NaN;
        if (Number.isFinite(result)) return result;
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
      }
      const real = this.#exactly(term, values);
      return rounding === "none" ? approximate(real) : this.#round(term, real, rounding);
    };
  }

  #quick(term: Term, rounding: Rounding | "none"): Formula | undefined {
    if (rounding !== "none") {
      const whole = exactAsWhole(term, rounding);
      return whole === undefined ? undefined : this.whole(whole);
    }
    const [above, below] = ratioOf(term)?.map((part) => this.whole(part)) ?? [];
    // Times 0, an infinite denominator is NaN.
    return above && ((values) => above(values) / below(values) + 0 * below(values));
  }

  whole(term: Term): Formula {
    if (typeof term === "number") return () => term;
    if (typeof term === "string") return this.#name(term);
    const [operator] = term;
    if (operator === "floor" || operator === "ceil") return this.exact(term[1], operator);
    const operands: Formula[] = [];
    for (const operand of operandsOf(term)) operands.push(this.whole(operand));
    const [a, b = (): number => 0, c] = operands;
    if (operator === "?") return (values) => (a(values) ? b(values) : c(values));
    if (operator === "&&") return (values) => Number(a(values) !== 0 && b(values) !== 0);
    if (operator === "||") return (values) => Number(a(values) !== 0 || b(values) !== 0);
    const { call } = this.#setting;
    const operation = OPERATIONS[operator] ?? ((argument: number) => call?.(operator, argument));
    return (values) => {
      const first = a(values);
      const second = b(values);
      if (!Number.isFinite(first + second)) {
        const result = withInfinite(operator, first, second);
        if (Number.isNaN(result)) throw overflowAt(this.overflowed);
        return result;
      }
      let result: number;
      try {
        result = operation(first, second);
      } catch (error) {
        throw new InputError(`${spellTerm(term)} ${messageOf(error)}.`);
      }
      if (Number.isSafeInteger(result)) return result + 0;
      this.overflowed = term;
      return result * Infinity;
    };
  }
}

/** Its errors name the part of the term that is at fault. */
export function formulaOf(term: Term, setting: Setting): Formula {
  const { rounding = "whole", mayFall } = setting;
  const compiler = new Compiler(setting);
  const formula = hasDecimal(term) ? compiler.exact(term, rounding) : compiler.whole(term);
  return (values) => {
    const result = formula(values);
    if (Number.isFinite(result) || (mayFall && result < 0)) return result;
    throw overflowAt(compiler.overflowed);
  };
}

/** Its errors also quote the whole formula. */
export function quotedFormula(term: Term, setting: Setting, text = spellTerm(term)): Formula {
  const formula = formulaOf(term, setting);
  return (values) => {
    try {
      return formula(values);
    } catch (cause) {
      throw new InputError(`In ${quote(text)}, ${messageOf(cause)}`, { cause });
    }
  };
}
