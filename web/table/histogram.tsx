// How many heaps have each value, as bars.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { Picture } from "../picture/picture.js";
import { type Scene, sightOfBlock } from "../picture/scene.js";
import type { Sight } from "../picture/sight.js";
import { counted, spell } from "../words.js";
import { fileNameOf, type Shown } from "./compute.js";

const HEIGHT = 160;

function sceneOf({ bars, barValues }: Shown): Scene {
  const zeroLoses = barValues === 1;
  const tallestIn = ({ from, to }: Sight): number => Math.max(...bars.subarray(from, to));
  return {
    x: { name: "value", cells: bars.length, step: barValues },
    y: { name: "heaps", cells: Math.max(...bars) + 1, isFixed: true },
    scale: { name: "heaps", zeroLoses, shades: [96, 96], only: zeroLoses ? "wins" : "heaps" },
    runsUp: true,
    hasBars: true,
    merging: "the tallest bar",
    async fill(blocks, x, y) {
      for (let column = 0; column < x.blocks; column++) {
        const cells = sightOfBlock(x, column);
        const tallest = tallestIn(cells);
        for (
          let row = 0;
          tallest > 0 && row < y.blocks && sightOfBlock(y, row).from <= tallest;
          row++
        )
          blocks[row * x.blocks + column] = zeroLoses && cells.to === 1 ? 0 : 1;
      }
    },
    describe({ from }) {
      const last = barValues > 1 ? ` to ${spell((from + 1) * barValues - 1)}` : "";
      return `Value ${spell(from * barValues)}${last}: ${counted(bars[from], "heap")}.`;
    },
  };
}

export function Histogram({ shown }: { shown: Shown }): JSX.Element {
  const { bars, barValues, isOutcomes } = shown;
  const scene = useMemo(() => sceneOf(shown), [bars]);
  if (isOutcomes)
    return (
      <>
        <h3>Heaps that lose and win</h3>
        <p>
          Losing: {spell(bars[0])}. Winning: {spell(bars[1] ?? 0)}.
        </p>
      </>
    );
  return (
    <>
      <h3>Heaps of each value</h3>
      <p class="note">
        {barValues > 1
          ? `Each bar adds up the heaps of ${spell(barValues)} values in a row.`
          : `Each bar is one value. The tallest has ${counted(Math.max(...bars), "heap")}.`}
      </p>
      <Picture
        id="histogram"
        prefix="bars-"
        label="The tally, as bars"
        scene={scene}
        height={HEIGHT}
        file={`${fileNameOf(shown)}-tally`}
      />
    </>
  );
}
