// A drawing between two axes of whole numbers, each of which has an equal share of its side.

import { ticks } from "d3-array";
import type { ComponentChildren, JSX } from "preact";
import { spell } from "./words.js";

export interface Axis {
  readonly name: string;
  readonly from: number;
  readonly to: number;
  /** How much one cell spans: 1 by default, and 0 on an axis that has no cells. */
  readonly step?: number;
  /** A word for each number, in place of the numbers. */
  readonly words?: readonly string[];
}

/** How far along its axis a point lies, for a style sheet. */
export const shareOf = ({ from, to }: Pick<Axis, "from" | "to">, point: number): string =>
  `${(100 * (point - from)) / (to - from)}%`;

/** The style that puts a mark on a cell of a drawing whose y runs down, if the cell is in it. */
export function boxOf(
  x: Axis,
  y: Axis,
  across: number,
  down: number,
): Record<string, string> | false {
  if (across < x.from || across >= x.to || down < y.from || down >= y.to) return false;
  const middleOf = ({ from, step = 1 }: Axis, point: number): number =>
    point - ((point - from) % step) + step / 2;
  return {
    left: shareOf(x, middleOf(x, across)),
    top: shareOf(y, middleOf(y, down)),
    width: shareOf(x, x.from + (x.step ?? 1)),
    height: shareOf(y, y.from + (y.step ?? 1)),
  };
}

/** Where an event lies in the element that hears it, as a share of its width and of its height. */
export function pointIn({ currentTarget, clientX, clientY }: MouseEvent): [number, number] {
  const { left, top, width, height } = (currentTarget as Element).getBoundingClientRect();
  const inside = (share: number): number => Math.min(Math.max(share, 0), 1 - 1e-9);
  return [inside((clientX - left) / width), inside((clientY - top) / height)];
}

function Ticks({ axis, side }: { axis: Axis; side: "left" | "top" | "bottom" }): JSX.Element {
  const isAcross = side === "left";
  const { from, to, step = 1, words } = axis;
  const points = ticks(from, to - step, isAcross && to > 1e5 ? 2 : 4).filter(Number.isInteger);
  const compact = (point: number): string =>
    point.toLocaleString("en", { notation: "compact", maximumFractionDigits: 2 });
  const isShort = !isAcross && new Set(points.map(compact)).size === points.length;
  return (
    <div class={isAcross ? "ticks across" : `ticks from-${side}`}>
      {points.map((point) => (
        <span key={point} style={{ [side]: shareOf(axis, point + step / 2) }}>
          {words?.[point] ?? (isShort ? compact(point) : spell(point))}
        </span>
      ))}
    </div>
  );
}

interface AxesProps {
  readonly x: Axis;
  readonly y: Axis;
  /** Whether y runs down the page. */
  readonly down?: boolean;
  readonly children: ComponentChildren;
}

export function Axes({ x, y, down, children }: AxesProps): JSX.Element {
  return (
    <div class="axes">
      <span class="y-name">{y.name}</span>
      <Ticks axis={y} side={down ? "top" : "bottom"} />
      <div class="drawing">{children}</div>
      <Ticks axis={x} side="left" />
      <span class="x-name">{x.name}</span>
    </div>
  );
}
