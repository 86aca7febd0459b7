// The winning moves of one position, from a pass over a board that has one losing position in a row at most.

import { cellsOf, placeIn } from "../../base/board.js";
import { shapeHolding } from "../../game/boardComponent.js";
import type { Left } from "../../game/ruleset.js";
import type { Context } from "../../game/solver.js";
import { geometryOf, isInOrder } from "./geometry.js";
import { planBoard } from "./plan.js";
import { isMultiple, type Vectors } from "./rules.js";

/** About half a minute's work. */
const MOST_ROWS = 2 ** 25;

/** Undefined unless it is a move. Moves go by their step or ray, and then by what they take. */
function orderOf({ steps, rays }: Vectors, taken: number[]): [number, number] | undefined {
  const step = steps.findIndex((each) => each.every((entry, axis) => entry === taken[axis]));
  if (step >= 0) return [step, 0];
  const ray = rays.findIndex((each) => isMultiple(taken, each));
  return ray < 0 ? undefined : [steps.length + ray, Math.max(...taken)];
}

function hasValuesInReach(rules: Vectors, shape: number[], context: Context): boolean {
  try {
    context.checkBoard(rules, shape);
    return true;
  } catch {
    return false;
  }
}

/** A limit or a kernel that is given is for the values. */
export async function movesByOutcomes(
  rules: Vectors,
  at: bigint[],
  context: Context,
): Promise<Left[] | undefined> {
  const holding = shapeHolding([at]);
  if ((context.limit ?? context.kernel) !== undefined || !isInOrder(rules)) return undefined;
  if (cellsOf(holding) > 2 ** 53 || hasValuesInReach(rules, holding, context)) return undefined;
  const { sides } = geometryOf(rules, holding);
  const shape = at.length === 2 ? [sides[0], sides[2]] : sides;
  const plan = planBoard(rules, shape, "outcomes");
  const isQuick = plan.kernel === "losing-lines" && sides[0] * sides[1] <= MOST_ROWS;
  if (!isQuick || cellsOf(shape) > 2 ** 53 || plan.lines.count >= 2 ** 31) return undefined;
  const heaps = at.map(Number);
  const found: { to: bigint[]; order: [number, number] }[] = [];
  for await (const indexes of context.losing(rules, shape)) {
    for (const index of indexes) {
      const place = placeIn(shape, index);
      const order = orderOf(
        rules,
        heaps.map((heap, axis) => heap - place[axis]),
      );
      if (order) found.push({ to: place.map(BigInt), order });
    }
  }
  found.sort(({ order: a }, { order: b }) => a[0] - b[0] || a[1] - b[1]);
  return found.map(({ to }) => ({ to }));
}
