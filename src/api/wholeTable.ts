// Every heap of a finite set's table at once, as its pattern.

import { InputError, quote, RunError, unlessRefused } from "../base/errors.js";
import { periodMethod, periodRequest, resolve } from "../game/jobs.js";
import { PatternTable } from "../patterns/table.js";
import { BY_PATTERN } from "../periods/finding.js";
import { spellRules } from "../rulesets/index.js";
import { type GameInput, rulesOf } from "../rulesets/parse.js";
import type { RunOptions } from "../runtime/options.js";
import { runCall } from "../runtime/runTask.js";
import { runPeriod } from "../tables/run.js";
import { type CountInput, parseWhole } from "../text/numbers.js";
import { hasOnlyOutcomes, type PeriodOptions } from "./period.js";

/** For outcomes, a losing heap has the value 0 and a winning one 1. */
export interface WholeTable {
  valueAt(heap: CountInput): number;
  /** How many of the heaps from `from` to `to - 1` have each value, up to the greatest that any has. */
  histogram(from: CountInput, to: CountInput): bigint[];
}

function readerOf(table: PatternTable): WholeTable {
  const heapOf = (heap: CountInput): bigint => parseWhole(heap, "A heap");
  return {
    valueAt: (heap) => table.valueAt(heapOf(heap)),
    histogram(from, to) {
      const [first, end] = [from, to].map(heapOf);
      if (first > end)
        throw new InputError(`Heap ${from} lies past the end, ${to}.`, { field: "from" });
      return table.tally(first, end);
    },
  };
}

/**
 * Finds the pattern of a finite set, which then answers for any heaps at once.
 * @throws {@link InputError} on a game that is no finite set, or has too many moves.
 * @throws {@link RunError} if no pattern is in reach.
 * @example
 * (await wholeTable("1000000007,1000000009")).histogram(0, 2e9); // [1000000007n, 999999993n]
 */
export function wholeTable(
  game: GameInput,
  options: Omit<RunOptions, "kernel"> & Pick<PeriodOptions, "outcomes"> = {},
): Promise<WholeTable> {
  return runCall(options, ["outcomes"], () => {
    const rules = rulesOf(game, Infinity);
    const reading = (options.outcomes ?? hasOnlyOutcomes(rules)) ? "outcomes" : "values";
    const resolved =
      unlessRefused(() => resolve(rules, reading, BY_PATTERN)) ?? resolve(rules, reading);
    if (resolved.kernel === undefined || !periodMethod(resolved).seeksPattern)
      throw new InputError(
        `Only a finite set of a few moves or ranges has a pattern, and ${quote(spellRules(rules))} is not one.`,
        { field: "game" },
      );
    const request = periodRequest(resolved);
    return async () => {
      const { pattern, reason } = await runPeriod({ ...request, wantsOfPattern: "heaps" }, options);
      if (!pattern) throw new RunError(reason ?? "No pattern was found.");
      return readerOf(new PatternTable(pattern));
    };
  });
}
