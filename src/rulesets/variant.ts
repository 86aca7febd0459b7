// A variant wraps a game of any ruleset, and is written before it, as in misere:kayles.

import { InputError, quote } from "../errors.js";
import { type TextOptions, unquote } from "../language/typed.js";
import { parseText } from "./parseText.js";
import type { Rules } from "./ruleset.js";

/** The game after a prefix, if the text starts with that. */
export function parseInner(prefix: RegExp, text: string, options: TextOptions): Rules | undefined {
  const [start] = prefix.exec(text) ?? [];
  if (start === undefined) return undefined;
  const rest = unquote(text.slice(start.length));
  if (/^(mis[eè]re\s*:|losing\s*:)/i.test(rest) || prefix.test(rest))
    throw new InputError(`${quote(start)} cannot stand before ${quote(rest)}.`);
  return parseText(rest, options);
}
