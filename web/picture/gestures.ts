// What a pointer does on a picture: a click picks, a drag moves or with Shift zooms, and so does a pinch.

import { type Signal, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { type Side, sightOfBlock } from "./scene.js";
import { moved, type Sight, sightOf } from "./sight.js";

/** How far along x and y, from 0 to 1. */
export type Point = readonly number[];

interface Pressed {
  readonly point: Point;
  readonly sights: readonly Sight[];
  readonly isBox: boolean;
}

interface Target {
  readonly sides: readonly Side[];
  /** How many cells each axis has in all. */
  readonly cells: readonly number[];
  readonly runsUp: boolean;
  onLook(sights: Sight[]): void;
  onPick?(x: Sight, y: Sight): void;
}

interface Gestures {
  readonly handlers: JSX.IntrinsicElements["div"];
  readonly pointed: Signal<Point | undefined>;
  /** Where the drag of a box began. */
  readonly boxFrom: Point | undefined;
}

/** A shorter drag is a click. */
const LEAST_DRAG_PIXELS = 5;

export const cellsAt = (sides: readonly Side[], point: Point): Sight[] =>
  sides.map((side, axis) => sightOfBlock(side, Math.floor(point[axis] * side.blocks)));

const inside = (point: Point): Point =>
  point.map((share) => Math.min(Math.max(share, 0), 1 - 1e-9));

export function useGestures({ sides, cells, runsUp, onLook, onPick }: Target): Gestures {
  const pointed = useSignal<Point | undefined>(undefined);
  const pressed = useSignal<Pressed | undefined>(undefined);
  const hasMoved = useSignal(false);
  function pointOf({ currentTarget, clientX, clientY }: MouseEvent): Point {
    const { left, top, width, height } = (currentTarget as Element).getBoundingClientRect();
    const down = (clientY - top) / height;
    return [(clientX - left) / width, runsUp ? 1 - down : down];
  }
  function zoomToBox(start: Point, end: Point): void {
    const [first, last] = [start, end].map((corner) => cellsAt(sides, corner));
    onLook(
      cells.map((count, axis) =>
        sightOf(
          Math.min(first[axis].from, last[axis].from),
          Math.max(first[axis].to, last[axis].to),
          count,
        ),
      ),
    );
  }
  const handlers: Gestures["handlers"] = {
    // A pinch comes as a wheel with Ctrl. The wheel alone scrolls the page.
    onWheel(event) {
      if (!event.ctrlKey) return;
      event.preventDefault();
      const shrink = event.deltaY > 0 ? -0.25 : 0.2;
      onLook(
        inside(pointOf(event)).map((share, axis) =>
          moved(sides[axis], share * shrink, (share - 1) * shrink, cells[axis]),
        ),
      );
    },
    onPointerDown(event) {
      if (event.isTrusted) event.currentTarget.setPointerCapture(event.pointerId);
      pointed.value = inside(pointOf(event));
      pressed.value = { point: pointed.value, sights: sides, isBox: event.shiftKey };
      hasMoved.value = false;
    },
    onPointerMove(event) {
      const point = pointOf(event);
      pointed.value = inside(point);
      if (!pressed.value) return;
      const { sights, isBox } = pressed.value;
      const shifts = pressed.value.point.map((start, axis) => start - point[axis]);
      if (shifts.some((shift, axis) => Math.abs(shift) * sides[axis].pixels > LEAST_DRAG_PIXELS))
        hasMoved.value = true;
      if (hasMoved.value && !isBox)
        onLook(shifts.map((shift, axis) => moved(sights[axis], shift, shift, cells[axis])));
    },
    onPointerUp(event) {
      const start = pressed.value;
      pressed.value = undefined;
      if (!start) return;
      const [x, y] = cellsAt(sides, start.point);
      if (!hasMoved.value) onPick?.(x, y);
      else if (start.isBox) zoomToBox(start.point, inside(pointOf(event)));
    },
    onPointerLeave({ pointerType }) {
      // A finger leaves as soon as it has tapped.
      if (pointerType !== "touch") pointed.value = undefined;
      pressed.value = undefined;
    },
  };
  return { handlers, pointed, boxFrom: pressed.value?.isBox ? pressed.value.point : undefined };
}
