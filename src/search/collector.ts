// Takes a chunk's solved batches, and keeps its summary and its rows.

import { SEARCH_SMALL } from "../generated/layout.js";
import type { Criteria } from "./criteria.js";
import type { Batch, GameFamily } from "./families/family.js";
import type { Figures } from "./figures.js";
import type { SearchPlan } from "./plan.js";
import type { ChunkRows, SearchRow } from "./rows.js";
import { addedColumns, lineOf } from "./rows.js";
import type { SetSolver } from "./setSolver.js";
import { Gatherer, MOST_LISTED, type Named, type Row, rankOf, type Summary } from "./summary.js";

/** What is known of a batch's results beside their periods. A game with a saltus is a batch by itself. */
export interface Found {
  readonly saltus: number;
  readonly figures: readonly (Figures | undefined)[];
}

export class Collector {
  #text = "";
  readonly #objects: SearchRow[] = [];

  readonly #plan: SearchPlan;
  readonly #family: GameFamily;
  readonly #solver: SetSolver;
  readonly #criteria: Criteria;
  readonly #added: ReturnType<typeof addedColumns>;
  readonly #gatherer: Gatherer;
  #unresolved: Named[] = [];
  /** The last unresolved game that is listed, once the list has been found full. */
  #lastListed: Named | undefined;

  constructor(plan: SearchPlan, family: GameFamily, solver: SetSolver, criteria: Criteria) {
    [this.#plan, this.#family, this.#solver] = [plan, family, solver];
    [this.#criteria, this.#added] = [criteria, addedColumns(plan, family, criteria)];
    this.#gatherer = new Gatherer(plan.top);
  }

  get rows(): ChunkRows {
    return this.#plan.rows === "objects" ? this.#objects : this.#text;
  }

  #keep(row: SearchRow): void {
    if (this.#plan.rows === "objects") this.#objects.push(row);
    else this.#text += lineOf(this.#plan, this.#family, this.#added, row);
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

  #row({ game, moves }: Named, batch: Batch, index: number, found: Found, score?: number): Row {
    const solver = this.#solver;
    const row = { game, moves, preperiod: solver.preperiod(index), period: solver.period(index) };
    const { saltus, figures } = found;
    const more = [this.#parameters(batch, index), saltus > 0 && { saltus }, figures[index]];
    return Object.assign(row, ...more, score !== undefined && { score });
  }

  /** Offers a result's games to the top list and the records. */
  #offer(batch: Batch, index: number, found: Found, score?: number): void {
    for (const game of batch.games(index, "moves")) {
      const row = this.#row(game, batch, index, found, score);
      this.#gatherer.offerRecord(row);
      if (!this.#gatherer.offerTop(row)) break;
    }
  }

  /** Applies the formulas to a result that has a period, and writes its rows. Returns whether it is kept. */
  #judge(batch: Batch, index: number, found: Found): boolean {
    const [solver, criteria, { leastRank, records }] = [
      this.#solver,
      this.#criteria,
      this.#gatherer,
    ];
    let score: number | undefined;
    if (criteria.applies) {
      const moves = batch.moves(index);
      const [preperiod, period] = [solver.preperiod(index), solver.period(index)];
      if (!criteria.admits(moves, preperiod, period, batch.parameters(index), found.figures[index]))
        return false;
      score = criteria.score();
      const record = score === undefined ? undefined : records.get(moves[moves.length - 1]);
      if (score !== undefined && (score >= leastRank || !record || score >= rankOf(record)))
        this.#offer(batch, index, found, score);
    }
    if (this.#plan.rows)
      for (const game of batch.games(index, "family"))
        this.#keep(this.#row(game, batch, index, found, score));
    return true;
  }

  #trimUnresolved(): Named[] {
    const { compare } = this.#family;
    if (compare) this.#unresolved.sort(compare);
    this.#unresolved = this.#unresolved.slice(0, MOST_LISTED);
    this.#lastListed = this.#unresolved[MOST_LISTED - 1];
    return this.#unresolved;
  }

  #addUnresolved(batch: Batch, index: number): void {
    const [plan, family] = [this.#plan, this.#family];
    this.#gatherer.unresolved += this.#solver.games(index);
    for (const game of batch.games(index, "family")) {
      const named = { ...game, ...this.#parameters(batch, index) };
      if (plan.rows) this.#keep({ ...named, preperiod: null, period: null });
      if (this.#lastListed && (family.compare?.(named, this.#lastListed) ?? 1) > 0) return;
      if (this.#unresolved.push(named) === 2 * MOST_LISTED) this.#trimUnresolved();
    }
  }

  /** Lists the unresolved games, and judges the others. Leaves period 0 in what is dropped. */
  #sift(batch: Batch, found: Found): void {
    const solver = this.#solver;
    for (let index = 0, { count } = solver; index < count; index++) {
      const isResolved = solver.period(index) < Infinity;
      if (!isResolved) this.#addUnresolved(batch, index);
      if (!isResolved || !this.#judge(batch, index, found)) solver.setResult(index, 0, 0);
    }
  }

  add(batch: Batch, found: Found): void {
    const [gatherer, solver, { rows, sort }] = [this.#gatherer, this.#solver, this.#plan];
    if (solver.leftSome || this.#criteria.applies || rows) this.#sift(batch, found);
    const { listed, ...sums } = solver.tally(sort === undefined ? this.#plan.top : 0);
    gatherer.count(sums);
    for (const index of listed) {
      const period = solver.period(index);
      if (period >= SEARCH_SMALL) gatherer.countPeriod(period, solver.games(index));
      if (sort !== undefined) continue;
      if (
        period >= gatherer.leastRank ||
        period >= (solver.longest[solver.greatestMove(index)] ?? 0)
      )
        this.#offer(batch, index, found);
    }
  }

  summary(games: number): Summary {
    const { histogram } = this.#solver;
    for (let period = 1; period < SEARCH_SMALL; period++)
      if (histogram[period] > 0) this.#gatherer.countPeriod(period, histogram[period]);
    return { ...this.#gatherer.summary(), games, unresolvedGames: this.#trimUnresolved() };
  }
}
