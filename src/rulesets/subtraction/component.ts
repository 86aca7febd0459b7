// The heaps that a sum has of one subtraction game. Each needs only the values that its moves reach.

import { leaving } from "../../game/heaps/positions.js";
import type { Component, Context, Located } from "../../game/solver.js";
import { fold } from "../../periods/finding.js";
import { countBelow, eachRun } from "../../text/moves.js";
import { patternComponent } from "./patternComponent.js";
import { eachMove, type Subtraction } from "./rules.js";
import { stretchOf } from "./stretch.js";

/** Values are picked one by one if at most one in so many of a range is needed. */
const SPARSE = 64;

export async function subtractionComponent(
  { rules, heap: greatest, proof, pattern }: Located<Subtraction>,
  context: Context,
  heaps: readonly bigint[],
): Promise<Component<bigint>> {
  if (pattern) return patternComponent(pattern, [...eachRun(rules.moves as Float64Array)], rules);
  const moves: number[] = [];
  for (const move of eachMove(rules)) {
    if (move <= greatest || rules.play === "sink") moves.push(move);
    if (move >= greatest) break;
  }
  const window = moves.at(-1) ?? 0;
  const stretch = stretchOf(rules, context.kernel);
  const cellOf = (heap: number): number => stretch?.shrink(Math.max(heap, 0)) ?? Math.max(heap, 0);
  const nearOf = (heap: bigint): number => (proof ? fold(heap, proof, window)[0] : Number(heap));
  const nears = heaps.map(nearOf);
  const first = cellOf(nears.reduce((a, b) => Math.min(a, b)) - window);
  const end = cellOf(nears.reduce((a, b) => Math.max(a, b))) + 1;
  let valueAt: (heap: number) => number;
  const wanted = nears.length * (moves.length + 1);
  if (wanted * SPARSE < end - first) {
    const cells = new Float64Array(wanted);
    let at = 0;
    for (const near of nears) {
      cells[at++] = cellOf(near);
      for (const move of moves) cells[at++] = cellOf(near - move);
    }
    const values = await context.valuesAt(stretch?.rules ?? rules, cells.sort());
    valueAt = (heap) => values[countBelow(cells, cellOf(heap))];
  } else {
    const values = await context.values(stretch?.rules ?? rules, first, end);
    valueAt = (heap) => values[cellOf(heap) - first];
  }
  return {
    valueAt: (heap) => BigInt(valueAt(nearOf(heap))),
    valueAfter: (heap, { to: [left = 0n] }) =>
      BigInt(valueAt(nearOf(heap) - Number(heap - BigInt(left)))),
    *movesTo(heap, value) {
      const near = nearOf(heap);
      const target = Number(value);
      const overshoots = rules.play === "sink" && near > 0;
      for (const move of moves) {
        if ((move <= near || overshoots) && valueAt(near - move) === target)
          yield leaving(heap - BigInt(move));
        if (move >= near) return;
      }
    },
  };
}
