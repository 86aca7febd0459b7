// Runs chunks of searches on a device, in submits that are short enough to cancel between.

import { messageOf } from "../../base/errors.js";
import { LONG_LIMIT } from "../../periods/limits.js";
import type { SearchRequest } from "../chunk.js";
import type { Subsets } from "../families/subsets.js";
import type { SearchPlan } from "../plan.js";
import { Sizer, type Sizing } from "../sizer.js";
import { Condition } from "./condition.js";
import type { Device } from "./device.js";
import { Lane, storageBuffer } from "./lane.js";
import { RESULTS } from "./layout.js";
import type { Sizes } from "./options.js";
import { DeviceTally } from "./tally.js";

/** The device is lost, or has refused a call. */
export class DeviceFailure extends Error {}

/** A large GPU needs about this many threads to hide its latencies. */
const HARDWARE: Sizes = { threads: 2 ** 17, handed: 2 ** 14, budget: 2 ** 16 };
const SOFTWARE: Sizes = { threads: 2 ** 8, handed: 2 ** 10, budget: 2 ** 12 };

/** Windows resets a GPU whose submit takes two seconds, and Firefox answers only ten times a second. With more rounds, a submit's count of steps would pass 32 bits. */
const ROUNDS: Sizing = {
  first: 16,
  least: 1,
  most: 2 ** 11,
  growth: 4,
  milliseconds: 40,
  mostFixedMs: 100,
};
/** A chunk with more unsolved games is left to the processor whole. */
const MOST_UNSOLVED = 2 ** 18;

/** What a device keeps of the search that it last worked on. */
interface Prepared {
  readonly key: string;
  readonly pipeline: Promise<GPUComputePipeline>;
  readonly condition: Condition;
  readonly conditionBuffer: GPUBuffer;
}

async function onDevice<T>(work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (cause) {
    throw new DeviceFailure(messageOf(cause), { cause });
  }
}

export class DeviceSolver {
  readonly device: Device;
  /** The steps that threads have taken, and those that they had time for. */
  readonly usage = { steps: 0, slots: 0 };

  readonly #sizes: Sizes;
  readonly #idleLanes: Lane[] = [];
  #prepared: Prepared | undefined;

  constructor(device: Device, sizes: Partial<Sizes> = {}) {
    this.device = device;
    this.#sizes = { ...(device.isSoftware ? SOFTWARE : HARDWARE), ...sizes };
  }

  #prepare(plan: SearchPlan): Prepared {
    const key = JSON.stringify(plan);
    if (this.#prepared?.key === key) return this.#prepared;
    const condition = new Condition(plan);
    this.#prepared = {
      key,
      pipeline: this.device.pipeline(plan.sets as Subsets, plan.outcomes),
      condition,
      conditionBuffer: storageBuffer(this.device, condition.table.byteLength),
    };
    return this.#prepared;
  }

  /** Compiles the search's shader, so that the time of a chunk is its own. */
  async warmUp(plan: SearchPlan): Promise<void> {
    await onDevice(() => this.#prepare(plan).pipeline);
  }

  #load({ plan, chunk }: SearchRequest, prepared: Prepared): Promise<Lane> {
    return onDevice(async () => {
      const pipeline = await prepared.pipeline;
      return this.device.checked(() => {
        const lane = this.#idleLanes.pop() ?? new Lane(this.device, this.#sizes);
        lane.load(plan.sets as Subsets, chunk, pipeline, prepared.conditionBuffer);
        return lane;
      });
    });
  }

  /**
   * Undefined if the device could solve too few of the chunk's games to be of use.
   * @throws {@link DeviceFailure}
   */
  async solve(request: SearchRequest, signal: AbortSignal): Promise<DeviceTally | undefined> {
    const { plan, chunk } = request;
    const prepared = this.#prepare(plan);
    const { condition, conditionBuffer } = prepared;
    const { hasCondition } = condition;
    const limit = Math.min(plan.limit ?? LONG_LIMIT, 2 ** 32 - 1);
    const tally = new DeviceTally(chunk, plan.top, condition);
    const lane = await this.#load(request, prepared);
    const sizer = new Sizer(ROUNDS);
    const submit = (rounds: number): void => {
      if (condition.isStale) this.device.gpu.queue.writeBuffer(conditionBuffer, 0, condition.table);
      condition.isStale = false;
      lane.submit({ rounds, limit, hasCondition, bars: tally.ranking.bars() });
    };
    try {
      while (tally.unsolvedGames <= MOST_UNSOLVED) {
        signal.throwIfAborted();
        const started = performance.now();
        const rounds = sizer.size;
        const results = await onDevice(() =>
          this.device.checked(() => submit(rounds)).then(() => lane.read()),
        );
        const elapsed = performance.now() - started;
        const handed = results[RESULTS.handedCount];
        tally.add(results, Math.min(handed, this.#sizes.handed));
        this.usage.steps += results[RESULTS.steps];
        this.usage.slots += results[RESULTS.stepSlots];
        if (results[RESULTS.busyThreads] === 0) return tally;
        // A submit in which threads waited for room says nothing of their pace.
        if (handed <= this.#sizes.handed) sizer.note(rounds, elapsed);
      }
      return undefined;
    } finally {
      this.#idleLanes.push(lane);
    }
  }
}
