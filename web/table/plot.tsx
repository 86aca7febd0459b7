// The value of each heap, as dots: of the table, and of a whole period that no table could hold.

import type { WholeTable } from "grundy-wasm";
import type { JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { inStretches } from "../job.js";
import { amend } from "../link.js";
import type { Scale } from "../picture/colours.js";
import { Band } from "../picture/marks.js";
import { Picture } from "../picture/picture.js";
import { type Scene, type Side, sightOfBlock } from "../picture/scene.js";
import { bringIntoSight, type Sight, sightFields, sightIn } from "../picture/sight.js";
import { spell, valueInWords } from "../words.js";
import { chosenHeap } from "./chosen.js";
import { fileNameOf, OUTCOME_WORDS, type Shown } from "./compute.js";
import { heapsOf } from "./findPeriod.js";

const HEIGHT = 224;
const DOTS: Scale = {
  name: "winning heaps in a dot",
  zeroLoses: true,
  isLogarithmic: true,
  shades: [128, 64],
  only: "wins",
};
const WHOLE = "whole-";

interface Heaps {
  readonly count: number;
  readonly max: number;
  valueAt(heap: number): number;
  /** Adds each heap to `counts`, at its value divided by `valuesInRow`. Returns whether any loses. */
  tally(heaps: Sight, counts: Float64Array, valuesInRow: number): boolean;
}

function sceneOf(shown: Shown, heaps: Heaps): Scene {
  const name = shown.isOutcomes ? { name: "outcome", words: OUTCOME_WORDS } : { name: "value" };
  return {
    x: { name: "heap", cells: heaps.count },
    y: { ...name, cells: heaps.max + 1, isFixed: true },
    scale: DOTS,
    dot: 2,
    runsUp: true,
    merging: "a dot if any of its heaps is there",
    fill(blocks, x, y, stop) {
      const counts = new Float64Array(y.blocks);
      function fillColumn(column: number): void {
        const loses = heaps.tally(sightOfBlock(x, column), counts.fill(0), y.cellsInBlock);
        for (let row = 0; row < y.blocks; row++)
          if (counts[row] > 0) blocks[row * x.blocks + column] = counts[row];
        if (loses) blocks[column] = 0;
      }
      return inStretches(x.blocks, 1, fillColumn, stop);
    },
    describe({ from, to }) {
      const more = to - from > 1 ? ` The block goes on to heap ${spell(to - 1)}.` : "";
      return `Heap ${spell(from)} ${valueInWords(shown, heaps.valueAt(from))}.${more}`;
    },
  };
}

function heapsOfTable({ values, max }: Shown): Heaps {
  return {
    count: values.length,
    max,
    valueAt: (heap) => values[heap],
    tally({ from, to }, counts, valuesInRow) {
      for (let heap = from; heap < to; heap++) counts[(values[heap] / valuesInRow) | 0]++;
      return values.subarray(from, to).includes(0);
    },
  };
}

function heapsOfWhole(whole: WholeTable, count: number): Heaps {
  return {
    count,
    max: whole.histogram(0, count).length - 1,
    valueAt: whole.valueAt,
    tally({ from, to }, counts, valuesInRow) {
      const histogram = whole.histogram(from, to);
      for (const [value, heaps] of histogram.entries())
        counts[(value / valuesInRow) | 0] += Number(heaps);
      return histogram[0] > 0n;
    },
  };
}

interface DotsProps {
  readonly id: string;
  readonly prefix: string;
  readonly shown: Shown;
  readonly scene: Scene;
}

function Dots({ id, prefix, shown, scene }: DotsProps): JSX.Element {
  const chosen = chosenHeap();
  const found = shown.period;
  const { from, to } = sightIn(sightFields(prefix).x, scene.x.cells);
  function over([x]: readonly Side[]): JSX.Element {
    return (
      <>
        {typeof found === "object" && found.proven && (
          <Band
            x={x}
            from={Number(found.preperiod)}
            to={heapsOf(found)}
            kind="period"
            name="first period"
          />
        )}
        <Band x={x} from={chosen} to={chosen + 1} kind="chosen" />
      </>
    );
  }
  return (
    <>
      <p class="note">
        Heaps {spell(from)} to {spell(to - 1)}.
      </p>
      <Picture
        id={id}
        prefix={prefix}
        label={shown.isOutcomes ? "Who wins each heap" : "The value of each heap"}
        scene={scene}
        height={HEIGHT}
        file={`${fileNameOf(shown)}-${id}`}
        hint="Click to choose a heap."
        chosen={[chosen]}
        onPick={(heaps) => amend({ heap: String(heaps.from) })}
        over={over}
      />
    </>
  );
}

export function Plot({ shown }: { shown: Shown }): JSX.Element {
  const scene = useMemo(() => sceneOf(shown, heapsOfTable(shown)), [shown.values]);
  return <Dots id="plot" prefix="" shown={shown} scene={scene} />;
}

export function WholePlot(props: { shown: Shown; whole: WholeTable; heaps: number }): JSX.Element {
  const { shown, whole, heaps } = props;
  const count = Math.min(heaps, Number.MAX_SAFE_INTEGER);
  const scene = useMemo(() => sceneOf(shown, heapsOfWhole(whole, count)), [whole]);
  const chosen = chosenHeap();
  useEffect(() => bringIntoSight(sightFields(WHOLE).x, chosen, count), [String(chosen)]);
  return (
    <>
      <h3>{count < heaps ? "The runs of the first 2^53 heaps" : "The runs of the whole period"}</h3>
      <Dots id="whole" prefix={WHOLE} shown={shown} scene={scene} />
    </>
  );
}
