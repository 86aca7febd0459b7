// The values of a game with caps: a row for each heap.

/** The rows of consecutive heaps. A row lists each cap from which the heap has a new value. */
export interface CapRows {
  readonly from: number;
  /** How many steps there are up to the end of each row. */
  readonly ends: Uint32Array;
  /** Two numbers a step: the cap, then the value. A row's first cap is 0. */
  readonly steps: Uint32Array;
}

/** The value of a heap of these rows under a cap. */
export function valueUnder({ from, ends, steps }: CapRows, heap: number, cap: number): number {
  let step = ends[heap - from] - 1;
  while (steps[2 * step] > cap) step--;
  return steps[2 * step + 1];
}

/** The rows of a table from heap 0, in one piece. */
export async function joinRows(
  coming: AsyncIterable<CapRows> | Iterable<CapRows>,
): Promise<CapRows> {
  const parts: CapRows[] = [];
  for await (const part of coming) parts.push(part);
  const total = (field: "ends" | "steps"): number =>
    parts.reduce((sum, part) => sum + part[field].length, 0);
  const ends = new Uint32Array(total("ends"));
  const steps = new Uint32Array(total("steps"));
  let before = 0;
  for (const part of parts) {
    ends.set(
      part.ends.map((end) => before + end),
      part.from,
    );
    steps.set(part.steps, 2 * before);
    before += part.steps.length / 2;
  }
  return { from: 0, ends, steps };
}

/** A copy of the rows from heap `first` on. */
export function copyRows({ from, ends, steps }: CapRows, first: number): CapRows {
  const before = ends[first - from - 1] ?? 0;
  return {
    from: first,
    ends: ends.slice(first - from).map((end) => end - before),
    steps: steps.slice(2 * before, 2 * ends[ends.length - 1]),
  };
}
