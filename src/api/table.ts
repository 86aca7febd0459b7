// A whole table, in one array.

import { InputError } from "../base/errors.js";
import type { Job } from "../engine/job.js";
import type { Values } from "../engine/values.js";
import { checkJob } from "../game/jobs.js";
import type { GameInput } from "../rulesets/parse.js";
import type { RunOptions } from "../runtime/options.js";
import { runCall } from "../runtime/runTask.js";
import { plannedJob } from "../tables/plannedJob.js";
import { collectJob } from "../tables/run.js";
import type { CountInput } from "../text/numbers.js";
import { askedOf, type SizeInput } from "./size.js";

export const MOST_TABLE_HEAPS = 2 ** 31;

export interface TableOptions extends RunOptions {
  /** The first heap; 0 by default. A far one is reached through the period, where there is one. */
  readonly from?: CountInput;
}

function checkLength(heaps: number): void {
  if (heaps > MOST_TABLE_HEAPS) {
    throw new InputError(
      `A table of ${heaps} heaps is too big for memory; the most is 2^31. Ask for fewer, or use stream().`,
    );
  }
}

export function tableJob(game: GameInput, count: SizeInput, options: RunOptions): Job {
  const job = checkJob(askedOf(game, "values", count, { kernel: options.kernel }));
  checkLength(job.to);
  return job;
}

/**
 * The values of heaps 0 to `count - 1`, in the narrowest array that fits. A board's come row by row.
 * @throws {@link InputError} on a bad game or count, before allocating.
 * @example
 * await table("2,5,7", 8); // Uint8Array [0, 0, 1, 1, 0, 2, 1, 3]
 */
export function table(
  game: GameInput,
  count: SizeInput,
  options: TableOptions = {},
): Promise<Values> {
  return runCall(options, ["from"], () => {
    const asked = askedOf(game, "values", count, options);
    checkLength(asked.to - asked.from);
    return async () => collectJob(await plannedJob(asked, options), options);
  });
}
