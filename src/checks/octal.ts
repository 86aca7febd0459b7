import { EMPTIES, type Octal, SHRINKS, SPLITS, takesThat } from "../rulesets/octal/rules.js";
import type { Checker } from "./checker.js";
import { type Definition, Mex } from "./definition.js";
import { checkByTable, NO_CERTIFICATE, NO_SALTUS } from "./period.js";

function isOdd(bits: number): boolean {
  let odd = false;
  for (let rest = bits; rest !== 0; rest &= rest - 1) odd = !odd;
  return odd;
}

/**
 * Splits are tried until the mex is a common value, which only a split with a rare part can have.
 * That holds for any mask; a good one only makes it quick. `values` has room for every heap.
 */
function defineOctal(rules: Octal, values: Uint16Array): Definition {
  const [empties, shrinks, splits] = [EMPTIES, SHRINKS, SPLITS].map((bit) => takesThat(rules, bit));
  const least = Number(rules.unequal);
  const sameParity = splits.every((take) => take % 2 === splits[0] % 2);
  const keyOf = (heap: number, value: number): number =>
    2 * value + (sameParity ? (heap + splits[0]) & 1 : 0);
  const mex = new Mex();
  let mask = 0;
  let rare: number[] = [];

  function chooseMask(count: number): void {
    const keys = new Map<number, number>();
    for (let heap = 1; heap < count; heap++)
      keys.set(keyOf(heap, values[heap]), (keys.get(keyOf(heap, values[heap])) ?? 0) + 1);
    let fewest = count / 4;
    let greatest = 0;
    for (const key of keys.keys()) greatest |= key;
    mask = 0;
    rare = [];
    for (let tried = 1; tried <= Math.min(greatest, 4095); tried++) {
      let heaps = 0;
      for (const [key, many] of keys) if (!isOdd(key & tried)) heaps += many;
      if (heaps >= fewest) continue;
      fewest = heaps;
      mask = tried;
    }
    for (let heap = 1; mask > 0 && heap < count; heap++)
      if (!isOdd(keyOf(heap, values[heap]) & mask)) rare.push(heap);
  }

  return {
    expected(heap) {
      mex.start();
      if (empties.includes(heap)) mex.add(0);
      for (const take of shrinks) if (take < heap) mex.add(values[heap - take]);
      for (const take of splits) {
        for (const part of rare)
          if (part < heap - take && (!least || 2 * part !== heap - take))
            mex.add(values[part] ^ values[heap - take - part]);
      }
      for (
        let first = 1;
        2 * first <= heap && !isOdd(keyOf(heap, mex.least()) & mask);
        first += 64
      ) {
        for (const take of splits) {
          for (let part = first; part < first + 64 && 2 * part + least <= heap - take; part++)
            mex.add(values[part] ^ values[heap - take - part]);
        }
      }
      return mex.least();
    },
    enter(heap, value) {
      values[heap] = value;
      if (mask > 0 && !isOdd(keyOf(heap, value) & mask)) rare.push(heap);
      if (heap >= 256 && (heap & (heap - 1)) === 0) chooseMask(heap + 1);
    },
  };
}

export const octalChecker: Partial<Checker<Octal>> = {
  define: (rules, { count }) => defineOctal(rules, new Uint16Array(count)),
  checkPeriod(rules, claim) {
    if (claim.saltus !== 0) return NO_SALTUS;
    if (rules.unequal || claim.outcomes) return NO_CERTIFICATE;
    // By Guy and Smith: see docs/periods.md.
    const total = 2 * Math.max(claim.preperiod, 1) + 2 * claim.period + rules.digits.length - 1;
    return checkByTable(claim, total, 2 ** 28, (values) => defineOctal(rules, values));
  },
};
