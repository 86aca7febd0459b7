// For the outcomes of a board: a clause that takes any multiple of a vector needs only its nearest losing option.
//
// Each position has a gap for each such ray: how many times the vector must be taken to reach a
// losing position. It is 1 more than the gap one vector back, unless that position itself loses.

import { cellsOf, type Shape } from "../../../base/board.js";
import { slopeOf, type Term } from "../../../formula/term.js";
import type { Clause } from "../clause.js";
import type { Local } from "./emitter.js";
import { cellAt, type MexSetting } from "./mex.js";
import type { Operand } from "./writer.js";

export const NO_GAP = 2 ** 31 - 2;
const MOST_BACK = 2 ** 24;

export interface Ray {
  readonly vector: readonly number[];
  /** How far apart in the table the positions of a line are. */
  readonly back: number;
}

/** Whether the term is just the name, less a multiple of `counter`. */
function isNameLessMultiple(term: Term, name: string, counter: string): boolean {
  if (term === name) return true;
  if (typeof term !== "object" || term[0] !== "-" || term[1] !== name) return false;
  const taken = term[2];
  if (typeof taken !== "object") return taken === counter;
  const factors = taken[0] === "*" ? [taken[1], taken[2]] : [];
  return factors.includes(counter) && factors.some((factor) => typeof factor === "number");
}

/** The clause must be whole, with what it can of its test moved into its range. */
export function rayOf(clause: Clause, names: readonly string[], shape: Shape): Ray | undefined {
  const { loops, parts, test } = clause;
  if (loops.length !== 1 || loops[0].source !== "range" || test !== undefined) return undefined;
  const { name } = loops[0];
  if (!parts.every((part, axis) => isNameLessMultiple(part, names[axis], name))) return undefined;
  const vector = parts.map((part) => 0 - slopeOf(part, name));
  const back = vector.reduce((sum, entry, axis) => sum + entry * cellsOf(shape.slice(axis + 1)), 0);
  const isRay = vector.every((entry) => entry >= 0) && back > 0 && back <= MOST_BACK;
  return isRay ? { vector, back } : undefined;
}

/** The clause with one move at most: to the nearest losing option, or else its first. Where that does not settle it, it has them all. */
export function withOneMove(clause: Clause, gap: string): Clause {
  const [loop] = clause.loops;
  const [first, last] = loop.terms;
  const isSettled: Term = ["&&", [">=", first, 1], [">=", gap, first]];
  const chosen: Term = ["?", ["<=", gap, last], gap, first];
  const terms: Term[] = [
    ["?", isSettled, chosen, first],
    ["?", isSettled, ["min", chosen, last], last],
  ];
  return { ...clause, loops: [{ ...loop, terms }] };
}

/** Writes the code that sets the current position's gap. It must run for every position, in order. */
export function writeGap(
  setting: MexSetting,
  { vector, back }: Ray,
  heaps: readonly Local[],
  gap: Local,
): void {
  const { writer, index } = setting;
  const op = (name: string, ...operands: Operand[]) => writer.op("i32", name, ...operands);
  const length = 2 ** Math.ceil(Math.log2(back + 1));
  const ring = writer.arena.take(4 * length);
  const slotOf = (place: Operand): Operand => op("shl", op("and", place, length - 1), 2);
  const fits = vector
    .map((entry, axis): Operand => op("ge_u", heaps[axis], entry))
    .reduce((all, each) => op("and", all, each));
  writer.assign(gap, NO_GAP);
  writer.onlyIf(fits, () => {
    const earlier = op("sub", index, back);
    writer.assign(gap, writer.loaded(4, slotOf(earlier), ring));
    writer.increase(gap, op("ne", gap, NO_GAP));
    writer.assign(gap, writer.either("i32", cellAt(setting, earlier), gap, 1));
  });
  writer.put(4, slotOf(index), ring, gap);
}
