// Sums up solved sets, so that the caller need look at only a few of them.

import { Result } from "./results";
import { Search, SMALL } from "./state";

/** Counts the results that stand for any game, and raises the longest period of each greatest move. */
function countResults(search: Search, first: usize, end: usize): void {
  const histogram = search.histogram;
  const records = search.longest;
  let matched: f64 = 0;
  let sums = f64x2.splat(0);
  for (let at = first; at < end; at += offsetof<Result>()) {
    const result = changetype<Result>(at);
    const period = result.period;
    if (result.games === 0) continue;
    matched += result.games;
    sums = f64x2.add(sums, f64x2.mul(v128.load(at), f64x2.splat(result.games)));
    // The last entry counts all the periods that have none.
    const count = histogram + 8 * (period < SMALL ? i32(period) : SMALL);
    store<f64>(count, load<f64>(count) + result.games);
    if (result.greatestMove >= SMALL) continue;
    const longest = records + 8 * result.greatestMove;
    if (period > load<f64>(longest)) store<f64>(longest, period);
  }
  search.matched = matched;
  search.preperiodSum = f64x2.extract_lane(sums, 0);
  search.periodSum = f64x2.extract_lane(sums, 1);
}

/** The greatest period, up to `SMALL`, that so many of the games so far reach. */
function reachedBy(search: Search, games: f64): u32 {
  let reaching: f64 = 0;
  for (let period = SMALL; period > 1; period--) {
    reaching += load<f64>(search.histogram + 8 * period);
    if (reaching >= games) return period;
  }
  return 1;
}

/**
 * Counts the results. Lists the index of each one that may be a record, that may be among the `top`
 * longest periods, or that the histogram cannot hold. Returns how many it listed.
 */
export function tallySets(state: usize, top: f64, listed: usize): u32 {
  const search = changetype<Search>(state);
  const first = search.results;
  const end = first + search.count * offsetof<Result>();
  countResults(search, first, end);
  const enough = f64(reachedBy(search, top));
  const records = search.longest;
  let next = listed;
  for (let at = first; at < end; at += offsetof<Result>()) {
    const result = changetype<Result>(at);
    const period = result.period;
    const record = load<f64>(records + 8 * min(result.greatestMove, SMALL));
    if ((period < enough && period < record) || result.games === 0) continue;
    store<u32>(next, (at - first) / offsetof<Result>());
    next += 4;
  }
  return u32(next - listed) >> 2;
}
