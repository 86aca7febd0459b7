// What a search has found out about one set, or about all the sets of one leaf.

import { Play, Search } from "./state";

@unmanaged
export class Result {
  preperiod: f64;
  /** 0 if the table grew too long, so that the caller must go on with it. Infinity past the limit. */
  period: f64;
  /** How many sets it stands for. The caller drops a result by making this 0. */
  games: f64;
  greatestMove: u32;
  /** Where its moves are: the index of a u32 in `search.sets`. */
  firstWord: u32;
}

export function resultAt(search: Search, index: u32): Result {
  return changetype<Result>(search.results + index * offsetof<Result>());
}

/** Where heap 0 lies, counted from the first heap that the recurrence decides. */
export function floorOf(search: Search, leastMove: u32): i32 {
  // Misere play is normal play from heap min(S) on, and in sink play heap 0 is a seed.
  return search.play === Play.Misere ? -leastMove : -i32(search.play === Play.Sink);
}

export function leaveUnresolved(search: Search, result: Result): void {
  result.period = Infinity;
  search.open++;
}

/** Keeps a repeat if its proof fits the limit. */
export function keepRepeat(search: Search, result: Result, preperiod: i32, period: i32): void {
  assert(preperiod >= 0 && period > 0);
  result.preperiod = f64(preperiod);
  result.period = f64(period);
  if (f64(preperiod + period + i32(result.greatestMove)) > search.limit)
    leaveUnresolved(search, result);
}
