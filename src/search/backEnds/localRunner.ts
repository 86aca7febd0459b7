// Runs a search's chunks on this machine: on its cores, and if asked on its GPU too.

import { Cores } from "../../runtime/cores.js";
import { type RunOptions, workersFor } from "../../runtime/options.js";
import type { Throttle } from "../../runtime/sideBySide.js";
import { MOST_CHUNK_GAMES } from "../families/family.js";
import type { GpuOptions } from "../gpu/options.js";
import { obstacleToGpu } from "../gpu/reach.js";
import type { SearchChunk, SearchPlan } from "../plan.js";
import type { ChunkResult, Runner } from "../search.js";
import {
  type BackEnds,
  besideGpu,
  type Processor,
  processorBackEnd,
  solveChunks,
} from "./backEnd.js";

/** While one slow chunk runs, each other thread can get this far ahead of it. */
const AHEAD = 32;

export interface LocalOptions extends RunOptions, GpuOptions {
  readonly gpu?: boolean;
}

/** Whether a GPU could take this search. If not, the caller hears why. */
export function suitsGpu(plan: SearchPlan, { onNotice }: GpuOptions): boolean {
  const obstacle = obstacleToGpu(plan);
  if (obstacle) onNotice?.(`This search runs on the processor, and not the GPU: ${obstacle}.`);
  return obstacle === undefined;
}

export function throttleOf(
  plan: SearchPlan,
  backEnds: BackEnds,
  signal: AbortSignal | undefined,
): Throttle {
  const { threads } = backEnds[backEnds.length - 1] as Processor;
  return {
    hasRoom: ({ untaken }) =>
      untaken < AHEAD * (threads + backEnds.length - 1) &&
      backEnds.some((backEnd) => backEnd.hasRoom(plan)),
    signal,
  };
}

async function* results(
  plan: SearchPlan,
  chunks: Iterable<SearchChunk>,
  options: LocalOptions,
  onDone?: (games: number) => void,
): AsyncGenerator<ChunkResult> {
  const usesGpu = Boolean(options.gpu) && suitsGpu(plan, options);
  // A device idles until this thread has read its results.
  const cores = new Cores(options, usesGpu);
  const processor = processorBackEnd(cores);
  const gpu = usesGpu
    ? await (await import("./gpuBackEnd.js")).openGpu(processor, options)
    : undefined;
  const backEnds = gpu ? ([gpu, besideGpu(processor)] as const) : ([processor] as const);
  const throttle = throttleOf(plan, backEnds, options.signal);
  cores.onRoom = () => throttle.wake?.();
  if (gpu) gpu.onRoom = cores.onRoom;
  else cores.onDone = onDone;
  try {
    yield* solveChunks(plan, chunks, backEnds, throttle);
  } finally {
    cores.close();
    await gpu?.close();
  }
}

export function localRunner(options: LocalOptions): Runner {
  const { threads } = workersFor(options);
  return {
    chunking: {
      ofRest: 4 * threads,
      ofAll: threads > 1 ? 16 * threads : 4,
      most: MOST_CHUNK_GAMES.local,
      mostLazy: Infinity,
      leastLazy: threads > 1 ? 1 / 64 : 1 / 16,
    },
    results: (plan, chunks, onDone) => results(plan, chunks, options, onDone),
  };
}
