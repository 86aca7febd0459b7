// A position's options, read from the table on show.

import { type Option, optionsOf, type ParsedPosition, type Place, traitsOfGame } from "grundy-wasm";
import { indexIn } from "../../src/base/board.js";
import type { Shown } from "./compute.js";

const MOST_READ = 2 ** 16;

export interface Read {
  readonly value: number;
  readonly options: readonly Option[];
  /** That of what each leaves. */
  readonly values: readonly number[];
}

function valueOnBoard({ shape, values }: Shown, place: readonly bigint[]): number | undefined {
  return place.length === shape.length ? values[indexIn(shape, place.map(Number))] : undefined;
}

/** A move ends below 0 only where that wins. Outcomes do not tell who wins several heaps. */
function valueOfHeaps({ values, isOutcomes }: Shown, heaps: readonly bigint[]): number | undefined {
  const [first = 0n] = heaps;
  if (heaps.length < 2) return first < 0n ? 0 : values[Number(first)];
  return isOutcomes ? undefined : heaps.reduce((sum, heap) => sum ^ values[Number(heap)], 0);
}

/** Undefined unless the table has the position and all that its moves leave. */
export function readFromTable(shown: Shown, position: ParsedPosition<Place>): Read | undefined {
  const isBoard = shown.shape.length > 1;
  if (!isBoard && !traitsOfGame(position.game).isHeap) return undefined;
  const read = isBoard ? valueOnBoard : valueOfHeaps;
  const value = read(shown, [position.heap].flat() as bigint[]);
  if (value === undefined) return undefined;
  const options = optionsOf(position, { moves: MOST_READ + 1 });
  const values = options.map(({ heaps, pass }) => (pass ? undefined : read(shown, heaps)));
  if (options.length > MOST_READ || values.includes(undefined)) return undefined;
  return { value, options, values: values as number[] };
}
