// The positions of a take-away game in a sum, from the rows of its table.

import { type CapRows, joinRows, valueUnder } from "../../engine/capRows.js";
import { greatestOf } from "../../game/heaps/components.js";
import type { Component, Context, SumSolver } from "../../game/solver.js";
import { type Capped, capFunction, mostTaken, type TakeAway, taking } from "./rules.js";
import { winningTakes } from "./schwenk.js";

/** A heap's row takes about as much memory as the values of this many of its moves. */
const MOVES_TO_A_ROW = 48;

const mostOf = ({ heap, cap }: Capped): number => Math.max(Number(mostTaken(heap, cap)), 0);

/** The value after a take, and after none the position's own. */
type After = (at: Capped, taken: number) => number;

/** For a few positions, only the values of their options are kept. */
async function afterFew(
  positions: readonly Capped[],
  coming: (first: number) => AsyncIterable<CapRows>,
  inRows: (rows: CapRows) => After,
): Promise<After> {
  const kept = new Map(positions.map((at) => [at, new Uint16Array(mostOf(at) + 1)]));
  const first = Math.min(...positions.map((at) => Number(at.heap) - mostOf(at)));
  for await (const rows of coming(first)) {
    const after = inRows(rows);
    for (const [at, values] of kept) {
      const above = Number(at.heap) - rows.from;
      const least = Math.max(above - rows.ends.length + 1, 0);
      const most = Math.min(above, values.length - 1);
      for (let taken = least; taken <= most; taken++) values[taken] = after(at, taken);
    }
  }
  return (at, taken) => (kept.get(at) as Uint16Array)[taken];
}

async function component(
  rules: TakeAway,
  positions: readonly Capped[],
  context: Context,
): Promise<Component<Capped>> {
  const { heap: greatest } = await context.locate(
    rules,
    greatestOf(positions.map((at) => at.heap)),
  );
  const end = Number(greatest) + 1;
  const nextCap = capFunction(rules, end);
  const coming = (first: number): AsyncIterable<CapRows> => context.capRows(rules, first, end);
  const inRows =
    (rows: CapRows): After =>
    (at, taken) =>
      valueUnder(rows, Number(at.heap) - taken, taken > 0 ? nextCap(taken) : mostOf(at));
  const after =
    positions.length > MOVES_TO_A_ROW
      ? inRows(await joinRows(coming(0)))
      : await afterFew(positions, coming, inRows);
  return {
    valueAt: (at) => BigInt(after(at, 0)),
    valueAfter: (at, { to: [left = 0n] }) => BigInt(after(at, Number(at.heap - BigInt(left)))),
    *movesTo(at, value) {
      const most = mostOf(at);
      const wanted = Number(value);
      for (let taken = 1; taken <= most; taken++)
        if (after(at, taken) === wanted) yield taking(rules, at.heap, BigInt(taken));
    },
  };
}

export const takeAwaySums: Partial<SumSolver<TakeAway, Capped>> = {
  component,
  async value(rules, at, context) {
    const heap = Number((await context.locate(rules, at.heap)).heap);
    let value = 0;
    for await (const rows of context.capRows(rules, heap, heap + 1))
      value = valueUnder(rows, heap, mostOf(at));
    return BigInt(value);
  },
  theorem(rules, { heap, cap }, context) {
    if (context.reaches(rules, heap)) return undefined;
    const name = "Schwenk's theorem";
    const why = `${name} tells only who wins it alone, and with which moves.`;
    return {
      name,
      obstacle: context.pastTable(rules, heap, why),
      get winningMoves() {
        return winningTakes(rules, heap, cap).map((taken) => taking(rules, heap, taken));
      },
    };
  },
  // Every heap under every cap up to the heap.
  extent(_rules, at) {
    const size = Number(at.heap);
    const count = ((size + 1) * (size + 2)) / 2;
    return {
      count,
      moves: (count * size) / 3,
      *sums() {
        yield [];
        for (let heap = 1n; heap <= at.heap; heap++)
          for (let cap = 0n; cap <= heap; cap++) yield [{ heap, cap }];
      },
    };
  },
};
