// A figure of each game of a search, beside the game's parameters: what a fit and a plot are made of.

import { InputError, RunError, tooBig } from "../base/errors.js";
import { LETTERS } from "./criteria.js";
import type { FormulaSets } from "./families/formulas.js";
import { ParameterRanges } from "./families/ranges.js";
import type { SearchPlan } from "./plan.js";

/** The games that are kept or unresolved, in the family's order. */
export interface Points {
  /** The formula whose values these are. */
  readonly figure: string;
  /** Each parameter's value in each game. The sets of one size have their moves, as a, b, ... */
  readonly parameters: Record<string, number[]>;
  /** Null for a game that has no proof within the limit. */
  readonly values: (number | null)[];
  /** With `groupBy`, each game's key. */
  readonly keys: number[];
}

/** In a chunk's list of numbers, the value of a game with no proof. No formula gives this. */
export const UNRESOLVED = 2 ** 60;
const MOST_POINTS = 2 ** 21;
const TOO_MANY = "A fit or a plot takes at most 2^21 games.";

/** The search's family, as formulas in its parameters. */
export function asFormulas({ sets, allSeeds }: SearchPlan): FormulaSets {
  if (sets.kind === "formulas" && !allSeeds) return sets;
  if (sets.kind !== "sets" || sets.symmetric || allSeeds || sets.size < 1 || sets.size > 3)
    throw new InputError(
      "A fit or a plot goes by parameters, so it needs a family with ranges, or the sets of size 1, 2 or 3.",
      { field: "fit" },
    );
  const names = LETTERS.slice(0, sets.size);
  const ranges = names.map((name, index) => `${name}=${names[index - 1] ?? 0}+1..${sets.max}`);
  return { moves: names.join(), ranges };
}

export function checkPoints(plan: SearchPlan, games: number): void {
  asFormulas(plan);
  if (games > MOST_POINTS && plan.where === undefined)
    throw tooBig(`${TOO_MANY} This family has ${Math.round(games)}.`, "fit");
}

export function noPoints(plan: SearchPlan): Points {
  const { names } = new ParameterRanges(asFormulas(plan).ranges);
  const parameters = Object.fromEntries(names.map((name) => [name, []]));
  return { figure: plan.figure ?? "", parameters, values: [], keys: [] };
}

/** A chunk lists, for each game, its parameters, its value and its key. */
export function addPoints({ parameters, values, keys }: Points, numbers: readonly number[]): void {
  const columns = Object.values(parameters);
  let at = 0;
  while (at < numbers.length) {
    for (const column of columns) column.push(numbers[at++]);
    const value = numbers[at++];
    values.push(value === UNRESOLVED ? null : value);
    keys.push(numbers[at++]);
  }
  if (values.length > MOST_POINTS)
    throw new RunError(`${TOO_MANY} The condition keeps more.`, { code: "too-big", field: "fit" });
}
