// Misere play of any game: whoever moves last loses. Its positions and moves are the game's own.

import { plainOf, rulesetOf, spellRules, traitsOf } from "../../game/registry.js";
import type { Rules, Ruleset } from "../../game/ruleset.js";
import { inMiserePlay } from "../subtraction/rules.js";
import { AS_INNER, parseInner } from "../variant.js";

export interface Misere {
  readonly ruleset: "misere";
  readonly game: Rules;
}

export const misereOf = (game: Rules): Misere => ({ ruleset: "misere", game });

export const withoutMisere = (rules: Rules): Rules =>
  rules.ruleset === "misere" ? (rules as Misere).game : rules;

export const misere: Ruleset<Misere> = {
  ...AS_INNER,
  name: "misere",
  words: ["misere:"],
  help: [["misere:2,5,7   misere:kayles", "the last mover loses (outcomes only)"]],
  samples: [],
  parse(text, options) {
    const game = parseInner(/^mis[eè]re\s*:/i, text, options);
    return game && misereOf(game);
  },
  spell: ({ game }) => `misere:${spellRules(game)}`,
  describeEnd: () => "Whoever moves last loses.",
  traits: ({ game }) => ({ ...traitsOf(game), hasValues: false }),
  plain: ({ game }) => inMiserePlay(plainOf(game)) ?? misereOf(plainOf(game)),
  recurrence: ({ game }) => rulesetOf(game).recurrence?.(game),
};
