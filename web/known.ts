// The gallery's games, by their one spelling.

import { describeGame, type Game, parseGame } from "grundy-wasm";
import { GALLERY, type KnownGame } from "../src/rulesets/gallery.js";

const KNOWN = new Map(GALLERY.map((known) => [parseGame(known.game).name, known]));

export const knownAs = ({ name }: Game): KnownGame | undefined => KNOWN.get(name);

export const USUAL_END = / Whoever cannot move loses\.$/;
const VARIANTS = /^(?:(?:misere|pass|own-pass|row:[\d,]+):)*/;

/** As the gallery writes it, such as `misere:kayles` for misere:0.77. */
export function usualName({ name }: Game): string {
  const [variants] = VARIANTS.exec(name) as RegExpExecArray;
  const inner = name.slice(variants.length);
  return KNOWN.get(name)?.game ?? variants + (KNOWN.get(inner)?.game ?? inner);
}

/** Its rules in words: the gallery's, if it has them. */
export function rulesOf(game: Game): string {
  const inner = game.name.replace(VARIANTS, "");
  const [rules, known] = [describeGame(game), KNOWN.get(inner)];
  if (!known) return rules;
  return rules.replace(describeGame(inner).replace(USUAL_END, ""), () => known.rules);
}
