// The whole heap-by-cap table of a take-away game.

import { InputError, quote } from "../base/errors.js";
import { checkKeys } from "../base/optionKeys.js";
import { yieldToEventLoop } from "../base/platform.js";
import { createValues, type Values, widthOf } from "../engine/values.js";
import { solverOf, spellRules } from "../rulesets/index.js";
import type { GameInput } from "../rulesets/parse.js";
import { contextFor } from "../sums/context.js";
import type { CountInput } from "../text/numbers.js";
import { askedOf } from "./size.js";
import type { TableOptions } from "./table.js";

export interface CapRow {
  readonly heap: number;
  /** The heap's value under each cap from 0 to the heap. A greater cap changes nothing. */
  readonly values: Values;
}

/**
 * The rows of heaps 0 to `count - 1` of a take-away game, one at a time.
 * @throws {@link InputError} on a bad count, or a game of another ruleset.
 * @example
 * for await (const { heap, values } of capTable("take:2", 5)) console.log(heap, values.join(""));
 */
export async function* capTable(
  game: GameInput,
  count: CountInput,
  options: TableOptions = {},
): AsyncGenerator<CapRow, void> {
  checkKeys(options, "from");
  const { rules, from: first, to: heaps } = askedOf(game, "values", count, options);
  if (!solverOf(rules).tables.hasCapRows)
    throw new InputError(
      `Only a take-away game has caps, and ${quote(spellRules(rules))} is not one.`,
    );
  for await (const { from, ends, steps } of contextFor(options).capRows(rules, first, heaps)) {
    for (const [index, end] of ends.entries()) {
      const values = createValues(widthOf(steps[2 * end - 1]), from + index + 1);
      for (let step = ends[index - 1] ?? 0; step < end; step++)
        values.fill(
          steps[2 * step + 1],
          steps[2 * step],
          step + 1 < end ? steps[2 * step + 2] : undefined,
        );
      yield { heap: from + index, values };
      await yieldToEventLoop(options.signal);
    }
  }
}
