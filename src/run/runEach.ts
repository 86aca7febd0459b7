// Spreads many tasks of one kind over the cores, with their results in order.

import type { ItemOf, RequestOf, TaskName } from "../tasks/index.js";
import { Cores } from "./cores.js";
import type { RunOptions } from "./options.js";
import { type Pace, sideBySide } from "./sideBySide.js";

/** While one slow task runs, each other thread can get this far ahead of it. */
export const AHEAD = 32;

export async function* runEach<Name extends TaskName>(
  name: Name,
  requests: Iterable<RequestOf<Name>>,
  options: RunOptions,
): AsyncGenerator<ItemOf<Name>, void> {
  const cores = new Cores(options);
  const pace: Pace = {
    hasRoom: ({ untaken }) => cores.hasRoom && untaken < AHEAD * cores.threads,
    signal: options.signal,
  };
  cores.onRoom = () => pace.wake?.();
  try {
    yield* sideBySide(requests, (request, stop) => cores.run(name, request, stop), pace);
  } finally {
    cores.close();
  }
}
