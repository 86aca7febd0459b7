// The GPU as a back end. The processor finishes each of its chunks, and solves a sample of them again.

import { openDevice } from "../search/gpu/device.js";
import type { Sizes } from "../search/gpu/lane.js";
import { MOST_GAMES } from "../search/gpu/layout.js";
import { obstacleToGpu } from "../search/gpu/reach.js";
import { DeviceFailure, DeviceSolver } from "../search/gpu/solver.js";
import type { DeviceTally } from "../search/gpu/tally.js";
import type { SearchPlan } from "../search/plan.js";
import type { ChunkResult, SearchRequest } from "../search/search.js";
import type { BackEnd } from "./backEnd.js";

export interface GpuOptions {
  readonly onNotice?: (notice: string) => void;
  /** Hears what `--explain` prints. */
  readonly onExplain?: (note: string) => void;
  /** Replaces the sizes that suit the device. */
  readonly sizes?: Partial<Sizes & { firstChunk: number; sampleShare: number }>;
}

/** A second chunk keeps the device busy while the first one's results are read. */
const LANES = 2;
/** Chunks grow or shrink towards this time. */
const CHUNK_MS = 300;
const FIRST_CHUNK = 2 ** 12;
/** The first chunk, and this share of the others, are solved twice. */
const SAMPLE_SHARE = 1 / 8;
/** Those are cut short, so that one core is done with each in under a second. */
const MOST_SAMPLED = 2 ** 20;
/** The device waits once the processor has yet to finish so many of its chunks. */
const MOST_UNFINISHED = 32;

export class GpuBackEnd implements BackEnd {
  readonly solver: DeviceSolver;
  /** Called when the device is ready for another chunk. */
  onRoom: (() => void) | undefined;

  readonly #processor: BackEnd;
  readonly #options: GpuOptions;
  readonly #counts = { games: 0, sampled: 0 };
  #chunkGames: number;
  #isSampleNext = true;
  #onDevice = 0;
  #unfinished = 0;
  #isLost = false;

  constructor(solver: DeviceSolver, processor: BackEnd, options: GpuOptions) {
    this.solver = solver;
    this.#processor = processor;
    this.#options = options;
    this.#chunkGames = options.sizes?.firstChunk ?? FIRST_CHUNK;
  }

  hasRoom(plan: SearchPlan): boolean {
    const isFree = this.#onDevice < LANES && this.#unfinished < MOST_UNFINISHED;
    return isFree && !this.#isLost && obstacleToGpu(plan) === undefined;
  }

  appetite(): number {
    return this.#isSampleNext ? Math.min(this.#chunkGames, MOST_SAMPLED) : this.#chunkGames;
  }

  /** Sizes stay powers of two, since the tree shares most in such a chunk. */
  #resize(games: number, milliseconds: number): void {
    const fitting = 2 ** Math.round(Math.log2(games * Math.min(CHUNK_MS / milliseconds, 16)));
    const isTelling = games >= this.#chunkGames || milliseconds > CHUNK_MS;
    if (isTelling) this.#chunkGames = Math.min(Math.max(fitting, FIRST_CHUNK), MOST_GAMES);
  }

  /** Undefined if the processor must solve the whole chunk. */
  async #tally(request: SearchRequest, signal: AbortSignal): Promise<DeviceTally | undefined> {
    this.#onDevice++;
    try {
      await this.solver.warmUp(request.plan);
      const started = performance.now();
      const tally = await this.solver.solve(request, signal);
      this.#resize(request.chunk.count, tally ? performance.now() - started : Infinity);
      return tally;
    } catch (error) {
      if (!(error instanceof DeviceFailure)) throw error;
      const cause = error.message.split("\n")[0].replace(/\.$/, "");
      if (!this.#isLost)
        this.#options.onNotice?.(`The GPU was lost (${cause}). The processor goes on without it.`);
      this.#isLost = true;
      return undefined;
    } finally {
      this.#onDevice--;
      this.onRoom?.();
    }
  }

  async solve(request: SearchRequest, signal: AbortSignal): Promise<ChunkResult> {
    const { plan, chunk } = request;
    const isSample = this.#isSampleNext;
    this.#isSampleNext = Math.random() < (this.#options.sizes?.sampleShare ?? SAMPLE_SHARE);
    this.#unfinished++;
    try {
      const tally = await this.#tally(request, signal);
      if (!tally) return await this.#processor.solve(request, signal);
      const rest = await this.#processor.solve({ plan, chunk: tally.rest() }, signal);
      const summary = tally.summary(rest.summary);
      if (isSample) tally.compare(summary, (await this.#processor.solve(request, signal)).summary);
      this.#counts.games += chunk.count;
      if (isSample) this.#counts.sampled += chunk.count;
      return { ...rest, summary };
    } finally {
      this.#unfinished--;
    }
  }

  /** No chunk may be under way. */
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
export async function openGpu(processor: BackEnd, options: GpuOptions): Promise<GpuBackEnd> {
  const device = await openDevice();
  options.onExplain?.(`The GPU is ${device.name}.`);
  if (device.isSoftware)
    options.onNotice?.(
      `The only WebGPU adapter is software (${device.name}), which is far slower than the processor.`,
    );
  return new GpuBackEnd(new DeviceSolver(device, options.sizes), processor, options);
}
