// The files that a table can be saved as.

import type { Offer } from "../download.js";
import { inStretches } from "../job.js";
import { counted } from "../words.js";
import { fileNameOf, isFinished, OUTCOME_WORDS, type Shown } from "./compute.js";

const LINES_IN_A_STRETCH = 2 ** 16;

function placeOf(shape: readonly number[], index: number): number | string {
  if (shape.length === 1) return index;
  const side = shape[shape.length - 1];
  return `${placeOf(shape.slice(0, -1), Math.floor(index / side))},${index % side}`;
}

function textFile(
  { values }: Shown,
  type: string,
  linesOf: () => [string, (index: number) => string],
): Offer["make"] {
  return async ({ signal, onProgress }) => {
    const [head, lineOf] = linesOf();
    const parts = [new Blob([head])];
    function add(from: number, to: number): void {
      let text = "";
      for (let index = from; index < to; index++) text += lineOf(index);
      parts.push(new Blob([text]));
      onProgress({ done: to, total: values.length });
    }
    await inStretches(values.length, LINES_IN_A_STRETCH, add, signal);
    return new Blob(parts, { type });
  };
}

function csvLines({ values, isOutcomes, shape }: Shown): [string, (index: number) => string] {
  const place = shape.length === 1 ? "heap" : ["x", "y", "z"].slice(0, shape.length);
  return [
    `${place},${isOutcomes ? "outcome" : "value"}\n`,
    (index) =>
      `${placeOf(shape, index)},${isOutcomes ? OUTCOME_WORDS[values[index]] : values[index]}\n`,
  ];
}

/** Of outcomes, a b-file lists the heaps that lose. */
function bFileLines({ values, isOutcomes }: Shown): [string, (heap: number) => string] {
  let losing = 0;
  if (isOutcomes) return ["", (heap) => (values[heap] === 0 ? `${++losing} ${heap}\n` : "")];
  return ["", (heap) => `${heap} ${values[heap]}\n`];
}

/** A table that is still growing, or was cancelled, says so in its buttons and its files' names. */
export function filesOf(shown: Shown): Offer[] {
  const { length } = shown.values;
  const isWhole = isFinished(shown);
  const name = `${isWhole ? "" : `first-${length}-of-`}${fileNameOf(shown)}`;
  const extent = isWhole ? "" : ` of the first ${counted(length, "heap")}`;
  const csv = {
    label: `CSV${extent}`,
    name,
    extension: "csv",
    make: textFile(shown, "text/csv", () => csvLines(shown)),
  };
  const bFile = {
    label: `b-file${extent}`,
    name,
    extension: "bfile",
    make: textFile(shown, "text/plain", () => bFileLines(shown)),
  };
  return shown.shape.length === 1 ? [csv, bFile] : [csv];
}
