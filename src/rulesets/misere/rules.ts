// Misere play of any game: whoever moves last loses. Its positions and moves are the game's own.

import {
  fieldsOf,
  gridOf,
  leftBy,
  moveInWords,
  movesOf,
  plainOf,
  rulesetOf,
  spellPlace,
  spellRules,
  traitsOf,
} from "../registry.js";
import type { Rules, Ruleset } from "../ruleset.js";
import { inMiserePlay } from "../subtraction/rules.js";
import { parseInner } from "../variant.js";

export interface Misere {
  readonly ruleset: "misere";
  readonly game: Rules;
}

export const misereOf = (game: Rules): Misere => ({ ruleset: "misere", game });

export const misere: Ruleset<Misere> = {
  name: "misere",
  words: ["misere:"],
  help: [["misere:2,5,7   misere:kayles", "the last mover loses (outcomes only)"]],
  samples: [],
  parse(text, options) {
    const game = parseInner(/^mis[eè]re\s*:/i, text, options);
    return game && misereOf(game);
  },
  spell: ({ game }) => `misere:${spellRules(game)}`,
  describe: ({ game }) => rulesetOf(game).describe(game),
  describeEnd: () => "Whoever moves last loses.",
  traits: ({ game }) => ({ ...traitsOf(game), hasValues: false }),
  parsePosition: ({ game }, text) => rulesetOf(game).parsePosition(game, text),
  spellPosition: ({ game }, at) => spellPlace({ rules: game, at }),
  fieldsOf: ({ game }, at) => fieldsOf({ rules: game, at }),
  moves: ({ game }, at) => movesOf({ rules: game, at }),
  after: ({ game }, at, move) => leftBy({ rules: game, at }, move),
  describeMove: ({ game }, at, move) => moveInWords({ rules: game, at }, move),
  grid: ({ game }) => gridOf(game),
  plain: ({ game }) => inMiserePlay(plainOf(game)) ?? misereOf(plainOf(game)),
  recurrence: ({ game }) => rulesetOf(game).recurrence?.(game),
};
