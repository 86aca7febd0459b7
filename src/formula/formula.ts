// Evaluates a formula, one set of values at a time.
//
// A part that reaches 2^53 is too great to be exact, but its sign is still known. So it counts as
// infinite for as long as that decides the result, as in `n - 2^k < 0`, and is an error otherwise.

import { InputError, messageOf, quote } from "../base/errors.js";
import { atTerm, exactValue, type Lookup, Overflow, overflowAt } from "./exact.js";
import { clearFloorOf } from "./nearby.js";
import { recordOf } from "./operators.js";
import type { Rounding } from "./ratio.js";
import { approximate, ceilingOf, floorOf, type Real, signOf, wholeOf } from "./real.js";
import { eachStepRounded, lastStepRounded } from "./rounding.js";
import { isComparison, isSameTerm, operandsOf, spellTerm, type Term } from "./term.js";
import { ratioOf, wholeTerm } from "./whole.js";

/** Computes from the values of the names, in their order. A name that has no value is NaN. */
export type Formula = (values: ArrayLike<number>) => number;

export interface FormulaOptions {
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
  const plain = recordOf(operator).whole ?? (() => Number.NaN);
  const finite = Math.abs(Number.isFinite(a) ? a : b);
  if (isComparison(operator) || operator === "min" || operator === "max") {
    const isClear = a !== b && (finite < 2 ** 52 || finite === Infinity);
    return isClear ? plain(a, b) : Number.NaN;
  }
  if (operator === "+" || operator === "-")
    return finite < SMALL || finite === Infinity ? plain(a, b) : Number.NaN;
  if (operator === "*") return finite === 0 ? 0 : a * b;
  if (operator === "^") return a > 1 && b > 0 ? Infinity : Number.NaN;
  return operator === "abs" ? Infinity : Number.NaN;
}

function notWhole(term: Term, real: Real): InputError {
  const text = spellTerm(term);
  const stepwise = eachStepRounded(term);
  const other = isSameTerm(stepwise, term)
    ? `to round it up, ceil(${text})`
    : `to round each step down, ${spellTerm(stepwise)}`;
  const value = Number(approximate(real).toPrecision(6));
  return new InputError(
    `${text} is ${value}, which is not whole. To round the result down, write floor(${text}); ${other}.`,
  );
}

class Compiler {
  /** The part that last grew too great. */
  overflowed: Term = 0;

  readonly #setting: FormulaOptions;

  constructor(setting: FormulaOptions) {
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
    if (whole === undefined) throw notWhole(term, real);
    if (Number.isSafeInteger(Number(whole))) return Number(whole);
    this.overflowed = term;
    return Number(whole) * Infinity;
  }

  /** It is slow. */
  exact(term: Term, rounding: Rounding | "none"): Formula {
    return (values) => {
      const real = this.#exactly(term, values);
      return rounding === "none" ? approximate(real) : this.#round(term, real, rounding);
    };
  }

  /** Exact arithmetic is left for the close calls. */
  #rounded(term: Term, rounding: "floor" | "ceil"): Formula {
    const clearFloor = clearFloorOf(term, this.#setting.names);
    const exact = this.exact(term, rounding);
    return (values) => {
      const floor = clearFloor(values);
      return Number.isNaN(floor) ? exact(values) : floor + Number(rounding === "ceil");
    };
  }

  /** The nearest double, from whole numbers. NaN where they do not serve. */
  fraction(term: Term): Formula {
    const [numerator, denominator = 1, irrational] = ratioOf(term) ?? [];
    if (numerator === undefined || irrational) return () => Number.NaN;
    const above = this.whole(numerator);
    if (denominator === 1) return above;
    const below = this.whole(denominator);
    return (values) => {
      const divisor = below(values);
      return Number.isFinite(divisor) ? above(values) / divisor : Number.NaN;
    };
  }

  whole(term: Term): Formula {
    if (typeof term === "number") return () => term;
    if (typeof term === "string") return this.#name(term);
    const [operator] = term;
    if (operator === "floor" || operator === "ceil") return this.#rounded(term[1], operator);
    const operands: Formula[] = [];
    for (const operand of operandsOf(term)) operands.push(this.whole(operand));
    const [a, b = (): number => 0, c] = operands;
    if (operator === "?") return (values) => (a(values) ? b(values) : c(values));
    if (operator === "&&") return (values) => Number(a(values) !== 0 && b(values) !== 0);
    if (operator === "||") return (values) => Number(a(values) !== 0 || b(values) !== 0);
    const { call } = this.#setting;
    const operation =
      recordOf(operator).whole ?? ((argument: number) => call?.(operator, argument) as number);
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

/**
 * Whole numbers are tried first. Wherever they fail, the exact value says what is right, or what is
 * wrong. Its errors name the part of the term that is at fault.
 */
export function formulaOf(term: Term, setting: FormulaOptions): Formula {
  const { rounding = "whole", mayFall } = setting;
  const compiler = new Compiler(setting);
  const whole = wholeTerm(term, rounding === "none" ? "floor" : rounding);
  const quick = rounding === "none" ? compiler.fraction(term) : compiler.whole(whole);
  const exact = compiler.exact(rounding === "whole" ? lastStepRounded(term) : term, rounding);
  // Otherwise a part that overflows may be one that the formula itself lacks.
  const isAsTyped = isSameTerm(whole, term);
  function evaluate(values: ArrayLike<number>): number {
    try {
      const result = quick(values);
      if (Number.isFinite(result) || isAsTyped) return result;
    } catch (error) {
      if (!(error instanceof InputError) || (isAsTyped && error instanceof Overflow)) throw error;
    }
    return exact(values);
  }
  return (values) => {
    const result = evaluate(values);
    if (Number.isFinite(result) || (mayFall && result < 0)) return result;
    throw overflowAt(compiler.overflowed);
  };
}

/** Its errors also quote the whole formula. */
export function quotedFormula(
  term: Term,
  setting: FormulaOptions,
  text = spellTerm(term),
): Formula {
  const formula = formulaOf(term, setting);
  return (values) => {
    try {
      return formula(values);
    } catch (cause) {
      throw new InputError(`In ${quote(text)}, ${messageOf(cause)}`, { cause });
    }
  };
}
