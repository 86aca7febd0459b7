// What a benchmark suite is given, and what it gives back.

/** What each suite measures. */
export const SUITE_SUMMARIES = {
  tables: "each workload beside a plain JavaScript loop and the native C++ loop",
  long: "tables just within one WebAssembly memory, and past it; takes long",
  sweep: "every kernel, and the planner, on sets of every shape",
  threads: "one thread against all cores",
  output: "the speed of each format, and a cold start",
  records: "published figures, recomputed at full scale",
  search: "searches and a long period, beside the native loop",
  patterns: "periods of huge moves beside a native loop over runs, and proofs of families",
  fit: "what a fit or a grouping adds to a search",
  gpu: "searches with a GPU, and on all cores, against one thread; needs the package webgpu",
  octal: "octal periods and tables, beside the native sparse-space solver",
  "octal-long": "an octal table that is kept whole, and one past 2^28 heaps",
  "take-away": "take-away tables, beside the native quadratic loop",
  rules: "rules and hexadecimal codes, beside their native loops",
  boards: "games on two and three heaps, beside their native loops",
  misere: "misere quotients, beside a native solver",
  sums: "the verifier beside a plain JavaScript walk, a large graph, long sums and counts",
  cluster: "two workers on a Redis against two local threads; needs redis-server",
};
export type SuiteName = keyof typeof SUITE_SUMMARIES;

export interface SuiteFlags {
  readonly full?: boolean;
  readonly only?: string;
  readonly rounds: string;
  readonly json?: boolean;
}

export interface Setting {
  readonly full: boolean;
  readonly rounds: number;
  /** A folder for files that end with the run. */
  readonly folder: string;
  wants(job: string): boolean;
}

/** One line of results, by column. A figure that was not measured is null. */
export type Row = Record<string, string | number | null>;

export interface Suite {
  readonly method: string;
  rows(setting: Setting): AsyncGenerator<Row>;
}
