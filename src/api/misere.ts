// The misere quotient of a game on one heap.

import { InputError, inField, quote } from "../base/errors.js";
import { secondsSince } from "../base/work.js";
import { resolve } from "../game/jobs.js";
import type { Rules } from "../game/ruleset.js";
import { MOST_HEAPS, USUAL_SECONDS } from "../misere/limits.js";
import { type FoundQuotient, quotientTask } from "../misere/quotientTask.js";
import { spellRules, traitsOf } from "../rulesets/index.js";
import { withoutMisere } from "../rulesets/misere/rules.js";
import { type GameInput, rulesOf } from "../rulesets/parse.js";
import type { RunOptions } from "../runtime/options.js";
import { resultOf, runCall } from "../runtime/runTask.js";
import { type CountInput, parseCount } from "../text/numbers.js";

export interface TimedOptions extends RunOptions {
  /** How long to go on for at most; 60 by default. */
  readonly seconds?: CountInput;
}

export interface MisereOptions extends TimedOptions {
  /** The last heap. Without it, an octal or subtraction game goes on to its period, and any other to heap 20. */
  readonly to?: CountInput;
}

export type MisereQuotient = FoundQuotient & { readonly game: string; readonly seconds: number };

export function secondsOf({ seconds = USUAL_SECONDS }: TimedOptions): number {
  return inField("seconds", () => parseCount(seconds, "The number of seconds", 1));
}

/** The rules of a game whose sums of heaps can be played either way. A `misere:` before it is dropped. */
export function heapRulesOf(game: GameInput, count: number): Rules {
  const rules = withoutMisere(rulesOf(game, count));
  const { isHeap, hasValues } = traitsOf(rules);
  if (isHeap && hasValues) return rules;
  const why = isHeap ? "has an ending of its own" : "has more to a position than one heap";
  throw new InputError(
    `The game ${quote(spellRules(rules))} ${why}, so it has no genus or quotient here.`,
    { field: "game" },
  );
}

/**
 * The misere quotient of a game's heaps. At a limit it gives that of the heaps that were finished.
 * @throws {@link InputError} on a bad game, or one that is not on one heap.
 * @example
 * const { order, period } = await misere("0.123"); // 20, 5
 */
export function misere(game: GameInput, options: MisereOptions = {}): Promise<MisereQuotient> {
  return runCall(options, ["to", "seconds"], () => {
    const to =
      options.to === undefined
        ? undefined
        : inField("to", () => parseCount(options.to, "The last heap", 0, MOST_HEAPS));
    const seconds = secondsOf(options);
    const rules = heapRulesOf(game, (to ?? MOST_HEAPS) + 1);
    return async () => {
      const started = performance.now();
      const found = await resultOf(
        quotientTask,
        { rules: resolve(rules, "values").rules, to, seconds },
        options,
      );
      return { game: spellRules(rules), ...found, seconds: secondsSince(started) };
    };
  });
}
