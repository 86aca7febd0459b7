// The first rows of a game on two heaps, as a finite machine that takes a column in each step.
//
// Within those rows, a ray across them is only a few steps. So under steps, the next column follows
// from the last few. Wythoff's game also has a ray along each row, for which the state has the values
// that each row still lacks. Counted from the column, those lie within bounds (Landman, 2002).

import type { Rules } from "../../game/ruleset.js";
import { withoutMisere } from "../misere/rules.js";
import { isInOrder } from "./geometry.js";
import { isWythoff, type Vectors } from "./rules.js";

export interface RowMachine {
  /** How many columns back an option can lie, and at least 1. */
  readonly window: number;
  /** 1 if values grow with the column, and else 0. */
  readonly slope: number;
}

/** `heaps` name the last of the rows. Undefined if they make no such machine. */
export function rowMachineOf(
  game: Rules,
  [last, second]: readonly number[],
): RowMachine | undefined {
  const rules = withoutMisere(game) as Vectors;
  if (rules.ruleset !== "vectors" || second !== undefined || !isInOrder(rules)) return undefined;
  if (rules === game && isWythoff(rules)) return { window: Math.max(last, 1), slope: 1 };
  if (rules.rays.some(([x]) => x === 0)) return undefined;
  const backs = [
    ...rules.steps.map(([x, y]) => (x <= last ? y : 0)),
    ...rules.rays.map(([x, y]) => y * Math.floor(last / x)),
  ];
  return { window: Math.max(1, ...backs), slope: 0 };
}
