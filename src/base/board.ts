// A board is a table whose positions have two or three heaps. They are numbered with the last heap fastest.

/** How many values each heap takes. */
export type Shape = readonly number[];

export const cellsOf = (shape: Shape): number => shape.reduce((cells, side) => cells * side, 1);

/** Infinity for a position outside the board. */
export function indexIn(shape: Shape, place: readonly number[]): number {
  let index = 0;
  for (const [axis, side] of shape.entries()) {
    if (place[axis] >= side) return Infinity;
    index = index * side + place[axis];
  }
  return index;
}

export function placeIn(shape: Shape, index: number): number[] {
  const place = [...shape];
  let rest = index;
  for (let axis = shape.length - 1; axis >= 0; axis--) {
    place[axis] = rest % shape[axis];
    rest = (rest - place[axis]) / shape[axis];
  }
  return place;
}
