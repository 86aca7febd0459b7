// A program's heaps as their values: blocks that repeat, and loops over them.

import { remainder } from "../base/arithmetic.js";
import { leastPeriodOf } from "../base/lists.js";
import { type Form, isLoop, type Nest, type Program, type Sized } from "./program.js";
import type { Solved } from "./solve.js";

/** These values, over and over, cut off after so many heaps. */
export interface Piece extends Sized {
  readonly block: readonly number[];
}

export type Word = Nest<Piece>;

function shortestBlock(block: number[], [offset, ...factors]: Form): number[] {
  const isShort = offset < block.length && factors.every((factor) => factor === 0);
  return block.slice(0, isShort ? offset : leastPeriodOf(block));
}

/** The heaps as they leave the window, from the game's `origin` on. */
export function wordsOf({ prefix, cycle, firstBlock, width }: Solved): {
  prefix: Word;
  cycle: Word;
} {
  const lanes = [...firstBlock];
  let place = 0;
  function wordOf(program: Program): Word {
    const word: Word[number][] = [];
    let open: { block: number[]; heaps: number[] } | undefined;
    function close(): void {
      if (open) word.push({ block: shortestBlock(open.block, open.heaps), heaps: open.heaps });
      open = undefined;
    }
    for (const item of program) {
      if (isLoop(item)) {
        close();
        word.push({ count: item.count, body: wordOf(item.body) });
        continue;
      }
      open ??= {
        block: [...lanes.slice(place), ...lanes.slice(0, place)],
        heaps: item.heaps.map(() => 0),
      };
      for (const [index, number] of item.heaps.entries()) open.heaps[index] += number;
      place = (place + remainder(item.heaps[0], width)) % width;
      if (!item.dropped) continue;
      lanes[(place + width - 1) % width] = item.dropped.value;
      close();
    }
    close();
    return word;
  }
  return { prefix: wordOf(prefix), cycle: wordOf(cycle) };
}
