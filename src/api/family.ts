// The games of a family of formulas, one by one.

import { InputError, tooBig } from "../base/errors.js";
import { checkFields } from "../base/optionKeys.js";
import { spellRules } from "../rulesets/index.js";
import { formulasOf } from "../search/families/formulas.js";
import { type Family, planOf } from "../search/plan.js";

export interface FamilyGame {
  /** Its name, which any function takes as a game. */
  readonly game: string;
  readonly parameters: Record<string, number>;
}

const MOST_LISTED_GAMES = 2 ** 16;

/**
 * The games of a family, in its order. `tables` then gives their values.
 * @throws {@link InputError} on a bad family, or one of over 65,536 games.
 * @example
 * gamesOf({ family: "1..k,8", ranges: ["k=2..3"] }).map(({ game }) => game); // ["1,2,8", "1-3,8"]
 */
export function gamesOf(family: Pick<Family, "family" | "ranges" | "variant">): FamilyGame[] {
  checkFields("A family", family, ["family", "ranges", "variant"]);
  const { sets, variant } = planOf(family);
  if (sets.kind !== "formulas") throw new InputError("This takes a family and its ranges.");
  const { ranges, template } = formulasOf(sets);
  const count = ranges.count();
  if (count > MOST_LISTED_GAMES)
    throw tooBig(
      `At most ${MOST_LISTED_GAMES} games are listed, and this family has ${count}.`,
      "ranges",
    );
  return Array.from(ranges.tuples(), (tuple) => ({
    game: spellRules(template.rulesWith(template.amountsAt(tuple), variant)),
    parameters: Object.fromEntries(ranges.names.map((name, index) => [name, tuple[index]])),
  }));
}
