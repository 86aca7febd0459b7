// The genus of each heap of a game.

import { inField } from "../base/errors.js";
import { secondsSince } from "../base/work.js";
import { jobFor, resolve } from "../game/jobs.js";
import type { Rules } from "../game/ruleset.js";
import { genusTask } from "../misere/genusTask.js";
import { MOST_HEAPS } from "../misere/limits.js";
import { spellRules } from "../rulesets/index.js";
import type { GameInput } from "../rulesets/parse.js";
import { runCall, runTask } from "../runtime/runTask.js";
import { collectJob, quietly } from "../tables/run.js";
import { type CountInput, parseCount } from "../text/numbers.js";
import { heapRulesOf, secondsOf, type TimedOptions } from "./misere.js";

export interface GenusOptions extends TimedOptions {
  /** Gets the next heaps' results, as they are found. */
  readonly onGenus?: (genus: string[], tame: boolean[]) => void;
}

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
  options: GenusOptions,
): Promise<Genera> {
  const started = performance.now();
  const job = jobFor(resolve(rules, "values"), { to: count });
  const values = Array.from(await collectJob(job, quietly(options)));
  const genus: string[] = [];
  const tame: boolean[] = [];
  let stop: string | undefined;
  for await (const item of runTask(genusTask, { rules: job.rules, values, seconds }, options)) {
    genus.push(...item.genus);
    tame.push(...item.tame);
    stop = item.stop;
    options.onGenus?.(item.genus, item.tame);
  }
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
  options: GenusOptions = {},
): Promise<Genera> {
  return runCall(options, ["seconds", "onGenus"], () => {
    const heaps = inField("count", () => parseCount(count, "The number of heaps", 0, MOST_HEAPS));
    const seconds = secondsOf(options);
    const rules = heapRulesOf(game, heaps);
    return () => generaOf(rules, heaps, seconds, options);
  });
}
