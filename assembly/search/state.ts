// What the steps of a search share.

export enum Play {
  Normal,
  Misere,
  Sink,
  Losing,
}

@unmanaged
export class Search {
  /** As an f64, since it may pass 2^32. */
  limit: f64;
  /** Of the games that the last tally took. */
  matched: f64;
  preperiodSum: f64;
  periodSum: f64;
  /** The sets, as families.ts lists them, or the leaves, as tree.ts does; and a `Result` for each. */
  sets: usize;
  results: usize;
  count: u32;
  /** How many are solved, and where the next lies. */
  solved: u32;
  next: usize;
  /** How many of them have period 0, for the caller to go on with, or Infinity, past the limit. */
  open: u32;
  planes: usize;
  outcomes: u32;
  play: Play;
  /** The bit of heap -1 is the last before this address. */
  seeds: usize;
  /** Unless this is 0, each set has a u64 here in place of the last 64 of those bits. */
  ownSeeds: usize;
  /** For each number below `SMALL`: how many games have that period, and the longest period of that greatest move, as f64s. */
  histogram: usize;
  longest: usize;
  /** Room for eight games, and the memory of lanes.ts. */
  games: usize;
  lanes: usize;
  /** The least prime factor of each number below `SMALL`, as u16s. */
  leastPrimes: usize;
  /** A lazy search: the size of its sets, or 0 for any. */
  size: u32;
  /** Its stack of forks. */
  forks: usize;
  nextFork: usize;
  /** As f64s: how many sets a leaf stands for, by 64 times its moves plus its undecided ones. */
  weights: usize;
  /** The nodes that it has given up, as pairs of masks. */
  deferred: usize;
  deferredCount: u32;
  /** What each set's moves have been divided by, as u32s. */
  divisors: usize;
}

export const SMALL: u32 = 4096;
