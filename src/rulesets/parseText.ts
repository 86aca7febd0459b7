// A game's text, which each ruleset is asked to read in turn.

import { closest, distance } from "fastest-levenshtein";
import { InputError, quote } from "../base/errors.js";
import type { TextOptions } from "../formula/textOptions.js";
import { allRulesets } from "../game/registry.js";
import type { Rules } from "../game/ruleset.js";
import { unquote } from "../text/typed.js";
import { splitVariant } from "./subtraction/rules.js";

/** A loop that names the heap, with no prefix before it. */
const BARE_RULE = /^(?=.*\bn\b)[^:@]*\sfor\s+\w+\s+in\b[^:]*$/;

function unknownName(text: string): InputError {
  const name = splitVariant(text)[1].toLowerCase();
  const word = name.slice(0, 40).replace(/:.*/s, ":");
  const words = allRulesets().flatMap((ruleset) => ruleset.words);
  const nearest = closest(word, words);
  if (nearest === word && name.length < text.length)
    return new InputError(`Only a set of moves takes this prefix; got ${quote(text)}.`);
  const hint =
    distance(word, nearest) <= nearest.length / 3
      ? `Did you mean ${quote(nearest)}?`
      : "Give moves, as in 2,5,7; an octal code, as in 0.77; a name, as in kayles; or a rule, as in rule:n-k for k in 1..n/2.";
  return new InputError(`Unknown game ${quote(name)}. ${hint}`, { code: "unknown-name" });
}

export function parseText(input: string, options: TextOptions = {}): Rules {
  const text = unquote(input);
  if (BARE_RULE.test(text))
    throw new InputError(`A rule starts with rule:, as in ${quote(`rule:${text}`)}.`);
  for (const ruleset of allRulesets().reverse()) {
    const rules = ruleset.parse(text, options);
    if (rules) return rules;
  }
  throw unknownName(text);
}
