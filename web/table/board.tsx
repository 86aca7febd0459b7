// A game on two heaps as a board that can be zoomed. On three, the board is of one size of the first heap.

import { type Picture, picture } from "grundy-wasm";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { Axes, boxOf, pointIn } from "../axes.js";
import { PictureCanvas } from "../canvas.js";
import { amend, state } from "../link.js";
import type { Shown } from "./compute.js";
import { GoTo } from "./numbers.js";
import { OptionList, useWorking } from "./options.js";
import { chosenText, type Sight, sightIn, sightOf, zoomed } from "./sight.js";

const MOST_DRAWN = 512;
/** A board of up to this side has its values written in. */
const MOST_WRITTEN = 16;

interface Part {
  /** The first of three heaps, if there are three. */
  readonly layer: number[];
  readonly rows: Sight;
  readonly columns: Sight;
}

/** What the link has in sight. */
export function partOf({ shape }: Shown): Part {
  const { top, bottom, layer } = state.value.fields.table;
  const [height, width] = shape.slice(-2);
  const depth = Math.min(Math.max(Math.floor(Number(layer)) || 0, 0), shape[0] - 1);
  return {
    layer: shape.length > 2 ? [depth] : [],
    rows: sightOf(Number(top) || 0, Number(bottom) || height, height),
    columns: sightIn(width),
  };
}

function valueAt(
  { shape, values }: Shown,
  [depth = 0]: number[],
  row: number,
  column: number,
): number {
  const [height, width] = shape.slice(-2);
  return values[(depth * height + row) * width + column];
}

/** Where a pixel has several positions, it shows the least value, so that none that loses is hidden. */
export function boardPicture(shown: Shown, { layer, rows, columns }: Part): Picture {
  const [height, width] = [rows, columns].map(({ from, to }) => Math.min(to - from, MOST_DRAWN));
  const cells = new Uint32Array(width * height).fill(shown.max);
  const across = width / (columns.to - columns.from);
  const [allRows, allColumns] = shown.shape.slice(-2);
  for (let row = rows.from; row < rows.to; row++) {
    const line = width * Math.floor(((row - rows.from) * height) / (rows.to - rows.from));
    const start = ((layer[0] ?? 0) * allRows + row) * allColumns;
    for (let column = columns.from; column < columns.to; column++) {
      const cell = line + Math.floor((column - columns.from + 0.5) * across);
      cells[cell] = Math.min(cells[cell], shown.values[start + column]);
    }
  }
  return picture(cells, { width, max: shown.max });
}

function look(rows: Sight, columns: Sight): void {
  const [top, bottom, from, to] = [rows.from, rows.to, columns.from, columns.to].map(String);
  amend({ top, bottom, from, to });
}

const spanOf = ({ from, to }: Sight): number => to - from;
const each = (sight: Sight): number[] =>
  Array.from({ length: spanOf(sight) }, (_, at) => sight.from + at);

function Controls({ shown, chosen }: { shown: Shown; chosen: number[] }): JSX.Element {
  const { layer, rows, columns } = partOf(shown);
  const [height, width] = shown.shape.slice(-2);
  const [row, column] = chosen.slice(-2);
  const zoom = (factor: number) => (): void =>
    look(zoomed(rows, factor, row, height), zoomed(columns, factor, column, width));
  const moved = (sight: Sight, share: number, count: number): Sight =>
    sightOf(sight.from + share * spanOf(sight), sight.to + share * spanOf(sight), count);
  const pan = (down: number, right: number) => (): void =>
    look(moved(rows, down, height), moved(columns, right, width));
  const actions = {
    "Zoom in": zoom(0.5),
    "Zoom out": zoom(2),
    Left: pan(0, -0.5),
    Right: pan(0, 0.5),
    Up: pan(-0.5, 0),
    Down: pan(0.5, 0),
  };
  return (
    <div class="row">
      {Object.entries(actions).map(([name, act]) => (
        <button key={name} type="button" onClick={act}>
          {name}
        </button>
      ))}
      {layer.length > 0 && (
        <label class="check">
          First heap
          <input
            type="number"
            min={0}
            max={shown.shape[0] - 1}
            value={layer[0]}
            onInput={({ currentTarget }) => amend({ layer: currentTarget.value })}
          />
        </label>
      )}
    </div>
  );
}

export function Board({ shown }: { shown: Shown }): JSX.Element {
  const part = partOf(shown);
  const { layer, rows, columns } = part;
  const drawn = useMemo(() => boardPicture(shown, part), [shown.values, JSON.stringify(part)]);
  const text = chosenText();
  const job = useWorking(shown, text);
  const chosen = text.match(/\d+/g)?.map(Number) ?? [];
  const winning = job?.result.value?.moves.filter(({ wins }) => wins) ?? [];
  const names = ["first heap", "second heap", "third heap"].slice(layer.length);
  const x = { name: names[1], ...columns };
  const y = { name: names[0], ...rows };
  function mark(place: readonly number[], kind: string): JSX.Element | false {
    const box =
      place.length === shown.shape.length &&
      boxOf(x, y, place[place.length - 1], place[place.length - 2]);
    const isHere = layer.length === 0 || place[0] === layer[0];
    return box && isHere && <i key={`${kind} ${place}`} class={`mark ${kind}`} style={box} />;
  }
  function onPointerUp(event: PointerEvent): void {
    const [across, down] = pointIn(event);
    const row = rows.from + Math.floor(down * spanOf(rows));
    const column = columns.from + Math.floor(across * spanOf(columns));
    amend({ heap: `(${[...layer, row, column]})` });
  }
  const isWritten = !shown.isOutcomes && Math.max(spanOf(rows), spanOf(columns)) <= MOST_WRITTEN;
  return (
    <div class="pair">
      <div>
        <Axes x={x} y={y} down>
          <div id="board" class="marked" onPointerUp={onPointerUp}>
            <PictureCanvas label="Each position, as a colour" picture={drawn} />
            {isWritten && (
              <div class="written" style={{ "--columns": spanOf(columns) }}>
                {each(rows).flatMap((row) =>
                  each(columns).map((column) => (
                    <b key={`${row} ${column}`}>{valueAt(shown, layer, row, column)}</b>
                  )),
                )}
              </div>
            )}
            {winning.map(({ to }) => mark(to.map(Number), "target"))}
            {mark(chosen, "chosen")}
          </div>
        </Axes>
        <Controls shown={shown} chosen={chosen} />
        <p class="note">
          The darkest positions lose. Click one to choose it; a ring shows where each winning move
          ends.
        </p>
      </div>
      <div>
        <GoTo label="Go to position" onGo={(heap) => amend({ heap })} />
        <div id="working" aria-live="polite">
          {job && <OptionList shown={shown} job={job} />}
        </div>
      </div>
    </div>
  );
}
