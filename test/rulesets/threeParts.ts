// A ruleset on one heap that is only its rules: a move takes one token, or splits a heap in three.

import { leaving, ONE_HEAP, PLAIN } from "../../src/game/heaps/positions.js";
import type { Ruleset } from "../../src/game/ruleset.js";

export const threeParts: Ruleset<{ readonly ruleset: "three-parts" }, bigint> = {
  ...ONE_HEAP,
  name: "three-parts",
  words: ["three-parts"],
  help: [["three-parts", "take one, or split a heap in three"]],
  samples: ["three-parts@11"],
  traits: () => ({ ...PLAIN, mostParts: 3 }),
  parse: (text) => (text === "three-parts" ? { ruleset: "three-parts" } : undefined),
  spell: () => "three-parts",
  describe: () => "A move takes one token, or splits a heap in three.",
  *moves(_rules, heap) {
    for (let first = 1n; 3n * first <= heap; first++)
      for (let second = first; first + 2n * second <= heap; second++)
        yield leaving(first, second, heap - first - second);
    if (heap > 0n) yield leaving(heap - 1n);
  },
};
