// What lies over a picture.

import type { JSX } from "preact";
import { blockOf, type Side, shareOf } from "./scene.js";
import type { Sight } from "./sight.js";

export const percent = (share: number): string => `${100 * share}%`;

interface MarkProps {
  readonly kind: string;
  readonly sides: readonly Side[];
  /** A column, and a row that is counted from the top. */
  readonly cell: readonly number[];
}

export function Mark({ kind, sides, cell }: MarkProps): JSX.Element | null {
  const [x, y] = sides;
  const [column, row] = sides.map((side, axis) => blockOf(side, cell[axis]));
  if (column === undefined || row === undefined) return null;
  const style = {
    left: percent((column + 0.5) / x.blocks),
    top: percent((row + 0.5) / y.blocks),
    width: percent(1 / x.blocks),
    height: percent(1 / y.blocks),
  };
  return <i class={`mark ${kind}`} style={style} />;
}

interface BandProps extends Sight {
  readonly x: Side;
  readonly kind: string;
  readonly name?: string;
}

/** Some columns. */
export function Band({ x, from, to, kind, name }: BandProps): JSX.Element | null {
  const left = Math.max(shareOf(x, from), 0);
  const right = Math.min(shareOf(x, to), 1);
  if (!(from < x.to && to > x.from)) return null;
  return (
    <div class={`band ${kind}`} style={{ left: percent(left), width: percent(right - left) }}>
      {name && <span class={left > 0.5 ? "late" : ""}>{name}</span>}
    </div>
  );
}
