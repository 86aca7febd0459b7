// What a search keeps of its games. Summaries of consecutive stretches merge into the whole's.

import { RunError } from "../base/errors.js";
import type { Figures } from "./figures.js";

export interface Named {
  readonly game: string;
  /** Empty unless the game is a finite subtraction game. */
  readonly moves: number[];
  /** Of a family of formulas: the value of each name. */
  readonly parameters?: Record<string, number>;
}

/** It has the figures that the search names, and a `saltus` also if that is not 0. */
export interface SummaryRow extends Named, Figures {
  readonly preperiod: number;
  readonly period: number;
  /** What the formula of a sorted search gives. */
  readonly score?: number;
}

export interface Summary {
  /** How many games were looked at. */
  games: number;
  /** How many of them have no proof within the limit. They count in nothing below but their list. */
  unresolved: number;
  /** How many of the others meet the condition. Everything below is of those. */
  matched: number;
  periodSum: number;
  preperiodSum: number;
  /** The longest periods, or the greatest scores, ties in the order of their moves. */
  top: SummaryRow[];
  /** The first of those for each greatest move, ascending. */
  records: (SummaryRow & { readonly max: number })[];
  /** How many games have each period, ascending. */
  histogram: { period: number; games: number }[];
  /** The first thousand. */
  unresolvedGames: Named[];
  /** With `groupBy`: how many games have each key, ascending. Only the least 100,000 keys are kept. */
  groups?: { key: number; games: number }[];
}

export const MOST_LISTED = 1000;
export const MOST_GROUPS = 100_000;

const ascending = (map: Map<number, unknown>): number[] =>
  Array.from(Float64Array.from(map.keys()).sort());

export function compareMoves(a: ArrayLike<number>, b: ArrayLike<number>): number {
  for (let index = 0; index < Math.min(a.length, b.length); index++)
    if (a[index] !== b[index]) return a[index] - b[index];
  return a.length - b.length;
}

export const rankOf = (row: SummaryRow): number => row.score ?? row.period;

function compareRows(a: SummaryRow, b: SummaryRow): number {
  return rankOf(b) - rankOf(a) || compareMoves(a.moves, b.moves);
}

export class SummaryBuilder {
  games = 0;
  unresolved = 0;
  matched = 0;
  periodSum = 0;
  preperiodSum = 0;
  /** No row of a lower rank can enter the top list. */
  leastRank = -Infinity;
  readonly records = new Map<number, SummaryRow>();
  readonly unresolvedGames: Named[] = [];

  readonly #histogram = new Map<number, number>();
  readonly #groups = new Map<number, number>();
  /** No key from this one on can be among the least. */
  #droppedKey = Infinity;
  readonly #length: number;
  #top: SummaryRow[] = [];
  /** The last row of the list, when it was last found full. */
  #last: SummaryRow | undefined;

  constructor(top: number) {
    this.#length = top;
    if (top === 0) this.leastRank = Infinity;
  }

  #trim(): void {
    this.#top = this.#top.sort(compareRows).slice(0, this.#length);
    this.#last = this.#top[this.#length - 1];
    if (this.#last) this.leastRank = rankOf(this.#last);
  }

  /** Returns false if neither this row nor a later one in the order of the list can enter it. */
  offerTop(row: SummaryRow): boolean {
    if (rankOf(row) < this.leastRank || (this.#last && compareRows(row, this.#last) > 0))
      return false;
    if (this.#top.push(row) >= 2 * this.#length) this.#trim();
    return true;
  }

  offerRecord(row: SummaryRow): void {
    const max = row.moves.at(-1);
    if (max === undefined) return;
    const held = this.records.get(max);
    if (!held || compareRows(row, held) < 0) this.records.set(max, row);
  }

  countPeriod(period: number, games: number): void {
    this.#histogram.set(period, (this.#histogram.get(period) ?? 0) + games);
  }

  #trimGroups(): number[] {
    const keys = ascending(this.#groups);
    this.#droppedKey = keys[MOST_GROUPS] ?? this.#droppedKey;
    for (const key of keys.splice(MOST_GROUPS)) this.#groups.delete(key);
    return keys;
  }

  countGroup(key: number, games: number): void {
    if (key >= this.#droppedKey) return;
    this.#groups.set(key, (this.#groups.get(key) ?? 0) + games);
    if (this.#groups.size === 2 * MOST_GROUPS) this.#trimGroups();
  }

  count(figures: Partial<Summary>): void {
    for (const field of ["games", "unresolved", "matched", "periodSum", "preperiodSum"] as const) {
      this[field] += figures[field] ?? 0;
      if (this[field] > Number.MAX_SAFE_INTEGER)
        throw new RunError(
          `${field} has passed 2^53, and would not be exact. Search smaller families.`,
        );
    }
  }

  merge(next: Summary): void {
    this.count(next);
    for (const row of next.top) this.offerTop(row);
    for (const row of next.records) this.offerRecord(row);
    for (const { period, games } of next.histogram) this.countPeriod(period, games);
    for (const { key, games } of next.groups ?? []) this.countGroup(key, games);
    this.unresolvedGames.push(
      ...next.unresolvedGames.slice(0, MOST_LISTED - this.unresolvedGames.length),
    );
  }

  summary(): Summary {
    this.#trim();
    const { games, unresolved, matched, periodSum, preperiodSum } = this;
    const groups = this.#trimGroups().map((key) => ({ key, games: this.#groups.get(key) ?? 0 }));
    return {
      games,
      unresolved,
      matched,
      periodSum,
      preperiodSum,
      top: [...this.#top],
      records: ascending(this.records).map((max) => ({
        max,
        ...(this.records.get(max) as SummaryRow),
      })),
      histogram: ascending(this.#histogram).map((period) => ({
        period,
        games: this.#histogram.get(period) ?? 0,
      })),
      unresolvedGames: [...this.unresolvedGames],
      ...(groups.length > 0 && { groups }),
    };
  }
}
