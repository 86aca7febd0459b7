// Which cells of a picture are in sight. The link holds that.

import { amend, state } from "../link.js";

export interface Sight {
  readonly from: number;
  readonly to: number;
}

/** The fields of the link that hold the two ends of one axis. */
export type SightFields = readonly [from: string, to: string];

const LEAST_CELLS = 8;

export const holds = ({ from, to }: Sight, cell: number): boolean => cell >= from && cell < to;

/** The nearest that lies within `cells`. */
export function sightOf(from: number, to: number, cells: number): Sight {
  const span = Math.min(Math.max(Math.round(to - from), LEAST_CELLS), cells);
  const first = Math.min(Math.max(Math.round(from), 0), cells - span);
  return { from: first, to: first + span };
}

export function sightIn([from, to]: SightFields, cells: number): Sight {
  const fields = state.value.fields[state.value.view];
  return sightOf(Number(fields[from]) || 0, Number(fields[to]) || cells, cells);
}

export function look([from, to]: SightFields, sight: Sight): void {
  amend({ [from]: String(sight.from), [to]: String(sight.to) });
}

/** So many times as wide. It closes in on the chosen cell, if that is in sight. */
export function zoomed(sight: Sight, factor: number, chosen: number, cells: number): Sight {
  const { from, to } = sight;
  const middle = holds(sight, chosen) ? chosen + 0.5 : (from + to) / 2;
  const half = Math.max(factor * (to - from), LEAST_CELLS) / 2;
  return sightOf(middle - half, middle + half, cells);
}

/** Each end is moved by so many times the width. */
export function moved({ from, to }: Sight, left: number, right: number, cells: number): Sight {
  return sightOf(from + left * (to - from), to + right * (to - from), cells);
}

export function bringIntoSight(fields: SightFields, cell: number, cells: number): void {
  const { from, to } = sightIn(fields, cells);
  if (cell < from || (cell >= to && cell < cells))
    look(fields, sightOf(cell - (to - from) / 2, cell + (to - from) / 2, cells));
}

/** Those of a view's main picture have no prefix. */
export function sightFields(prefix: string): Record<"x" | "y", SightFields> {
  return { x: [`${prefix}from`, `${prefix}to`], y: [`${prefix}top`, `${prefix}bottom`] };
}
