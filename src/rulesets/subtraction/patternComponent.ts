// The heaps that a sum has of one subtraction game, from the game's pattern.

import { leaving } from "../../game/heaps/positions.js";
import type { Component } from "../../game/solver.js";
import type { Pattern } from "../../patterns/pattern.js";
import { PatternTable } from "../../patterns/table.js";
import type { Variant } from "./rules.js";

/** The `ranges` of moves ascend. */
export function patternComponent(
  pattern: Pattern,
  ranges: readonly (readonly [number, number])[],
  { play }: Variant,
): Component<bigint> {
  const table = new PatternTable(pattern);
  /** Descending, since the least move comes first. */
  function* heapsWith(value: number, from: bigint, to: bigint): Generator<bigint> {
    const stretches = [...table.stretchesWhere(from, to, (each) => each === value)];
    for (const [start, { block, first, heaps }] of stretches.reverse())
      for (let index = Number(heaps) - 1; index >= 0; index--)
        if (block[(first + (index % block.length)) % block.length] === value)
          yield start + BigInt(index);
  }
  return {
    valueAt: (heap) => BigInt(table.valueAt(heap)),
    valueAfter: (_, { to: [left = 0n] }) => BigInt(table.valueAt(BigInt(left))),
    *movesTo(heap, value) {
      for (const [first, last] of ranges) {
        const lowest = heap - BigInt(last);
        const end = heap - BigInt(first) + 1n;
        for (const left of heapsWith(Number(value), lowest > 0n ? lowest : 1n, end))
          yield leaving(left);
        if (lowest > 0n) continue;
        // Heap 0 has value 0, and in sink play every move that overshoots leaves it.
        if (value === 0n && heap > 0n && (end > 0n || play === "sink")) yield leaving();
        return;
      }
    },
  };
}
