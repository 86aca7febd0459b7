// The value of each heap, as a plot that can be zoomed.

import { useSignal } from "@preact/signals";
import { picture, type Values } from "grundy-wasm";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Axes, pointIn, shareOf } from "../axes.js";
import { paint } from "../canvas.js";
import { inStretches } from "../job.js";
import { amend } from "../link.js";
import { spell } from "../words.js";
import { OUTCOME_WORDS, type Shown, verdictOn } from "./compute.js";
import { chosenHeap, look, type Sight, sightIn, sightOf, zoomed } from "./sight.js";

/** While the view moves, so many heaps stand in for all that are in sight. */
const QUICK_HEAPS = 2 ** 18;
const STRIP_HEAPS = 2 ** 21;
const SETTLE_MS = 250;
/** A shorter drag, as a share of the width, is a click. */
const LEAST_DRAG = 0.02;

/** One heap from each of many equal stretches, at a place that keeps step with no period. */
function sampleOf(values: Values): Uint32Array {
  const sample = new Uint32Array(QUICK_HEAPS);
  const stretch = values.length / QUICK_HEAPS;
  for (let index = 0; index < QUICK_HEAPS; index++)
    sample[index] = values[Math.floor((index + Math.random()) * stretch)];
  return sample;
}

async function draw(
  canvas: HTMLCanvasElement,
  values: Values,
  max: number,
  stop: AbortSignal,
): Promise<void> {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) =>
    Math.max(Math.round(side * devicePixelRatio), 1),
  );
  Object.assign(canvas, { width, height });
  const style = { style: "scatter", width, height, max } as const;
  const isRough = values.length > QUICK_HEAPS;
  paint(canvas, picture(isRough ? sampleOf(values) : values, style));
  if (!isRough) return;
  await new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
  const heapAt = (column: number): number => Math.round((column * values.length) / width);
  function drawStrip(left: number, right: number): void {
    const strip = values.subarray(heapAt(left), heapAt(right));
    paint(canvas, picture(strip, { ...style, width: right - left }), left);
  }
  await inStretches(width, Math.ceil((STRIP_HEAPS * width) / values.length), drawStrip, stop);
}

function Dots({ shown, from, to }: { shown: Shown } & Sight): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const width = useSignal(0);
  useEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => {
      width.value = contentRect.width;
    });
    if (canvas.current) observer.observe(canvas.current);
    return () => observer.disconnect();
  }, []);
  const { values, max, isOutcomes } = shown;
  useEffect(() => {
    const stop = new AbortController();
    if (canvas.current && width.value > 0)
      draw(canvas.current, values.subarray(from, to), max, stop.signal).catch(
        (error: unknown) => stop.signal.aborted || reportError(error),
      );
    return () => stop.abort();
  }, [values, max, from, to, width.value]);
  const label = isOutcomes ? "Who wins each heap" : "The value of each heap";
  return <canvas ref={canvas} role="img" aria-label={label} />;
}

interface BandProps extends Sight {
  readonly sight: Sight;
  readonly kind: string;
  readonly name?: string;
}

function Band({ sight, from, to, kind, name }: BandProps): JSX.Element {
  const first = Math.max(from, sight.from);
  const end = Math.min(to, sight.to);
  const style = { left: shareOf(sight, first), width: shareOf(sight, sight.from + end - first) };
  return (
    <div class={`band ${kind}`} style={style} hidden={first >= end}>
      {name && <span class={2 * first > sight.from + sight.to ? "late" : ""}>{name}</span>}
    </div>
  );
}

export function Plot({ shown }: { shown: Shown }): JSX.Element {
  const { values, max, isOutcomes, period: found } = shown;
  const sight = sightIn(values.length);
  const { from, to } = sight;
  const count = values.length;
  const chosen = chosenHeap();
  const pointed = useSignal<number | null>(null);
  const pressed = useSignal<number | null>(null);
  const heapAt = (share: number): number => from + Math.floor(share * (to - from));
  /** Moves each end by so many times the width in sight. */
  function move(left: number, right: number): void {
    const now = sightIn(count);
    const span = now.to - now.from;
    look(sightOf(now.from + left * span, now.to + right * span, count));
  }
  const gestures: JSX.IntrinsicElements["div"] = {
    // A pinch comes as a wheel with Ctrl. The wheel alone scrolls the page.
    onWheel(event) {
      if (!event.ctrlKey) return;
      event.preventDefault();
      const [share] = pointIn(event);
      const shrink = event.deltaY > 0 ? -0.25 : 0.2;
      move(share * shrink, (share - 1) * shrink);
    },
    onPointerDown(event) {
      event.currentTarget.setPointerCapture(event.pointerId);
      [pointed.value] = pointIn(event);
      pressed.value = pointed.value;
    },
    onPointerMove(event) {
      [pointed.value] = pointIn(event);
    },
    onPointerUp(event) {
      const start = pressed.value;
      const [end] = pointIn(event);
      pressed.value = null;
      if (start === null) return;
      if (Math.abs(end - start) < LEAST_DRAG) amend({ heap: String(heapAt(start)) });
      else look(sightOf(heapAt(Math.min(start, end)), heapAt(Math.max(start, end)) + 1, count));
    },
    onPointerLeave() {
      pointed.value = null;
      pressed.value = null;
    },
  };
  const heap = pointed.value === null ? undefined : heapAt(pointed.value);
  const dragged = pressed.value === null ? undefined : heapAt(pressed.value);
  const { preperiod = null, period = null } = typeof found === "object" ? found : {};
  const y = isOutcomes ? { name: "outcome", words: OUTCOME_WORDS } : { name: "value" };
  const actions = {
    "Zoom in": () => look(zoomed(sightIn(count), 0.25, chosen, count)),
    "Zoom out": () => look(zoomed(sightIn(count), 4, chosen, count)),
    Left: () => move(-0.5, -0.5),
    Right: () => move(0.5, 0.5),
  };
  return (
    <>
      <Axes x={{ name: "heap", ...sight }} y={{ ...y, from: 0, to: max + 1 }}>
        <div id="plot" {...gestures}>
          <Dots shown={shown} {...sight} />
          {preperiod !== null && period !== null && (
            <Band
              sight={sight}
              from={Number(preperiod)}
              to={Number(preperiod) + Number(period)}
              kind="period"
              name="first period"
            />
          )}
          {chosen < count && <Band sight={sight} from={chosen} to={chosen + 1} kind="chosen" />}
          {heap !== undefined && dragged !== undefined && (
            <Band
              sight={sight}
              from={Math.min(heap, dragged)}
              to={Math.max(heap, dragged) + 1}
              kind="dragged"
            />
          )}
        </div>
      </Axes>
      <div class="row">
        {Object.entries(actions).map(([name, act]) => (
          <button key={name} type="button" onClick={act}>
            {name}
          </button>
        ))}
      </div>
      <p id="plot-note" class="note readout">
        Heaps {spell(from)} to {spell(to - 1)}.{" "}
        {heap === undefined
          ? "Drag, or scroll with Ctrl, to zoom. Click to choose one."
          : `Heap ${spell(heap)} ${verdictOn(shown, values[heap])}.`}
      </p>
    </>
  );
}
