// A variant wraps a game of any ruleset, and is written before it, as in misere:kayles.

import { InputError, quote } from "../base/errors.js";
import type { TextOptions } from "../formula/textOptions.js";
import {
  fieldsOf,
  gridOf,
  leftBy,
  moveInWords,
  movesOf,
  rulesetOf,
  spellPlace,
} from "../game/registry.js";
import type { Rules, Ruleset } from "../game/ruleset.js";
import { unquote } from "../text/typed.js";
import { parseText } from "./parseText.js";

type Shared =
  | "describe"
  | "parsePosition"
  | "spellPosition"
  | "fieldsOf"
  | "moves"
  | "after"
  | "describeMove"
  | "grid";

/** For a variant whose positions and moves are its game's own. */
export const AS_INNER: Pick<Ruleset<Rules & { readonly game: Rules }>, Shared> = {
  describe: ({ game }) => rulesetOf(game).describe(game),
  parsePosition: ({ game }, text) => rulesetOf(game).parsePosition(game, text),
  spellPosition: ({ game }, at) => spellPlace({ rules: game, at }),
  fieldsOf: ({ game }, at) => fieldsOf({ rules: game, at }),
  moves: ({ game }, at) => movesOf({ rules: game, at }),
  after: ({ game }, at, move) => leftBy({ rules: game, at }, move),
  describeMove: ({ game }, at, move) => moveInWords({ rules: game, at }, move),
  grid: ({ game }) => gridOf(game),
};

/** The game after a prefix, if the text starts with that. */
export function parseInner(prefix: RegExp, text: string, options: TextOptions): Rules | undefined {
  const [start] = prefix.exec(text) ?? [];
  if (start === undefined) return undefined;
  const rest = unquote(text.slice(start.length));
  if (/^(mis[eè]re\s*:|losing\s*:|row\s*:)/i.test(rest) || prefix.test(rest))
    throw new InputError(`${quote(start)} cannot stand before ${quote(rest)}.`);
  return parseText(rest, options);
}
