// The gallery's games, by their one spelling.

import { describeGame, type Game, parseGame } from "grundy-wasm";
import { GALLERY, type KnownGame } from "../src/rulesets/gallery.js";

const KNOWN = new Map(GALLERY.map((known) => [parseGame(known.game).name, known]));

export const knownAs = ({ name }: Game): KnownGame | undefined => KNOWN.get(name);

export const USUAL_END = / Whoever cannot move loses\.$/;
const VARIANTS = /^(?:(?:misere|pass|own-pass|row:[\d,]+):)*/;

/** A game's prefixes, and the game after them. */
function partsOf({ name }: Game): [variants: string, inner: string] {
  const [variants] = VARIANTS.exec(name) as RegExpExecArray;
  return [variants, name.slice(variants.length)];
}

/** As the gallery writes it, such as `misere:kayles` for misere:0.77. */
export function usualName(game: Game): string {
  const [variants, inner] = partsOf(game);
  return variants + (KNOWN.get(inner)?.game ?? inner);
}

/** Its rules in words: the gallery's, if it has them. */
export function rulesOf(game: Game): string {
  const [, inner] = partsOf(game);
  const rules = describeGame(game);
  const known = KNOWN.get(inner);
  if (!known) return rules;
  return rules.replace(describeGame(inner).replace(USUAL_END, ""), () => known.rules);
}
