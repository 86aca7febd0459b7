// Takes a chunk's solved batches, and keeps its summary and its rows.

import type { Work } from "../base/work.js";
import type { ChunkResult } from "./chunk.js";
import type { Compiled } from "./compile.js";
import type { Criteria } from "./criteria.js";
import type { Batch, GameFamily } from "./families/family.js";
import type { Findings } from "./figures.js";
import type { SearchPlan } from "./plan.js";
import { UNRESOLVED } from "./points.js";
import { rowSpeller, type SearchRow } from "./rows.js";
import {
  MOST_LISTED,
  type Named,
  rankOf,
  type SummaryBuilder,
  type SummaryRow,
} from "./summary.js";

/** The figures that the search names, for each result of a batch. */
type Found = readonly (Findings | undefined)[];

/** So many games are offered to the top list between two pauses. */
const OFFERS_PER_PAUSE = 2 ** 10;

export class Collector {
  /** How many it has taken. */
  games = 0;

  #text = "";
  readonly #objects: SearchRow[] = [];
  readonly #points: number[] = [];
  #offers = 0;
  #dropped = 0;

  readonly #plan: SearchPlan;
  readonly #family: GameFamily;
  readonly #criteria: Criteria;
  readonly #spell: (row: SearchRow) => string;
  readonly #summaries: SummaryBuilder;
  #unresolved: Named[] = [];
  /** The last unresolved game that is listed, once the list has been found full. */
  #lastListed: Named | undefined;

  constructor(search: Compiled, summaries: SummaryBuilder) {
    this.#plan = search.plan;
    this.#family = search.family;
    this.#criteria = search.criteria;
    this.#spell = rowSpeller(search);
    this.#summaries = summaries;
  }

  #keep(row: SearchRow): void {
    if (this.#plan.rows === "objects") this.#objects.push(row);
    else this.#text += this.#spell(row);
  }

  #parameters(batch: Batch, index: number): Pick<Named, "parameters"> | undefined {
    const values = batch.parameters(index);
    const names = this.#family.parameterNames;
    return (
      values && {
        parameters: Object.fromEntries(names.map((name, place) => [name, values[place]])),
      }
    );
  }

  #row(
    { game, moves }: Named,
    batch: Batch,
    index: number,
    found: Found,
    score?: number,
  ): SummaryRow {
    const { results } = batch;
    const row = { game, moves, preperiod: results.preperiod(index), period: results.period(index) };
    const { saltus } = results;
    const figures = found[index]?.figures;
    const more = [this.#parameters(batch, index), saltus > 0 && { saltus }, figures];
    return Object.assign(row, ...more, score !== undefined && { score });
  }

  /** Offers a result's games to the top list and the records. */
  *#offer(batch: Batch, index: number, found: Found, score?: number): Work {
    for (const game of batch.games(index, "moves")) {
      const row = this.#row(game, batch, index, found, score);
      this.#summaries.offerRecord(row);
      if (++this.#offers % OFFERS_PER_PAUSE === 0) yield;
      if (!this.#summaries.offerTop(row)) break;
    }
  }

  /** As points.ts reads it. */
  #addPoint(batch: Batch, index: number, value: number, key: number): void {
    this.#points.push(...Array.from(batch.parameters(index) ?? batch.moves(index)), value, key);
  }

  /** Applies the formulas to a result that has a period. Returns whether it is kept. */
  #admits(batch: Batch, index: number, found: Found): boolean {
    const { results } = batch;
    const criteria = this.#criteria;
    const moves = batch.moves(index);
    const parameters = batch.parameters(index);
    const preperiod = results.preperiod(index);
    if (!criteria.admits(moves, preperiod, results.period(index), parameters, found[index]))
      return false;
    const key = criteria.evaluate("groupBy");
    if (key !== undefined) this.#summaries.countGroup(key, results.games(index));
    const value = criteria.evaluate("figure");
    if (value !== undefined) this.#addPoint(batch, index, value, key ?? 0);
    return true;
  }

  #mayRank(batch: Batch, index: number, score: number): boolean {
    const moves = batch.moves(index);
    const record = this.#summaries.records.get(moves[moves.length - 1]);
    return score >= this.#summaries.leastRank || !record || score >= rankOf(record);
  }

  #trimUnresolved(): Named[] {
    const { compare } = this.#family;
    if (compare) this.#unresolved.sort(compare);
    this.#unresolved = this.#unresolved.slice(0, MOST_LISTED);
    this.#lastListed = this.#unresolved[MOST_LISTED - 1];
    return this.#unresolved;
  }

  #addUnresolved(batch: Batch, index: number): void {
    const plan = this.#plan;
    const family = this.#family;
    if (plan.figure !== undefined) this.#addPoint(batch, index, UNRESOLVED, 0);
    this.#summaries.unresolved += batch.results.games(index);
    for (const game of batch.games(index, "family")) {
      const named = { ...game, ...this.#parameters(batch, index) };
      if (plan.rows) this.#keep({ ...named, preperiod: null, period: null });
      if (this.#lastListed && (family.compare?.(named, this.#lastListed) ?? 1) > 0) return;
      if (this.#unresolved.push(named) === 2 * MOST_LISTED) this.#trimUnresolved();
    }
  }

  /** Lists the unresolved games, and judges the others. */
  *#sift(batch: Batch, found: Found): Work {
    const { results } = batch;
    const criteria = this.#criteria;
    const { count } = results;
    for (let index = 0; index < count; index++) {
      const isResolved = results.period(index) < Infinity;
      if (!isResolved) this.#addUnresolved(batch, index);
      if (!isResolved || (criteria.applies && !this.#admits(batch, index, found))) {
        if (isResolved) this.#dropped += results.games(index);
        results.drop(index);
        continue;
      }
      const score = criteria.evaluate("sort");
      if (score !== undefined && this.#mayRank(batch, index, score))
        yield* this.#offer(batch, index, found, score);
      if (!this.#plan.rows) continue;
      for (const game of batch.games(index, "family"))
        this.#keep(this.#row(game, batch, index, found, score));
    }
  }

  *add(batch: Batch, found: Found): Work {
    const summaries = this.#summaries;
    const { results } = batch;
    const { rows, sort, top } = this.#plan;
    if (results.hasGaps || this.#criteria.applies || rows) yield* this.#sift(batch, found);
    const ties = new Map<number, number>();
    for (const index of results.tally(summaries, sort === undefined ? top : 0)) {
      const period = results.period(index);
      // Under many seeds one set has many ties, of which only the first few can rank.
      if (batch.isOneSet) ties.set(period, (ties.get(period) ?? 0) + 1);
      if (sort === undefined && (ties.get(period) ?? 0) <= Math.max(top, 1))
        yield* this.#offer(batch, index, found);
    }
    this.games = summaries.matched + summaries.unresolved + this.#dropped;
  }

  result(games: number): ChunkResult {
    return {
      summary: { ...this.#summaries.summary(), games, unresolvedGames: this.#trimUnresolved() },
      rows: this.#plan.rows === "objects" ? this.#objects : this.#text,
      points: this.#points,
    };
  }
}
