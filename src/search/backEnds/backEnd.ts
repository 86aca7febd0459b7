// A back end solves chunks of a search. The cores are one, a GPU another, and a cluster a third.

import { sideBySide, type Throttle } from "../../runtime/sideBySide.js";
import type { ChunkResult, SearchChunk, SearchRequest } from "../chunk.js";
import type { Compiled } from "../compile.js";
import type { Chunking } from "../families/family.js";
import type { ResultStore } from "../gather.js";

export interface BackEnd {
  /** Whether it would start on a chunk of this search now. */
  hasRoom(search: Compiled): boolean;
  /** How many games it wants next. If it does not say, it takes the chunks that the family cuts. */
  wantedGames?(): number;
  /** Undefined if it gives the chunk back. */
  solve(request: SearchRequest, signal: AbortSignal): Promise<ChunkResult | undefined>;
  /** `onRoom` hears when it may take more, and `onDone` may hear how many games it has solved, before their results come. */
  listen(onRoom: () => void, onDone?: (games: number) => void): void;
  /** No chunk may be under way. */
  close(): Promise<void> | void;
}

/** The last of a search's back ends takes any chunk. */
export interface LastBackEnd extends BackEnd {
  /** How many chunks it can run at once. */
  readonly threads: number;
  /** How many may be under way, or waiting for an earlier one. */
  readonly ahead: number;
  readonly chunking: Chunking;
  readonly mayHaveGpu: boolean;
  solve(request: SearchRequest, signal: AbortSignal): Promise<ChunkResult>;
  /** For a search that stores nothing itself. */
  openStore?(): Promise<ResultStore | undefined>;
  /** Hears that every game below this index is safely stored. */
  stored?(done: number): Promise<void>;
}

export type BackEnds = readonly [...BackEnd[], LastBackEnd];

export const lastOf = (backEnds: BackEnds): LastBackEnd => backEnds.at(-1) as LastBackEnd;

/** Keeps every back end busy. */
export function throttleOf(
  search: Compiled,
  backEnds: BackEnds,
  signal: AbortSignal | undefined,
  onDone?: (games: number) => void,
): Throttle {
  const throttle: Throttle = {
    hasRoom: ({ untaken }) =>
      untaken < lastOf(backEnds).ahead && backEnds.some((backEnd) => backEnd.hasRoom(search)),
    signal,
  };
  for (const backEnd of backEnds) backEnd.listen(() => throttle.wake?.(), onDone);
  return throttle;
}

interface Share {
  readonly backEnd: BackEnd;
  readonly chunk: SearchChunk;
}

/** Each next chunk goes to the first back end that has room, or else to the last. */
function* sharesOf(
  search: Compiled,
  chunks: Iterable<SearchChunk>,
  backEnds: BackEnds,
): Generator<Share> {
  const source = chunks[Symbol.iterator]();
  const nextChunk = (): SearchChunk | undefined => source.next().value;
  let rest = nextChunk();
  while (rest) {
    const backEnd = backEnds.find((each) => each.hasRoom(search)) ?? lastOf(backEnds);
    const wanted = backEnd.wantedGames?.() ?? rest.count;
    // Only chunks of indexes have a back end that wants another size.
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

/** The results of consecutive parts that cover the chunks, in order. A chunk that is given back is cut again for the last back end. */
export async function* solveChunks(
  search: Compiled,
  chunks: Iterable<SearchChunk>,
  backEnds: BackEnds,
  throttle: Throttle,
): AsyncGenerator<ChunkResult, void> {
  const last = lastOf(backEnds);
  const solve = async ({ backEnd, chunk }: Share, signal: AbortSignal) => ({
    chunk,
    result: await backEnd.solve({ plan: search.plan, chunk }, signal),
  });
  for await (const { chunk, result } of sideBySide(
    sharesOf(search, chunks, backEnds),
    solve,
    throttle,
  )) {
    if (result) yield result;
    else
      yield* solveChunks(search, [chunk], [last], {
        hasRoom: ({ untaken }) => untaken < 2 * last.threads,
        signal: throttle.signal,
      });
  }
}
