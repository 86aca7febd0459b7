// The heaps in sight in rows, coloured by value.

import { type Picture, picture } from "grundy-wasm";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { PictureCanvas } from "../canvas.js";
import { amend, state } from "../link.js";
import { spell } from "../words.js";
import type { Shown } from "./compute.js";
import { sightIn } from "./sight.js";

const MOST_ROW = 4096;
const ROWS = 512;

/** About square, and whole periods wide if that fits. */
function usualWidth({ values, period: found }: Shown): number {
  const { from, to } = sightIn(values.length);
  const side = Math.min(Math.ceil(Math.sqrt(to - from)), ROWS);
  const length = Number(typeof found === "object" && (found.observed ?? found).period) || 1;
  return length > MOST_ROW ? side : length * Math.ceil(side / length);
}

/** The link's width, if it is one. */
function widthOf(shown: Shown): number | undefined {
  const width = Number(state.value.fields.table.width ?? usualWidth(shown));
  return Number.isInteger(width) && width >= 1 && width <= MOST_ROW ? width : undefined;
}

export function rasterOf(shown: Shown): Picture {
  const { values, max } = shown;
  const { from, to } = sightIn(values.length);
  const width = widthOf(shown) ?? usualWidth(shown);
  return picture(values.subarray(from, Math.min(to, from + width * ROWS)), { width, max });
}

export function Raster({ shown }: { shown: Shown }): JSX.Element {
  const { values, max, isOutcomes } = shown;
  const { from, to } = sightIn(values.length);
  const given = widthOf(shown);
  const width = given ?? usualWidth(shown);
  const drawn = useMemo(() => rasterOf(shown), [values, width, from, to]);
  const colours = isOutcomes
    ? "dark where they lose and yellow where they win"
    : `from dark for 0 to yellow for ${max}`;
  return (
    <>
      <h3>Raster</h3>
      <label class="field">
        Heaps to a row
        <input
          type="number"
          min={1}
          max={MOST_ROW}
          value={state.value.fields.table.width ?? width}
          aria-invalid={given === undefined}
          onInput={({ currentTarget }) => amend({ width: currentTarget.value })}
        />
      </label>
      <PictureCanvas id="raster" label="The table in rows, as colours" picture={drawn} />
      <p class="note">
        {given === undefined
          ? `A row has 1 to ${spell(MOST_ROW)} heaps.`
          : `From heap ${spell(from)} to ${spell(Math.min(to, from + width * ROWS) - 1)}, ${colours}. A width that the period divides shows stripes.`}
      </p>
    </>
  );
}
