// What a checker needs of a solved game: its programs, with the steps between two loops joined.

import { isLoop, type Program } from "./program.js";
import type { Solved } from "./solve.js";

type Form = readonly bigint[];
type Item = { readonly heaps: Form } | { readonly count: Form; readonly body: readonly Item[] };

export interface Witness {
  readonly width: number;
  readonly prefix: readonly Item[];
  readonly cycle: readonly Item[];
  readonly mark: number;
}

function joined(program: Program): Item[] {
  const items: Item[] = [];
  let heaps: bigint[] | undefined;
  for (const item of program) {
    if (isLoop(item)) {
      items.push({ count: item.count.map(BigInt), body: joined(item.body) });
      heaps = undefined;
      continue;
    }
    if (!heaps) {
      heaps = item.heaps.map(() => 0n);
      items.push({ heaps });
    }
    for (const [index, number] of item.heaps.entries()) heaps[index] += BigInt(number);
  }
  return items;
}

export function witnessOf({ width, prefix, cycle, mark }: Solved): Witness {
  const at =
    mark === undefined ? 0 : cycle.findIndex((item) => !isLoop(item) && item.entry === mark);
  const before = joined(cycle.slice(0, at));
  return {
    width,
    prefix: joined(prefix),
    cycle: [...before, ...joined(cycle.slice(at))],
    mark: before.length,
  };
}
