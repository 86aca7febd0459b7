// The end of a pass over a table: its statistics, as JSON or for reading.

import { placeIn } from "../../base/board.js";
import { InputError } from "../../base/errors.js";
import type { Statistics } from "../../index.js";
import { columnLines, toLines } from "./print.js";

export interface StatsFlags {
  readonly stats?: boolean;
  readonly mod?: string;
}

export const MOD_HELP = "with --stats, count the losing heaps by their remainder on division by m";

export function checkStatsFlags({ stats, mod }: StatsFlags): void {
  if (mod !== undefined && !stats)
    throw new InputError("--mod is part of the statistics, so it needs --stats.");
}

export function* describeTotals({
  histogram,
  firstHeaps,
  residues,
  shape,
  unlisted,
  ...figures
}: Omit<Partial<Statistics>, "count">): Generator<string> {
  const placeOf = (heap: number): number | string => (shape ? `(${placeIn(shape, heap)})` : heap);
  yield toLines({ shape: shape?.join("x"), ...figures });
  if (histogram && firstHeaps)
    yield* columnLines(["value", "heaps", "first heap"], histogram.length, (value) => [
      value,
      histogram[value],
      histogram[value] > 0 ? placeOf(firstHeaps[value]) : "-",
    ]);
  if (unlisted) yield `and ${unlisted} heaps of greater values, which are not listed\n`;
  if (residues)
    yield* columnLines([`mod ${residues.length}`, "losing heaps"], residues.length, (rest) => [
      rest,
      residues[rest],
    ]);
}
