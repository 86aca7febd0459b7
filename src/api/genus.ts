// The genus of each heap of a game.

import { inField } from "../errors.js";
import { type CountInput, parseCount } from "../language/numbers.js";
import { isLikeNim, spellGenus } from "../miserePlay/genusSearch.js";
import { MisereHeaps } from "../miserePlay/heapByHeap.js";
import { MOST_HEAPS, upToLimits } from "../miserePlay/limits.js";
import { checkKeys } from "../optionKeys.js";
import { plainOf, spellRules } from "../rulesets/index.js";
import { createJob } from "../rulesets/jobs.js";
import { heapGameOf } from "../rulesets/misere/heapGame.js";
import type { GameInput } from "../rulesets/parse.js";
import type { Rules } from "../rulesets/ruleset.js";
import { inTurn, secondsSince } from "../run/execute.js";
import { progressReporter, runWork, type Work } from "../work.js";
import { collectJob } from "./collect.js";
import { heapRulesOf, secondsOf, type TimedOptions } from "./misere.js";

export interface Genera {
  readonly game: string;
  /** From heap 0, such as `4^146`. Exponents past 9 go in brackets, as in `8^(8,10)`. */
  readonly genus: string[];
  /** Whether the heap, and all that play can make of it, has the genus of a Nim position. */
  readonly tame: boolean[];
  /** Why there are fewer heaps than were asked for, if a limit stopped it. */
  readonly reason: string | null;
  readonly seconds: number;
}

async function generaOf(
  rules: Rules,
  count: number,
  seconds: number,
  options: TimedOptions,
): Promise<Genera> {
  const started = performance.now();
  const job = createJob(rules, "values", 0, count, undefined);
  const values = Array.from(await collectJob(job, { ...options, onProgress: undefined }));
  const game = heapGameOf(plainOf(rules));
  const heaps = new MisereHeaps(game, count, Math.max(0, ...values));
  const report = progressReporter(options, count);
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
      report(heap + 1);
      yield { done: heap + 1, total: count };
    }
  }
  const stop = await runWork(upToLimits(eachHeap(), seconds), options);
  const reason = stop ? `It stopped before heap ${genus.length}: ${stop}.` : null;
  return { game: spellRules(rules), genus, tame, reason, seconds: secondsSince(started) };
}

/**
 * The genus of heaps 0 to `count - 1`, and whether each is tame. At a limit it gives those that were finished.
 * @throws {@link InputError} on a bad game or count.
 * @example
 * (await genus("kayles", 6)).genus[5]; // "4^146"
 */
export function genus(
  game: GameInput,
  count: CountInput,
  options: TimedOptions = {},
): Promise<Genera> {
  return inTurn(options, () => {
    checkKeys(options, "seconds");
    const heaps = inField("count", () => parseCount(count, "The number of heaps", 0, MOST_HEAPS));
    const seconds = secondsOf(options);
    const rules = heapRulesOf(game, heaps);
    return () => generaOf(rules, heaps, seconds, options);
  });
}
