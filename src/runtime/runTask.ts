// Runs a task for a caller: where it runs, and its progress and cancelling.

import { checkKeys } from "../base/optionKeys.js";
import {
  canShareMemory,
  coreCount,
  MOST_RUNNING,
  mayBePage,
  yieldToEventLoop,
} from "../base/platform.js";
import { progressReporter } from "../base/work.js";
import type { Engine } from "../engine/driver.js";
import { TimedScheduler } from "../engine/scheduler.js";
import type { Step, Task } from "../engine/task.js";
import { kernelsModule } from "./module.js";
import { type RunOptions, workersFor } from "./options.js";
import { pause, unpause } from "./paused.js";
import { TaskQueue } from "./queue.js";

/** What the command line needs beyond the public options. */
export interface TaskOptions extends RunOptions {
  readonly onExplain?: (note: string) => void;
  readonly stored?: Engine["stored"];
  readonly readBack?: Engine["readBack"];
}

/** What a caller knows better than the task. */
export interface Placing<Request, Item> {
  /** Whether it is too short to be worth a worker. */
  readonly isShort?: boolean;
  /** Keeps it to one worker, for a caller that runs many side by side. */
  readonly alone?: boolean;
  /** Lets the process end while it runs, for a caller that computes ahead. */
  readonly ahead?: boolean;
  /** For a task whose items wait on the user's code: the request that goes on after this one, if any can. */
  readonly after?: (item: Item) => Request | undefined;
}

const CALLS = new TaskQueue();
/** With many more, their objects live long enough for V8 to put every later one in old memory. */
const MOST_OPEN_CALLS = 16;

/**
 * The body of a public call, which takes these options of its `own`. `read` takes its input at once,
 * and gives the work, which waits for the calls before it.
 */
export function runCall<T>(
  options: RunOptions,
  own: string[],
  read: () => () => Promise<T>,
): Promise<T> {
  return CALLS.run(MOST_OPEN_CALLS, options, () => {
    checkKeys(options, ...own);
    return read();
  });
}

/** Short tasks have a queue of their own, so that they never wait for long ones. */
const QUEUES = { small: new TaskQueue(), long: new TaskQueue(), hosted: new TaskQueue() };

/** A game that is a function cannot be sent to a worker. Rules lie at most this deep in a request. */
function holdsFunction(data: unknown, depth = 4): boolean {
  if (typeof data !== "object" || data === null || ArrayBuffer.isView(data))
    return typeof data === "function";
  return depth > 0 && Object.values(data).some((field) => holdsFunction(field, depth - 1));
}

/**
 * Where memory can be shared, a task is driven from the caller's thread, and hands its slices to
 * workers once it proves long. Elsewhere a long task runs whole in one worker.
 */
function placeOf<Request, Item>(
  task: Task<Request, Item>,
  first: Request,
  options: TaskOptions,
  { isShort = task.isShort?.(first), alone, ahead }: Placing<Request, Item>,
): { queue: TaskQueue; most: number; start(request: Request): AsyncGenerator<Step<Item>> } {
  const { workers, threads } = workersFor(options);
  const shares = canShareMemory() && !alone;
  if (!shares && !isShort && !holdsFunction(first))
    return {
      queue: QUEUES.hosted,
      most: 2 * coreCount(),
      start: (request) => workers.host(task.name, request, threads, !ahead),
    };
  return {
    queue: isShort ? QUEUES.small : QUEUES.long,
    most: isShort ? 2 : Math.max(MOST_RUNNING, mayBePage ? 0 : threads),
    start: (request) =>
      task.steps(request, {
        module: kernelsModule(),
        scheduler: shares ? new TimedScheduler(workers.helpers(threads, threads)) : undefined,
        stored: options.stored,
        readBack: options.readBack,
      }),
  };
}

/** The task's items, in order. */
export async function* runTask<Request, Item>(
  task: Task<Request, Item>,
  request: Request,
  options: TaskOptions,
  placing: Placing<Request, Item> = {},
): AsyncGenerator<Item> {
  const { signal, onExplain } = options;
  const { workers } = workersFor(options);
  const { queue, most, start } = placeOf(task, request, options, placing);
  const total = task.total(request);
  await queue.enter(most, signal);
  let steps = start(request);
  let isRunning = true;
  try {
    const report = progressReporter(options, total);
    for (;;) {
      signal?.throwIfAborted();
      workers.checkOpen();
      const next = await steps.next();
      if (next.done) return report(total);
      const { done, notes = [], item } = next.value;
      for (const note of notes) onExplain?.(note);
      report(done);
      signal?.throwIfAborted();
      // The caller may take an item's arrays away, so this is asked first.
      const rest = item && placing.after?.(item);
      if (rest) {
        pause(steps);
        isRunning = false;
        queue.leave();
      }
      if (item !== undefined) yield item;
      if (rest) {
        await queue.enter(most, signal);
        isRunning = true;
        if (!unpause(steps)) steps = start(rest);
      }
      await yieldToEventLoop();
    }
  } finally {
    unpause(steps);
    await steps.return(undefined).finally(() => isRunning && queue.leave());
  }
}

/** The task's last item. */
export async function resultOf<Request, Item>(
  ...given: Parameters<typeof runTask<Request, Item>>
): Promise<Item> {
  let last: Item | undefined;
  for await (const item of runTask(...given)) last = item;
  return last as Item;
}
