// A back end solves chunks of a search. The processor is one, and a GPU another.

import type { Cores } from "../../runtime/cores.js";
import { sideBySide, type Throttle } from "../../runtime/sideBySide.js";
import { obstacleToGpu } from "../gpu/reach.js";
import type { SearchChunk, SearchPlan } from "../plan.js";
import type { ChunkResult, SearchRequest } from "../search.js";
import { Sizer, type Sizing } from "../sizer.js";
import { searchTask } from "../task.js";

export interface BackEnd {
  /** Whether it would start on a chunk of this search now. */
  hasRoom(plan: SearchPlan): boolean;
  /** How many games it wants next. If it does not say, it takes the chunks that the family cuts. */
  wantedGames?(plan: SearchPlan): number | undefined;
  /** Undefined if it gives the chunk back. */
  solve(request: SearchRequest, signal: AbortSignal): Promise<ChunkResult | undefined>;
}

/** The back end that takes any chunk. */
export interface Processor extends BackEnd {
  readonly threads: number;
  solve(request: SearchRequest, signal: AbortSignal): Promise<ChunkResult>;
}

export type BackEnds = readonly [...BackEnd[], Processor];

export function processorBackEnd(cores: Cores): Processor {
  return {
    threads: cores.threads,
    hasRoom: () => cores.hasRoom,
    solve: (request, signal) => cores.run(searchTask, request, signal),
  };
}

/** A chunk's time includes its wait behind another. */
const SHORT_CHUNKS: Sizing = {
  first: 2 ** 10,
  least: 2 ** 10,
  most: 2 ** 26,
  growth: 8,
  milliseconds: 80,
  mostFixedMs: 0,
};

/** Beside a GPU, the cores take short chunks, so that they never hold what it would finish sooner. */
export function besideGpu(processor: Processor): Processor {
  const sizer = new Sizer(SHORT_CHUNKS);
  return {
    ...processor,
    wantedGames: (plan) => (obstacleToGpu(plan) ? undefined : sizer.size),
    async solve(request, signal) {
      const started = performance.now();
      const result = await processor.solve(request, signal);
      sizer.note(request.chunk.count, performance.now() - started);
      return result;
    },
  };
}

interface Share {
  readonly backEnd: BackEnd;
  readonly chunk: SearchChunk;
}

/** Each next chunk goes to the first back end that has room, or else to the last. */
function* sharesOf(
  plan: SearchPlan,
  chunks: Iterable<SearchChunk>,
  backEnds: readonly BackEnd[],
): Generator<Share> {
  const source = chunks[Symbol.iterator]();
  const nextChunk = (): SearchChunk | undefined => source.next().value;
  let rest = nextChunk();
  while (rest) {
    const backEnd = backEnds.find((each) => each.hasRoom(plan)) ?? backEnds[backEnds.length - 1];
    const wanted = backEnd.wantedGames?.(plan) ?? rest.count;
    // Only families whose chunks are plain stretches have a back end that wants another size.
    let chunk: SearchChunk = rest;
    while (chunk.count < wanted) {
      const more = nextChunk();
      if (!more) break;
      chunk = { ...more, from: chunk.from, count: chunk.count + more.count };
    }
    if (chunk.count > wanted) {
      yield { backEnd, chunk: { ...chunk, count: wanted } };
      rest = { ...chunk, from: chunk.from + wanted, count: chunk.count - wanted };
    } else {
      yield { backEnd, chunk };
      rest = nextChunk();
    }
  }
}

/** The results of consecutive stretches that cover the chunks, in order. A chunk that is given back is cut again for the processor. */
export async function* solveChunks(
  plan: SearchPlan,
  chunks: Iterable<SearchChunk>,
  backEnds: BackEnds,
  throttle: Throttle,
): AsyncGenerator<ChunkResult, void> {
  const processor = backEnds[backEnds.length - 1] as Processor;
  const solve = async ({ backEnd, chunk }: Share, signal: AbortSignal) => ({
    chunk,
    result: await backEnd.solve({ plan, chunk }, signal),
  });
  for await (const { chunk, result } of sideBySide(
    sharesOf(plan, chunks, backEnds),
    solve,
    throttle,
  )) {
    if (result) yield result;
    else
      yield* solveChunks(plan, [chunk], [processor], {
        hasRoom: ({ untaken }) => untaken < 2 * processor.threads,
        signal: throttle.signal,
      });
  }
}
