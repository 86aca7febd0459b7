// A board as the kernels see it: with three axes, wide enough to hold every option, and with its lines numbered.

import type { Shape } from "../../base/board.js";
import type { Fields } from "../../engine/struct.js";
import type { Vector, Vectors } from "./rules.js";

export interface Geometry {
  /** The sides that were asked for, and those that are computed. */
  readonly asked: Shape;
  readonly sides: Shape;
  /** Only those that fit. The steps along a row come first. */
  readonly steps: readonly Vector[];
  readonly rays: readonly Vector[];
}

const leadOf = (vector: Vector): number => vector.findIndex((entry) => entry !== 0);

/** Whether every move leads to an earlier position, in the order of a table. */
export const isInOrder = ({ steps, rays }: Vectors): boolean =>
  [...steps, ...rays].every((vector) => vector[leadOf(vector)] > 0);

/** How many times a ray can be taken within the sides. */
export function reachOf(ray: Vector, sides: Shape): number {
  return Math.min(
    ...ray.map((entry, axis) =>
      entry === 0 ? Infinity : Math.floor((sides[axis] - 1) / Math.abs(entry)),
    ),
  );
}

/** A move that adds to a heap takes from an earlier one, which bounds what it can add in all. */
function widened(asked: Shape, vectors: readonly Vector[]): number[] {
  const sides = [...asked];
  for (let axis = 1; axis < 3; axis++) {
    for (let lead = 0; lead < axis; lead++) {
      const gains = vectors
        .filter((vector) => leadOf(vector) === lead && vector[lead] < sides[lead])
        .map((vector) => Math.ceil((-vector[axis] * (sides[lead] - 1)) / vector[lead]));
      sides[axis] += Math.max(0, ...gains);
    }
  }
  return sides;
}

/** The vectors must be in order. */
export function geometryOf(rules: Vectors, shape: Shape): Geometry {
  const lifted = (given: Vector, middle = 0): Vector =>
    given.length === 2 ? [given[0], middle, given[1]] : given;
  const steps = rules.steps.map((step) => lifted(step));
  const rays = rules.rays.map((ray) => lifted(ray));
  const asked = lifted(shape, 1);
  const sides = widened(asked, [...steps, ...rays]);
  const fits = (vector: Vector): boolean => reachOf(vector, sides) > 0;
  return { asked, sides, steps: steps.filter(fits), rays: rays.filter(fits) };
}

/** With each ray that can be taken at most so many times as that many steps. */
export function withShortRaysAsSteps(geometry: Geometry, most: number): Geometry {
  const { sides, steps, rays } = geometry;
  const isShort = (ray: Vector): boolean => reachOf(ray, sides) <= most;
  const multiples = rays
    .filter(isShort)
    .flatMap((ray) =>
      Array.from({ length: reachOf(ray, sides) }, (_, index) =>
        ray.map((entry) => entry * (index + 1)),
      ),
    );
  const all = [...steps, ...multiples].sort((a, b) => leadOf(b) - leadOf(a));
  return { ...geometry, steps: all, rays: rays.filter((ray) => !isShort(ray)) };
}

export function hasNegativeEntry({ steps, rays }: Geometry): boolean {
  return [...steps, ...rays].some((vector) => vector.some((entry) => entry < 0));
}

/** Whether nothing changes when the heaps of two axes are exchanged. */
export function mayExchange(geometry: Geometry, first: number, second: number): boolean {
  const { sides, steps, rays } = geometry;
  const exchanged = (vector: Vector): Vector =>
    vector.with(first, vector[second]).with(second, vector[first]);
  const isClosed = (list: readonly Vector[]): boolean => {
    const known = new Set(list.map(String));
    return list.every((vector) => known.has(String(exchanged(vector))));
  };
  return (
    sides[first] === sides[second] &&
    !hasNegativeEntry(geometry) &&
    isClosed(steps) &&
    isClosed(rays)
  );
}

/** No value is greater: a position has no more options, and with no negative entry no play is longer. */
export function greatestValueIn(geometry: Geometry): number {
  const { sides, steps, rays } = geometry;
  const options = rays.reduce((sum, ray) => sum + reachOf(ray, sides), steps.length + 1);
  return hasNegativeEntry(geometry) ? options : Math.min(options, sides[0] + sides[1] + sides[2]);
}

export interface Lines {
  readonly count: number;
  readonly strips: number;
  readonly numberings: Fields<"Ray">[];
}

/** Shorter strips are joined, so that their streaks take less memory than their lines. */
const LEAST_STRIP_LINES = 256;

/**
 * A line is named by where it would come to by taking its ray until the ray's first heap is too small.
 * The lines of a row's cells are then consecutive, unless the ray runs along the row.
 */
function numberingOf(
  ray: Vector,
  sides: Shape,
  first: number,
  firstStreak: number,
): [Fields<"Ray">, number] {
  const lead = leadOf(ray);
  const divisor = ray[lead];
  const rounds = Math.floor((sides[lead] - 1) / divisor);
  const factors = [0, 0, 0];
  let base = first;
  let perTurn = 0;
  let count = 1;
  for (const axis of [2, 1, 0]) {
    factors[axis] = count;
    perTurn -= ray[axis] * count;
    if (axis > lead) base += Math.max(ray[axis], 0) * rounds * count;
    count *= axis === lead ? divisor : sides[axis] + Math.abs(ray[axis]) * rounds;
  }
  const stripLines = Math.max(factors[1], LEAST_STRIP_LINES);
  if (divisor === 1) factors[lead] += perTurn;
  const [perX, perY, perZ] = factors;
  const [x, y, z] = ray;
  const sorts = Number(y > x) + 2 * Number(z > y) + 4 * Number(z > x);
  return [
    {
      base,
      perX,
      perY,
      perZ,
      lead,
      divisor,
      perTurn,
      sorts,
      firstLine: first,
      stripLines,
      firstStreak,
    },
    count,
  ];
}

/** With `isMirrored`, a ray shares its lines with its mirror image in the diagonal. `gap` lines lie unused round each ray's. */
export function linesOf(
  rays: readonly Vector[],
  sides: Shape,
  isMirrored: boolean,
  gap = 0,
): Lines {
  const numberings: Fields<"Ray">[] = [];
  let count = gap;
  let strips = 0;
  for (const ray of rays) {
    if (isMirrored && ray[0] < ray[2]) continue;
    const [own, lines] = numberingOf(ray, sides, count, strips);
    strips += Math.ceil(lines / own.stripLines);
    count += lines + gap;
    numberings.push(own);
    if (isMirrored && ray[0] > ray[2])
      numberings.push({ ...own, perX: own.perZ, perZ: own.perX, lead: 2 });
  }
  return { count, strips, numberings };
}
