// A back end solves chunks of a search. The processor is one, and a GPU another.

import type { SearchChunk, SearchPlan } from "../search/plan.js";
import type { ChunkResult, SearchRequest } from "../search/search.js";
import type { Cores } from "./cores.js";
import { type Pace, sideBySide } from "./sideBySide.js";

export interface BackEnd {
  /** Whether it would start on a chunk of this search now. */
  hasRoom(plan: SearchPlan): boolean;
  /** How many games it wants next. Without this, it takes the chunks that the family cuts. */
  appetite?(): number;
  solve(request: SearchRequest, signal: AbortSignal): Promise<ChunkResult>;
}

export function processorBackEnd(cores: Cores): BackEnd {
  return {
    hasRoom: () => cores.hasRoom,
    solve: (request, signal) => cores.run("search", request, signal),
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
    const wanted = backEnd.appetite?.() ?? rest.count;
    // Only families whose chunks are plain stretches have a back end that wants another size.
    let chunk: SearchChunk = rest;
    while (chunk.count < wanted) {
      const more = nextChunk();
      if (!more) break;
      chunk = { from: chunk.from, count: chunk.count + more.count };
    }
    if (chunk.count > wanted) {
      yield { backEnd, chunk: { from: chunk.from, count: wanted } };
      rest = { from: chunk.from + wanted, count: chunk.count - wanted };
    } else {
      yield { backEnd, chunk };
      rest = nextChunk();
    }
  }
}

/** The results of consecutive stretches that cover the chunks, in order. */
export function solveChunks(
  plan: SearchPlan,
  chunks: Iterable<SearchChunk>,
  backEnds: readonly BackEnd[],
  pace: Pace,
): AsyncGenerator<ChunkResult, void> {
  return sideBySide(
    sharesOf(plan, chunks, backEnds),
    ({ backEnd, chunk }, signal) => backEnd.solve({ plan, chunk }, signal),
    pace,
  );
}
