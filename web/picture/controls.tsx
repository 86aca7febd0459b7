// The buttons that move a picture, for the keyboard and for fingers.

import type { JSX } from "preact";
import { Step } from "../form.js";
import type { Axis } from "./scene.js";
import { moved, type Sight, zoomed } from "./sight.js";

interface ControlsProps {
  readonly axes: readonly Axis[];
  readonly sights: readonly Sight[];
  /** The cell that zooming closes in on. */
  readonly chosen: readonly number[];
  readonly runsUp: boolean;
  onLook(sights: Sight[]): void;
}

export function Controls({ axes, sights, chosen, runsUp, onLook }: ControlsProps): JSX.Element {
  const zoom = (factor: number): Sight[] =>
    sights.map((sight, axis) =>
      axes[axis].isFixed ? sight : zoomed(sight, factor, chosen[axis], axes[axis].cells),
    );
  const pan = (...shifts: number[]): Sight[] =>
    shifts.map((shift, axis) => moved(sights[axis], shift, shift, axes[axis].cells));
  const factor = axes[1].isFixed ? 4 : 2;
  const up = runsUp ? 0.5 : -0.5;
  const actions: Record<string, Sight[]> = {
    "Zoom in": zoom(1 / factor),
    "Zoom out": zoom(factor),
    All: axes.map(({ cells }) => ({ from: 0, to: cells })),
    Left: pan(-0.5, 0),
    Right: pan(0.5, 0),
    ...(!axes[1].isFixed && { Up: pan(0, up), Down: pan(0, -up) }),
  };
  const isSame = (next: Sight[]): boolean =>
    next.every(({ from, to }, axis) => from === sights[axis].from && to === sights[axis].to);
  return (
    <>
      {Object.entries(actions).map(([name, next]) => (
        <Step key={name} isOff={isSame(next)} onStep={() => onLook(next)}>
          {name}
        </Step>
      ))}
    </>
  );
}
