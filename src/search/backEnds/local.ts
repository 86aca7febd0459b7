// This machine's back ends: its cores, and if asked its GPU too.

import { Cores } from "../../runtime/cores.js";
import type { RunOptions } from "../../runtime/options.js";
import type { Compiled } from "../compile.js";
import { MOST_CHUNK_GAMES } from "../families/family.js";
import type { GpuOptions } from "../gpu/options.js";
import { Sizer, type Sizing } from "../sizer.js";
import { searchTask } from "../task.js";
import type { BackEnds, LastBackEnd } from "./backEnd.js";

export interface LocalOptions extends RunOptions, GpuOptions {
  readonly gpu?: boolean;
}

/** While one slow chunk runs, each other thread can get this far ahead of it. */
const AHEAD = 32;

/** A chunk's time includes its wait behind another. */
const SHORT_CHUNKS: Sizing = {
  first: 2 ** 10,
  least: 2 ** 10,
  most: 2 ** 26,
  growth: 8,
  milliseconds: 80,
  mostFixedMs: 0,
};

export function processorBackEnd(cores: Cores): LastBackEnd {
  const { threads } = cores;
  return {
    threads,
    ahead: AHEAD * threads,
    chunking: {
      ofRest: 4 * threads,
      ofAll: threads > 1 ? 16 * threads : 4,
      most: MOST_CHUNK_GAMES.local,
      mostLazy: Infinity,
      leastLazy: threads > 1 ? 1 / 64 : 1 / 16,
    },
    mayHaveGpu: false,
    hasRoom: () => cores.hasRoom,
    solve: (request, signal) => cores.run(searchTask, request, signal),
    listen(onRoom, onDone) {
      cores.onRoom = onRoom;
      cores.onDone = onDone;
    },
    close: () => cores.close(),
  };
}

/** Beside a GPU, the cores take short chunks, so that they never hold what it would finish sooner. */
export function besideGpu(processor: LastBackEnd): LastBackEnd {
  const sizer = new Sizer(SHORT_CHUNKS);
  return {
    ...processor,
    ahead: AHEAD * (processor.threads + 1),
    mayHaveGpu: true,
    wantedGames: () => sizer.size,
    async solve(request, signal) {
      const started = performance.now();
      const result = await processor.solve(request, signal);
      sizer.note(request.chunk.count, performance.now() - started);
      return result;
    },
    // The cores also solve games again, so their count is not the search's.
    listen: (onRoom) => processor.listen(onRoom),
  };
}

/** Whether a GPU could take this search. If not, the caller hears why. */
export function suitsGpu({ obstacleToGpu }: Compiled, { onNotice }: GpuOptions): boolean {
  if (obstacleToGpu)
    onNotice?.(`This search runs on the processor, and not the GPU: ${obstacleToGpu}.`);
  return obstacleToGpu === undefined;
}

export async function openLocal(search: Compiled, options: LocalOptions): Promise<BackEnds> {
  const usesGpu = Boolean(options.gpu) && suitsGpu(search, options);
  // A device idles until this thread has read its results.
  const processor = processorBackEnd(new Cores(options, usesGpu));
  if (!usesGpu) return [processor];
  const { openGpu } = await import("./gpuBackEnd.js");
  return [await openGpu(processor, options), besideGpu(processor)];
}
