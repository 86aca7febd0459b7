// The heaps in sight in rows, coloured by value.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { amend, state } from "../link.js";
import { leastValues } from "../picture/cells.js";
import { OUTCOMES, VALUES } from "../picture/colours.js";
import { Picture } from "../picture/picture.js";
import type { Scene } from "../picture/scene.js";
import { type Sight, sightIn } from "../picture/sight.js";
import { spell, valueInWords } from "../words.js";
import { HEAPS_IN_SIGHT } from "./chosen.js";
import { fileNameOf, type Shown } from "./compute.js";

const MOST_ROW = 4096;
const ROWS = 384;
/** So many fit a phone. */
const USUAL_ROW = 240;

/** About square, and whole periods wide if that fits. */
function usualWidth({ period: found }: Shown, { from, to }: Sight): number {
  const side = Math.min(Math.ceil(Math.sqrt(to - from)), USUAL_ROW);
  const length = Number(typeof found === "object" && (found.observed ?? found).period) || 1;
  return length > MOST_ROW ? side : length * Math.max(Math.floor(side / length), 1);
}

function sceneOf(shown: Shown, { from, to }: Sight, width: number): Scene {
  return {
    x: { name: "place in the row", cells: width },
    y: {
      name: "first heap of the row",
      cells: Math.ceil((to - from) / width),
      first: from,
      step: width,
    },
    scale: shown.isOutcomes ? OUTCOMES : VALUES,
    ...leastValues(shown.values.subarray(from, to), width),
    describe(x, y) {
      const heap = from + y.from * width + x.from;
      return heap < to ? `Heap ${spell(heap)} ${valueInWords(shown, shown.values[heap])}.` : "";
    },
  };
}

export function Raster({ shown }: { shown: Shown }): JSX.Element {
  const sight = sightIn(HEAPS_IN_SIGHT, shown.values.length);
  const typed = state.value.fields.table.width ?? usualWidth(shown, sight);
  const isValid =
    Number.isInteger(Number(typed)) && Number(typed) >= 1 && Number(typed) <= MOST_ROW;
  const width = isValid ? Number(typed) : usualWidth(shown, sight);
  const { from } = sight;
  const to = Math.min(sight.to, from + width * ROWS);
  const scene = useMemo(() => sceneOf(shown, { from, to }, width), [shown.values, width, from, to]);
  return (
    <>
      <h3>Raster</h3>
      <label class="check">
        Heaps to a row
        <input
          type="number"
          min={1}
          max={MOST_ROW}
          value={typed}
          aria-invalid={!isValid}
          onInput={({ currentTarget }) => amend({ width: currentTarget.value })}
        />
      </label>
      <p class="note">
        {isValid
          ? `From heap ${spell(from)} to ${spell(to - 1)}. A width that the period divides shows stripes.`
          : `A row has 1 to ${spell(MOST_ROW)} heaps.`}
      </p>
      <Picture
        id="raster"
        prefix="raster-"
        label="The table in rows, as colours"
        scene={scene}
        height={Math.min(ROWS, 32 * scene.y.cells)}
        file={`${fileNameOf(shown)}-raster`}
        hint="Click to choose a heap."
        onPick={(x, y) => amend({ heap: String(from + y.from * width + x.from) })}
      />
    </>
  );
}
