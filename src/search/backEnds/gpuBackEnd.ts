// The GPU as a back end. The processor finishes each of its chunks, and solves a sample of them again.

import type { ChunkResult, SearchRequest } from "../chunk.js";
import type { Compiled } from "../compile.js";
import { openDevice } from "../gpu/device.js";
import { MOST_DEVICE_GAMES } from "../gpu/layout.js";
import type { GpuOptions } from "../gpu/options.js";
import { DeviceFailure, DeviceSolver } from "../gpu/solver.js";
import type { DeviceTally } from "../gpu/tally.js";
import { Sizer, type Sizing } from "../sizer.js";
import type { BackEnd, LastBackEnd } from "./backEnd.js";

/** A second chunk keeps the device busy while the first one's results are read. */
const LANES = 2;
const CHUNKS: Sizing = {
  first: 2 ** 12,
  least: 2 ** 12,
  most: MOST_DEVICE_GAMES,
  growth: 32,
  milliseconds: 300,
  mostFixedMs: 2000,
};
/** The first chunk, and this share of the others, are solved twice. */
const SAMPLE_SHARE = 1 / 8;
/** Those are cut short, so that one core is done with each in under a second. */
const MOST_SAMPLED = 2 ** 20;
/** The device waits once the processor has yet to finish so many of its chunks. */
const MOST_UNFINISHED = 32;

export class GpuBackEnd implements BackEnd {
  readonly solver: DeviceSolver;

  readonly #processor: LastBackEnd;
  readonly #options: GpuOptions;
  readonly #counts = { games: 0, sampled: 0 };
  readonly #sizer: Sizer;
  #onRoom: (() => void) | undefined;
  #samplesDue = 1;
  #onDevice = 0;
  #unfinished = 0;
  #isLost = false;

  constructor(solver: DeviceSolver, processor: LastBackEnd, options: GpuOptions) {
    this.solver = solver;
    this.#processor = processor;
    this.#options = options;
    this.#sizer = new Sizer({ ...CHUNKS, first: options.sizes?.firstChunk ?? CHUNKS.first });
  }

  listen(onRoom: () => void): void {
    this.#onRoom = onRoom;
  }

  hasRoom({ obstacleToGpu }: Compiled): boolean {
    const isFree = this.#onDevice < LANES && this.#unfinished < MOST_UNFINISHED;
    return isFree && !this.#isLost && obstacleToGpu === undefined;
  }

  wantedGames(): number {
    return Math.min(this.#sizer.size, this.#samplesDue >= 1 ? MOST_SAMPLED : Infinity);
  }

  /** Undefined if the processor must solve the whole chunk. */
  async #tally(request: SearchRequest, signal: AbortSignal): Promise<DeviceTally | undefined> {
    this.#onDevice++;
    try {
      await this.solver.warmUp(request.plan);
      const started = performance.now();
      const tally = await this.solver.solve(request, signal);
      this.#sizer.note(request.chunk.count, tally ? performance.now() - started : Infinity);
      return tally;
    } catch (error) {
      if (!(error instanceof DeviceFailure)) throw error;
      const cause = error.message.split("\n")[0].replace(/\.$/, "");
      if (!this.#isLost)
        this.#options.onNotice?.(`The GPU failed (${cause}). The processor goes on without it.`);
      this.#isLost = true;
      return undefined;
    } finally {
      this.#onDevice--;
      this.#onRoom?.();
    }
  }

  async solve(request: SearchRequest, signal: AbortSignal): Promise<ChunkResult | undefined> {
    const { plan, chunk } = request;
    const isSample = this.#samplesDue >= 1;
    this.#samplesDue += (this.#options.sizes?.sampleShare ?? SAMPLE_SHARE) - Number(isSample);
    this.#unfinished++;
    try {
      // With floors, a chunk's own top list and records may have gaps.
      const asked = isSample ? { plan, chunk: { ...chunk, floors: undefined } } : request;
      const tally = await this.#tally(asked, signal);
      if (!tally) return undefined;
      const rest = await this.#processor.solve({ plan, chunk: tally.rest() }, signal);
      const summary = tally.summary(rest.summary);
      if (isSample) tally.compare(summary, (await this.#processor.solve(request, signal)).summary);
      const spots = { plan: { ...plan, where: undefined }, chunk: tally.spots() };
      if (!isSample) tally.compareSpots((await this.#processor.solve(spots, signal)).summary);
      this.#counts.games += chunk.count;
      this.#counts.sampled += isSample ? chunk.count : spots.chunk.count;
      return { ...rest, summary };
    } finally {
      this.#unfinished--;
    }
  }

  async close(): Promise<void> {
    const { games, sampled } = this.#counts;
    const { steps, slots } = this.solver.usage;
    const useful =
      slots > 0 ? ` ${Math.round((100 * steps) / slots)}% of its steps were useful.` : "";
    this.#options.onExplain?.(
      `The GPU took ${games} games, of which the processor solved ${sampled} again as a check.${useful}`,
    );
    await this.solver.device.close();
  }
}

/** @throws {@link RunError} if there is no WebGPU, or no adapter. */
export async function openGpu(processor: LastBackEnd, options: GpuOptions): Promise<GpuBackEnd> {
  const device = await openDevice();
  options.onExplain?.(`The GPU is ${device.name}.`);
  if (device.isSoftware)
    options.onNotice?.(
      `The only WebGPU adapter is software (${device.name}), which is far slower than the processor.`,
    );
  return new GpuBackEnd(new DeviceSolver(device, options.sizes), processor, options);
}
