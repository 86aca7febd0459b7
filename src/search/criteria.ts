// The formulas of `--where` and `--sort`, and the names that they may use.

import { compile, type Formula } from "../language/formula.js";
import { noValues } from "../rulesets/ruleset.js";
import { hasValues, splitVariant } from "../rulesets/subtraction/rules.js";
import { FIGURES, type FigureName, type Figures } from "./figures.js";
import type { SearchPlan } from "./plan.js";

const LETTERS = [..."abcdefghijklmnopqrstuvwxyz"];
const BASICS = ["period", "preperiod", "size", "min", "max"];

/** The moves are s1, s2, ..., and unless the family has names of its own, also a, b, ... */
export class Criteria {
  /** Whether there is any formula. */
  readonly applies: boolean;
  /** Whether they ask more of a set than its period, its preperiod and its greatest move. */
  readonly namesMoves: boolean;
  readonly namesGreatestMove: boolean;
  /** Those that they name. A family's own name comes first. */
  readonly figures: FigureName[];

  readonly #where: Formula | undefined;
  readonly #sort: Formula | undefined;
  readonly #free: number;
  readonly #values: Float64Array;

  constructor({ where, sort, variant, allSeeds }: SearchPlan, own: readonly string[]) {
    const free = own.length > 0 ? own : LETTERS;
    const moves = LETTERS.map((_, index) => `s${index + 1}`);
    const names = [...BASICS, ...free, ...moves, ...FIGURES.map((name) => name.toLowerCase())];
    const used = new Set<string>();
    [this.#where, this.#sort] = [where, sort].map((text) =>
      text === undefined ? undefined : compile(text, names, used),
    );
    this.applies = (where ?? sort) !== undefined;
    this.namesMoves = [...used].some((name) => !["period", "preperiod", "max"].includes(name));
    this.namesGreatestMove = used.has("max");
    this.figures = FIGURES.filter(
      (name) => used.has(name.toLowerCase()) && !own.includes(name.toLowerCase()),
    );
    if (
      this.figures.includes("greatestValue") &&
      (allSeeds || !hasValues(splitVariant(variant)[0]))
    )
      throw noValues(variant || "losing:");
    [this.#free, this.#values] = [free.length, new Float64Array(names.length)];
  }

  /** Whether a game meets the condition. */
  admits(
    moves: ArrayLike<number>,
    preperiod: number,
    period: number,
    parameters: readonly number[] | undefined,
    figures: Figures | undefined,
  ): boolean {
    const values = this.#values;
    values[0] = period;
    values[1] = preperiod;
    values[2] = moves.length;
    values[3] = moves[0];
    values[4] = moves[moves.length - 1];
    const named = parameters ?? moves;
    let at = BASICS.length;
    for (let index = 0; index < this.#free; index++)
      values[at++] = index < named.length ? named[index] : Number.NaN;
    for (let index = 0; index < LETTERS.length; index++)
      values[at++] = index < moves.length ? moves[index] : Number.NaN;
    if (figures) for (const name of FIGURES) values[at++] = figures[name] ?? 0;
    return this.#where?.(values) !== 0;
  }

  /** Of the game that was last admitted, if the search is sorted by a formula. */
  score(): number | undefined {
    return this.#sort?.(this.#values);
  }
}
