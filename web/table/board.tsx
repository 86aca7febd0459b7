// A game on two heaps as a board. On three, the board is of one size of the first heap.

import { parsePosition } from "grundy-wasm";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { amend, state } from "../link.js";
import { leastValues } from "../picture/cells.js";
import { OUTCOMES, VALUES } from "../picture/colours.js";
import { Mark } from "../picture/marks.js";
import { Picture } from "../picture/picture.js";
import type { Scene, Side } from "../picture/scene.js";
import { bringIntoSight, type Sight, sightFields } from "../picture/sight.js";
import { LETTER_PIXELS } from "../picture/ticks.js";
import { valueInWords } from "../words.js";
import { chosenText } from "./chosen.js";
import { fileNameOf, type Shown } from "./compute.js";
import { GoTo } from "./numbers.js";
import { OptionList, useWorking } from "./options.js";

const LEAST_WRITTEN_PIXELS = 14;
const HEAP_NAMES = ["first heap", "second heap", "third heap"];

/** Empty if the text is no position on this board's game. */
function placeIn({ game }: Shown, text: string): number[] {
  try {
    return Array.from(parsePosition<bigint[]>({ game, heap: text }).heap, Number);
  } catch {
    return [];
  }
}

/** The first of three heaps, if there are three. By default it is the greatest, which has the most moves. */
function layerOf({ shape }: Shown, chosen: readonly number[]): number[] {
  const asked = Number(state.value.fields.table.layer ?? chosen[0] ?? Infinity);
  return shape.length > 2 ? [Math.min(Math.max(Math.floor(asked) || 0, 0), shape[0] - 1)] : [];
}

function valuesIn({ shape, values }: Shown, [depth = 0]: readonly number[]): Shown["values"] {
  const [height, width] = shape.slice(-2);
  return values.subarray(depth * height * width, (depth + 1) * height * width);
}

function sceneOf(shown: Shown, layer: readonly number[]): Scene {
  const [height, width] = shown.shape.slice(-2);
  const [down, across] = HEAP_NAMES.slice(layer.length);
  const values = valuesIn(shown, layer);
  return {
    x: { name: across, cells: width },
    y: { name: down, cells: height },
    scale: shown.isOutcomes ? OUTCOMES : VALUES,
    ...leastValues(values, width),
    describe: (x, y) =>
      `(${[...layer, y.from, x.from]}) ${valueInWords(shown, values[y.from * width + x.from])}.`,
  };
}

const each = ({ from, to }: Sight): number[] =>
  Array.from({ length: to - from }, (_, at) => from + at);

/** The values, if every one has room in its cell. */
function Written(props: {
  shown: Shown;
  layer: number[];
  sides: readonly Side[];
}): JSX.Element | null {
  const { shown, layer, sides } = props;
  const [x, y] = sides;
  const [across, down] = sides.map(({ pixels, blocks }) => pixels / blocks);
  if (shown.isOutcomes || Math.min(across, down) < LEAST_WRITTEN_PIXELS) return null;
  const values = valuesIn(shown, layer);
  const width = shown.shape[shown.shape.length - 1];
  const numbers = each(y).flatMap((row) => each(x).map((column) => values[row * width + column]));
  if (across < LETTER_PIXELS * String(Math.max(...numbers)).length + 6) return null;
  return (
    <div class="written" style={{ "--columns": x.blocks }}>
      {numbers.map((value, index) => (
        <b key={index}>{value}</b>
      ))}
    </div>
  );
}

function goTo(shown: Shown, heap: string): void {
  const place = placeIn(shown, heap);
  const [row, column] = place.slice(-2);
  const [height, width] = shown.shape.slice(-2);
  amend({ heap, ...(place.length > 2 && { layer: String(place[0]) }) });
  bringIntoSight(sightFields("").x, column, width);
  bringIntoSight(sightFields("").y, row, height);
}

export function Board({ shown }: { shown: Shown }): JSX.Element {
  const text = chosenText();
  const chosen = placeIn(shown, text);
  const layer = layerOf(shown, chosen);
  const scene = useMemo(() => sceneOf(shown, layer), [shown.values, String(layer)]);
  const job = useWorking(shown, text);
  const winning = job?.result.value?.moves.filter(({ wins }) => wins) ?? [];
  const cellOf = (place: readonly number[]): number[] =>
    layer.length === 0 || place[0] === layer[0] ? place.slice(-2).reverse() : [];
  function over(sides: readonly Side[]): JSX.Element {
    return (
      <>
        <Written shown={shown} layer={layer} sides={sides} />
        {winning.map(({ to, words }) => (
          <Mark key={words} kind="target" sides={sides} cell={cellOf(to.map(Number))} />
        ))}
        <Mark kind="chosen" sides={sides} cell={cellOf(chosen)} />
      </>
    );
  }
  return (
    <div class="pair">
      <div>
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
        <Picture
          id="board"
          prefix=""
          label="Each position, as a colour"
          scene={scene}
          file={fileNameOf(shown)}
          hint="Click a position, and a ring shows where each winning move ends."
          chosen={cellOf(chosen)}
          onPick={(x, y) => amend({ heap: `(${[...layer, y.from, x.from]})` })}
          over={over}
        />
      </div>
      <div>
        <GoTo label="Go to position" onGo={(heap) => goTo(shown, heap)} />
        <div id="working" aria-live="polite">
          {job && <OptionList shown={shown} job={job} />}
        </div>
      </div>
    </div>
  );
}
