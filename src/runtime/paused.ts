// Tasks that wait for their caller, such as open streams. Each holds WebAssembly memory, so past a
// number the oldest is ended, and starts again from its last item if its caller comes back.

import { MOST_PAUSED } from "../base/platform.js";

type PausedTask = AsyncGenerator<unknown>;

const paused = new Set<PausedTask>();

export function pause(steps: PausedTask): void {
  paused.add(steps);
  if (paused.size <= MOST_PAUSED) return;
  const [oldest] = paused;
  paused.delete(oldest);
  // If ending it fails, so does starting it again, where its caller hears.
  oldest.return(undefined).catch(() => {});
}

/** Returns whether the task is still there to go on. */
export function unpause(steps: PausedTask): boolean {
  return paused.delete(steps);
}
