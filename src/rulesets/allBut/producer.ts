// The memory of assembly/allBut.ts.

import { Arena, type KernelInstance } from "../../engine/instance.js";
import { PRODUCER_MEMORY, type Producer, SLICE_HEAPS } from "../../engine/producer.js";
import { countBelow } from "../../text/moves.js";
import type { AllBut } from "./rules.js";

/** The greatest barred amount that a table may reach. */
export const MOST_BARRED = 2 ** 26;
/** A value is at most its heap, and must fit 32 bits with one to spare. */
export const MOST_ALL_BUT_HEAPS = 2 ** 32 - 1;

export function allButProducer(rules: AllBut, count: number, instance: KernelInstance): Producer {
  const barred = rules.barred.subarray(0, countBelow(rules.barred, count));
  const greatest = barred.at(-1) ?? 0;
  const ringHeaps = 2 ** (32 - Math.clz32(greatest));
  const arena = new Arena(instance, PRODUCER_MEMORY);
  const values = arena.words(SLICE_HEAPS);
  const spans = arena.words(greatest + 2).fill(0);
  for (const amount of barred.toReversed()) spans[amount] = spans[amount + 1] + 1;
  const game = arena.struct("AllBut", {
    barred: arena.put(barred),
    barredCount: barred.length,
    spans: spans.byteOffset,
    members: arena.take(8 * barred.length + 8),
    ring: arena.words(ringHeaps).fill(0).byteOffset,
    ringMask: ringHeaps - 1,
    nextValue: 0,
  });
  let done = 0;
  return {
    notes: [],
    next() {
      const wanted = Math.min(count - done, done + 1024, SLICE_HEAPS);
      const made = instance.exports.allButExtend(game.address, done, wanted, values.byteOffset);
      done += made;
      return values.subarray(0, made);
    },
  };
}
