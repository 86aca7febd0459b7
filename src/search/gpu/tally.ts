// Adds up what a device returns for one chunk, and sets aside the games that the processor must solve.

import { DeviceMismatch } from "../../base/errors.js";
import type { SearchChunk } from "../chunk.js";
import { compareMoves, type Summary, SummaryBuilder } from "../summary.js";
import type { Condition } from "./condition.js";
import {
  CONSTANTS,
  gamesOf,
  type HandedOver,
  handedOverAt,
  movesOf,
  nodeOf,
  RESULTS,
} from "./layout.js";
import { firstSet, Ranking } from "./ranking.js";

/** Of the walks that a submit hands over solved, so many are solved again. */
const SPOTS_IN_A_SUBMIT = 64;

export class DeviceTally {
  readonly ranking: Ranking;
  /** How many games the device could not solve. */
  unsolvedGames = 0;

  readonly #chunk: SearchChunk;
  readonly #top: number;
  readonly #condition: Condition;
  readonly #tallied = new SummaryBuilder(0);
  readonly #unsolved: HandedOver[] = [];
  readonly #spotted: HandedOver[] = [];

  constructor(chunk: SearchChunk, top: number, condition: Condition) {
    this.#chunk = chunk;
    this.#top = top;
    this.#condition = condition;
    this.ranking = new Ranking(top, chunk.kind === "indexes" ? chunk.floors : []);
  }

  #keep(period: number, games: number, preperiodSum: number): void {
    this.#tallied.count({ games, matched: games, periodSum: games * period, preperiodSum });
    this.#tallied.countPeriod(period, games);
  }

  /** Takes one submit's results, of which so many are handed walks. */
  add(results: Uint32Array, handed: number): void {
    this.#tallied.count({
      games: results[RESULTS.dropped],
      preperiodSum: results[RESULTS.preperiodsLow] + 2 ** 32 * results[RESULTS.preperiodsHigh],
    });
    for (let period = 1; period < CONSTANTS.PERIODS; period++) {
      const games = results[RESULTS.histogram + period];
      if (games > 0) this.#keep(period, games, 0);
    }
    const kept: HandedOver[] = [];
    for (let index = 0; index < handed; index++) {
      const walk = handedOverAt(results, index);
      if (walk.period > 0 && index >= handed - SPOTS_IN_A_SUBMIT) this.#spotted.push(walk);
      if (walk.period === 0) {
        this.#unsolved.push(walk);
        this.unsolvedGames += gamesOf(walk);
      } else if (this.#condition.admits(walk)) kept.push(walk);
      else this.#tallied.count({ games: gamesOf(walk) });
    }
    for (const walk of this.ranking.add(kept)) {
      const games = gamesOf(walk);
      this.#keep(walk.period, games, games * walk.preperiod);
    }
  }

  #mismatch(what: string): DeviceMismatch {
    const { from, count } = this.#chunk;
    return new DeviceMismatch(`for the games ${from} to ${from + count - 1}, ${what}`);
  }

  /** The games that rank, and those that are unsolved, as a chunk for the processor. */
  rest(): SearchChunk {
    const walks = [...this.ranking.walks, ...this.#unsolved];
    const count = walks.reduce((sum, walk) => sum + gamesOf(walk), 0);
    const total = count + this.#tallied.games;
    if (total !== this.#chunk.count) throw this.#mismatch(`its tallies add up to ${total}`);
    const nodes = walks.map(nodeOf).sort((a, b) => compareMoves(a.moves, b.moves));
    return { kind: "nodes", from: this.#chunk.from, count, nodes };
  }

  /** One game of each walk that is to be solved again. */
  spots(): SearchChunk {
    const nodes = this.#spotted.map((walk) => ({ moves: movesOf(firstSet(walk)), undecided: [] }));
    return { kind: "nodes", from: this.#chunk.from, count: nodes.length, nodes };
  }

  /** @throws {@link DeviceMismatch} unless the processor's summary of those has the device's figures. */
  compareSpots({ periodSum, preperiodSum }: Summary): void {
    const sumOf = (figure: "period" | "preperiod"): number =>
      this.#spotted.reduce((sum, walk) => sum + walk[figure], 0);
    if (Number(periodSum) !== sumOf("period") || Number(preperiodSum) !== sumOf("preperiod"))
      throw this.#mismatch("a game that was solved again has other figures");
  }

  /** The whole chunk's summary, from the processor's of the rest. */
  summary(ofRest: Summary): Summary {
    const proven = new Map(ofRest.histogram.map(({ period, games }) => [period, games]));
    for (const walk of this.ranking.walks) {
      const left = (proven.get(walk.period) ?? 0) - gamesOf(walk);
      if (left < 0) throw this.#mismatch(`it claims a period of ${walk.period} that no game has`);
      proven.set(walk.period, left);
    }
    const whole = new SummaryBuilder(this.#top);
    whole.merge(this.#tallied.summary());
    whole.merge(ofRest);
    return whole.summary();
  }

  /** @throws {@link DeviceMismatch} unless the device's summary is the processor's own. */
  compare(ofDevice: Summary, ofProcessor: Summary): void {
    const differing = (Object.keys(ofProcessor) as (keyof Summary)[]).find(
      (field) => JSON.stringify(ofDevice[field]) !== JSON.stringify(ofProcessor[field]),
    );
    if (differing) throw this.#mismatch(`its ${differing} is not the processor's`);
  }
}
