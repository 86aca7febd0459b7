// A ruleset whose position is a word. A move deletes a letter that is not before the next in the alphabet.

import { InputError } from "../../src/base/errors.js";
import type { Ruleset } from "../../src/game/ruleset.js";

export const letters: Ruleset<{ readonly ruleset: "letters" }, string> = {
  name: "letters",
  words: ["letters"],
  help: [["letters", "delete a letter that is not before the next"]],
  samples: ["letters@grundy", "letters@banana"],
  traits: () => ({ mostParts: 1, isHeap: false, hasValues: true }),
  parse: (text) => (text === "letters" ? { ruleset: "letters" } : undefined),
  spell: () => "letters",
  describe: () => "A move deletes a letter that is not before the next one in the alphabet.",
  parsePosition(_rules, text) {
    if (/^[a-z]+$/.test(text)) return text;
    throw new InputError("A position of letters is a word in small letters.");
  },
  spellPosition: (_rules, word) => word,
  moves(_rules, word) {
    const places = [...word].flatMap((letter, place) => (letter >= word[place + 1] ? place : []));
    const words = places.map((place) => word.slice(0, place) + word.slice(place + 1));
    return [...new Set(words)].map((left) => ({ to: [left] }));
  },
  describeMove: (_rules, word, { to }) => `shorten ${word} to ${to[0]}`,
};
