// Every picture of the page: a scene with its axes, its key, a readout, and the ways to move and save it.

import { batch, useSignal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { DownloadButton } from "../download.js";
import { spell } from "../words.js";
import type { KeyEntry } from "./colours.js";
import { Controls } from "./controls.js";
import { draw } from "./draw.js";
import { cellsAt, type Point, useGestures } from "./gestures.js";
import { percent } from "./marks.js";
import { pngOf } from "./png.js";
import { type Scene, type Side, sideOf } from "./scene.js";
import { look, type Sight, sightFields, sightIn } from "./sight.js";
import { LETTER_PIXELS, type Tick, ticksOf } from "./ticks.js";

interface PictureProps {
  readonly id: string;
  readonly label: string;
  /** It is drawn again whenever this is another object. */
  readonly scene: Scene;
  /** What the link's fields for its sight start with. */
  readonly prefix: string;
  /** The most pixels. By default as many as it is wide. */
  readonly height?: number;
  /** The name of its PNG. */
  readonly file: string;
  /** What a click does. */
  readonly hint?: string;
  readonly chosen?: readonly number[];
  onPick?(x: Sight, y: Sight): void;
  over?(sides: readonly Side[]): ComponentChildren;
}

/** Beside the drawing: the name of y and the gap to its labels, and the half of a label past the end of x. */
const MARGIN_PIXELS = 52;

function Ticks({ ticks, side }: { ticks: Tick[]; side: string }): JSX.Element {
  return (
    <div class={`ticks from-${side}`}>
      {ticks.map(({ label, share }) => (
        <span key={share} style={{ [side]: percent(share) }}>
          {label}
        </span>
      ))}
    </div>
  );
}

function Key({ entries }: { entries: readonly KeyEntry[] }): JSX.Element {
  return (
    <div class="row key">
      {entries.map(({ colours, words }) => (
        <span key={words}>
          {colours.map((background, place) => (
            <i key={place} style={{ background }} />
          ))}{" "}
          {words}
        </span>
      ))}
    </div>
  );
}

function mergingOf({ merging, hasBars }: Scene, sides: readonly Side[]): KeyEntry[] {
  const [across, down] = sides.map(({ cellsInBlock }) => cellsInBlock);
  // A bar has a height, and no cells.
  if (across === 1 && (down === 1 || hasBars)) return [];
  const words = `Cells are merged, ${spell(across)} across and ${spell(down)} down. Each block shows ${merging}.`;
  return [{ colours: [], words }];
}

function Box({ from, to, scene }: { from: Point; to: Point; scene: Scene }): JSX.Element {
  const [left, start] = from.map((share, axis) => percent(Math.min(share, to[axis])));
  const [width, height] = from.map((share, axis) => percent(Math.abs(share - to[axis])));
  const rows = scene.y.isFixed ? { top: 0 } : { [scene.runsUp ? "bottom" : "top"]: start, height };
  return <div class="band" style={{ left, width, top: "auto", ...rows }} />;
}

export function Picture(props: PictureProps): JSX.Element {
  const { id, label, scene, prefix, file, hint = "", chosen = [], onPick, over } = props;
  const figure = useRef<HTMLElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const width = useSignal(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => {
      requestAnimationFrame(() => {
        width.value = Math.floor(contentRect.width);
      });
    });
    width.value = figure.current?.clientWidth ?? 0;
    observer.observe(figure.current as HTMLElement);
    return () => observer.disconnect();
  }, []);

  const axes = [scene.x, scene.y];
  const fields = Object.values(sightFields(prefix));
  const sights = axes.map(({ cells, isFixed }, axis) =>
    isFixed ? { from: 0, to: cells } : sightIn(fields[axis], cells),
  );
  const { runsUp = false } = scene;
  const isEven = scene.dot === undefined;
  const height = props.height ?? Math.max(width.value - 2 * MARGIN_PIXELS + 24, 1);
  const y = sideOf(sights[1], height, isEven);
  const yTicks = ticksOf(scene.y, y, false);
  const labelPixels = LETTER_PIXELS * Math.max(4, ...yTicks.map(({ label }) => label.length));
  const x = sideOf(sights[0], Math.max(width.value - MARGIN_PIXELS - labelPixels, 1), isEven);
  const sides = [x, y];
  const view = JSON.stringify(sides);

  const drawn = useSignal<{ scene?: Scene; view?: string; key: readonly KeyEntry[] }>({ key: [] });
  useLayoutEffect(() => {
    const stop = new AbortController();
    if (width.value > 0)
      draw(canvas.current as HTMLCanvasElement, scene, sides, stop.signal).then(
        (key) => {
          drawn.value = { scene, view, key };
        },
        (error: unknown) => stop.signal.aborted || reportError(error),
      );
    return () => stop.abort();
  }, [scene, view]);
  const isBusy = drawn.value.scene !== scene || drawn.value.view !== view;
  const notes = [...drawn.value.key, ...mergingOf(scene, sides)];

  function onLook(next: Sight[]): void {
    batch(() => {
      for (const axis of axes.keys()) if (!axes[axis].isFixed) look(fields[axis], next[axis]);
    });
  }
  const cells = axes.map((axis) => axis.cells);
  const { handlers, pointed, boxFrom } = useGestures({ sides, cells, runsUp, onLook, onPick });
  const under = pointed.value && cellsAt(sides, pointed.value);
  const movesDown = y.to - y.from < scene.y.cells;
  const style = {
    width: `${x.pixels}px`,
    height: `${y.pixels}px`,
    touchAction: movesDown ? "none" : "pan-y",
  };
  const make = (): Promise<Blob> => pngOf(canvas.current as HTMLCanvasElement, scene, sides, notes);
  return (
    <figure id={`${id}-figure`} ref={figure}>
      <div class="axes" style={{ "--labels": `${labelPixels}px`, "--height": `${height}px` }}>
        <span class="y-name">{scene.y.name}</span>
        <Ticks ticks={yTicks} side={runsUp ? "bottom" : "top"} />
        <div id={id} class="drawing" style={style} aria-busy={isBusy} {...handlers}>
          <canvas ref={canvas} role="img" aria-label={label} />
          {over?.(sides)}
          {boxFrom && pointed.value && <Box from={boxFrom} to={pointed.value} scene={scene} />}
        </div>
        <Ticks ticks={ticksOf(scene.x, x, true)} side="left" />
        <span class="x-name">{scene.x.name}</span>
      </div>
      <Key entries={notes} />
      <div class="row controls">
        <Controls axes={axes} sights={sights} chosen={chosen} runsUp={runsUp} onLook={onLook} />
        <DownloadButton
          source={scene}
          offer={{ label: "PNG", name: file, extension: "png", make }}
          isOff={isBusy}
        />
      </div>
      <p id={`${id}-note`} class="note readout">
        {under
          ? scene.describe(under[0], under[1])
          : `Drag to move. Drag with Shift, or scroll with Ctrl, to zoom. ${hint}`}
      </p>
    </figure>
  );
}
