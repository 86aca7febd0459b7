// What a benchmark suite is given, and what it gives back.

export const SUITE_NAMES = [
  "tables",
  "long",
  "sweep",
  "threads",
  "output",
  "records",
  "search",
  "fit",
  "gpu",
  "octal",
  "octal-long",
  "take-away",
  "rules",
  "boards",
  "misere",
  "sums",
  "cluster",
] as const;
export type SuiteName = (typeof SUITE_NAMES)[number];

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
