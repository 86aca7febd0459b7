// The moves of an octal game that leave heaps of some kind, from a heap of any size.

import { leaving } from "../../game/heaps/positions.js";
import type { Left } from "../../game/ruleset.js";
import { fold, type Proof } from "../../periods/finding.js";
import { EMPTIES, type Octal, SHRINKS, SPLITS } from "./rules.js";

/** The heaps that it is asked about are below twice this. */
export function cycleEndOf(proof: Proof | undefined): number {
  return proof ? Math.max(proof.preperiod, 1) + proof.period : Infinity;
}

/** With a period, the splits whose smaller part lies in the first cycle stand for all the later ones. */
export function* movesWhere(
  { digits, unequal }: Octal,
  heap: bigint,
  proof: Proof | undefined,
  accepts: (first: number, second: number) => boolean,
): Generator<Left> {
  const cycleEnd = cycleEndOf(proof);
  const period = proof?.period ?? 0;
  function* splitsOf(rest: bigint): Generator<Left> {
    const [near] = fold(rest, proof, cycleEnd);
    const most = (rest - BigInt(unequal)) / 2n;
    const repeating: bigint[] = [];
    const last = Math.min(Number(most), cycleEnd - 1);
    for (let part = 1; part <= last; part++) {
      if (!accepts(part, near - part)) continue;
      if (part >= cycleEnd - period) repeating.push(BigInt(part));
      yield leaving(BigInt(part), rest - BigInt(part));
    }
    for (let shift = BigInt(period); repeating.length > 0; shift += BigInt(period)) {
      for (const part of repeating) {
        if (part + shift > most) return;
        yield leaving(part + shift, rest - part - shift);
      }
    }
  }
  for (const [take, digit] of digits.entries()) {
    const rest = heap - BigInt(take);
    if (rest < 0n) return;
    if (digit & (rest === 0n ? EMPTIES : SHRINKS) && accepts(0, fold(rest, proof)[0]))
      yield leaving(rest);
    if (digit & SPLITS) yield* splitsOf(rest);
  }
}
