// Finds loops in a trace, and skips their rounds.
//
// Let two rounds start from states of one shape, have changes reach the same taps in the same order,
// and add the same to each length. A round is then an affine map, so each later one adds the same
// again, for as long as the order stays. That is while every wait stays positive. A wait is linear in
// the round's number, so the first to reach 0 says how many rounds there are.

import { commonDivisor, remainder } from "../base/arithmetic.js";
import type { Linear, Split, Threshold } from "./game.js";
import { type Leap, mix, RangeHashes, type Trace } from "./trace.js";

/** So many earlier entries like the newest are tried as the start of a round. A leap is rarer than a step. */
const TRIED = { step: 6, leap: 64 };
const MOST_DEPTH = 5;

const areEqual = (first: readonly number[], second: readonly number[]): boolean =>
  first.length === second.length && first.every((number, index) => number === second[index]);

/** What was added to each offset. Undefined if a slope has changed. */
function ratesOf(before: readonly number[], after: readonly number[]): number[] | undefined {
  const rates: number[] = [];
  for (let index = 0; index < after.length; index += 2) {
    if (after[index + 1] !== before[index + 1]) return undefined;
    rates.push(after[index] - before[index]);
  }
  return rates;
}

/** How many more rounds leave every guard positive. */
function roundsLeft(guards: readonly number[], rates: readonly number[]): Linear | Split {
  let least = { offset: Infinity, slope: Infinity, fall: 1 };
  for (let index = 0; index < rates.length; index++) {
    const fall = -rates[index];
    if (fall <= 0) continue;
    const room = guards[2 * index] - 1;
    const offset = (room - remainder(room, fall)) / fall;
    const slope = guards[2 * index + 1];
    const sign = slope * least.fall - least.slope * fall || offset - least.offset;
    if (sign < 0) least = { offset, slope, fall };
  }
  const { offset, slope, fall } = least;
  if (slope === Infinity) return [0, 0];
  return slope % fall === 0
    ? [offset, slope / fall]
    : { kind: "split", by: fall / commonDivisor(slope, fall) };
}

export class Leaper {
  /** Roughly, in steps. */
  work = 0;

  readonly #trace: Trace;
  readonly #threshold: Threshold;
  /** For each entry: a hash of its shape and of what it did, how deep its loops are, and the last entry with that hash. */
  readonly #keys: number[] = [];
  readonly #depths: number[] = [];
  readonly #earlier: number[] = [];
  readonly #keyHashes = new RangeHashes();
  readonly #latest = new Map<number, number>();
  /** The span of a loop that has been seen, but not at the end of its round. */
  #awaited = 0;

  constructor(trace: Trace, threshold: Threshold) {
    this.#trace = trace;
    this.#threshold = threshold;
    this.#index(0, 0);
  }

  #index(depth: number, hash: number): void {
    const entry = this.#keys.length;
    // V8 keeps a number of 31 bits unboxed.
    const key = mix(this.#trace.shapeHash(entry), hash) >> 1;
    this.#keys.push(key);
    this.#depths.push(depth);
    this.#keyHashes.push(key);
    this.#earlier.push(this.#latest.get(key) ?? -1);
    this.#latest.set(key, entry);
  }

  #roundHash(last: number, span: number): number {
    return this.#keyHashes.of(last + 1 - span, last + 1);
  }

  #seemsToLoop(last: number, span: number): boolean {
    const trace = this.#trace;
    if (this.#keys[last - 2 * span] !== this.#keys[last]) return false;
    const bend =
      trace.lengthHash(last) -
      2 * trace.lengthHash(last - span) +
      trace.lengthHash(last - 2 * span);
    return (bend | 0) === 0 && this.#roundHash(last, span) === this.#roundHash(last - span, span);
  }

  /** A loop's rounds always end at the same entry, wherever it was entered, so that two visits to it look alike. */
  #endsRound(last: number, span: number): boolean {
    for (let entry = last - 1; entry > last - span; entry--) {
      const sign =
        this.#depths[entry] - this.#depths[last] ||
        this.#keys[entry] - this.#keys[last] ||
        this.#roundHash(entry, span) - this.#roundHash(last, span);
      if (sign > 0) return false;
    }
    return true;
  }

  /** Whether the `span` entries up to `last` did what those `back` before them did. */
  #didAlike(last: number, span: number, back: number): boolean {
    const trace = this.#trace;
    this.work += span / 4;
    for (let entry = last; entry > last - span; entry--) {
      if (
        !trace.liesAlike(entry, entry - back) ||
        this.#depths[entry] !== this.#depths[entry - back]
      )
        return false;
      if (this.#depths[entry] === 0) continue;
      const own = trace.leaps.get(entry) as Leap;
      const other = trace.leaps.get(entry - back) as Leap;
      const isAlike =
        own.span === other.span &&
        areEqual(own.rates, other.rates) &&
        areEqual(own.guardRates, other.guardRates);
      if (!isAlike || !this.#didAlike(entry - 1, own.span, back)) return false;
    }
    return true;
  }

  #guardsOf(last: number, span: number): number[] {
    const guards: number[] = [];
    for (let entry = last + 1 - span; entry <= last; entry++) this.#trace.addGuards(entry, guards);
    this.work += guards.length / 32;
    return guards;
  }

  /** What each of the last two rounds added to the state's lengths, if they started from one shape and added the same. */
  #stateRates(last: number, span: number): number[] | undefined {
    const trace = this.#trace;
    this.work += trace.machine.windowSize / 4;
    if (!trace.hasNewestValues(last - span) || !trace.hasNewestValues(last - 2 * span))
      return undefined;
    const middle = trace.lengths(last - span);
    const first = ratesOf(trace.lengths(last - 2 * span), middle);
    const second = ratesOf(middle, trace.lengths(last));
    if (!first || !second || !areEqual(first, second)) return undefined;
    return second.every((rate) => rate % trace.machine.width === 0) ? second : undefined;
  }

  #leapOver(last: number, span: number): Leap | Split | undefined {
    if (this.#depths[last] === MOST_DEPTH || !this.#didAlike(last, span, span)) return undefined;
    const latest = this.#guardsOf(last, span);
    const guardRates = ratesOf(this.#guardsOf(last - span, span), latest);
    if (!guardRates) return undefined;
    const count = roundsLeft(latest, guardRates);
    // A leap writes the window again, so a short one is slower than its steps.
    if (
      !("kind" in count) &&
      count[1] === 0 &&
      4 * count[0] * span <= this.#trace.machine.windowSize
    )
      return undefined;
    const rates = this.#stateRates(last, span);
    if (!rates || "kind" in count) return rates && (count as Split);
    const guards = [...count];
    for (const [index, rate] of guardRates.entries()) {
      const [offset, slope] = rate < 0 ? count : [1, 0];
      guards.push(latest[2 * index] + rate * offset, latest[2 * index + 1] + rate * slope);
    }
    for (let index = 0; index < guards.length; index += 2)
      this.#threshold.keepPositive(guards[index], guards[index + 1]);
    return { span, count, depth: this.#depths[last] + 1, rates, guardRates, guards };
  }

  #spanOfLoop(last: number): number {
    let start = this.#earlier[last];
    for (
      let tries = this.#depths[last] > 0 ? TRIED.leap : TRIED.step;
      tries > 0 && 2 * start >= last;
      tries--
    ) {
      if (this.#seemsToLoop(last, last - start)) return last - start;
      start = this.#earlier[start];
    }
    return this.#awaited > 0 && this.#seemsToLoop(last, this.#awaited) ? this.#awaited : 0;
  }

  #findLeap(): Leap | Split | undefined {
    const last = this.#keys.length - 1;
    const span = this.#spanOfLoop(last);
    const isAtEnd = span > 0 && this.#endsRound(last, span);
    this.#awaited = isAtEnd ? 0 : span;
    return isAtEnd ? this.#leapOver(last, span) : undefined;
  }

  /** Takes note of the trace's newest step, and makes every leap that it allows. */
  afterStep(): Split | undefined {
    const trace = this.#trace;
    this.#index(0, 0);
    for (let leap = this.#findLeap(); leap; leap = this.#findLeap()) {
      if ("kind" in leap) return leap;
      const last = trace.length - 1;
      const rateHash = trace.lengthHash(last) - trace.lengthHash(last - leap.span);
      trace.machine.shift(leap.rates, leap.count);
      trace.record(leap);
      this.#index(leap.depth, mix(this.#roundHash(last, leap.span), rateHash));
    }
    return undefined;
  }
}
