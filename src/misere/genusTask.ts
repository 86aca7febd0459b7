// The genus of each heap of a game, a heap at a time.

import type { Work } from "../base/work.js";
import type { Step, Task } from "../engine/task.js";
import type { Rules } from "../game/ruleset.js";
import { isLikeNim, spellGenus } from "./genusSearch.js";
import { MisereHeaps } from "./heapByHeap.js";
import { heapGameOf } from "./heapGame.js";
import { upToLimits } from "./limits.js";

interface GenusRequest {
  readonly rules: Rules;
  /** Those of the heaps, in normal play. */
  readonly values: readonly number[];
  readonly seconds: number;
}

/** The next heaps, and in the last item the limit that stopped it, if one did. */
interface GenusItem {
  readonly genus: string[];
  readonly tame: boolean[];
  readonly stop?: string;
}

async function* steps({ rules, values, seconds }: GenusRequest): AsyncGenerator<Step<GenusItem>> {
  const game = heapGameOf(rules);
  const heaps = new MisereHeaps(game, values.length, Math.max(0, ...values));
  const genus: string[] = [];
  const tame: boolean[] = [];
  function hasTameOptions(heap: number): boolean {
    for (const parts of game.options(heap)) if (!parts.every((part) => tame[part])) return false;
    return true;
  }
  function* eachHeap(): Work {
    for (const [heap, value] of values.entries()) {
      const found = yield* heaps.genusAt(heap, value);
      genus.push(spellGenus(found));
      tame.push(isLikeNim(found) && hasTameOptions(heap));
      yield;
    }
  }
  const work = upToLimits(eachHeap(), seconds);
  for (let given = 0; ; given = tame.length) {
    const next = work.next();
    const item = { genus: genus.slice(given), tame: tame.slice(given) };
    if (next.done) return yield { done: tame.length, item: { ...item, stop: next.value } };
    yield { done: tame.length, item: given < tame.length ? item : undefined };
  }
}

export const genusTask: Task<GenusRequest, GenusItem> = {
  name: "genus",
  steps,
  total: ({ values }) => values.length,
};
