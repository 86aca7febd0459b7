// The value of any position, by plain recursion over its ruleset's moves.

import { leftBy, movesOf, spellPlace } from "../../src/rulesets/index.js";

export function mexOf(values) {
  const seen = new Set(values);
  let least = 0;
  while (seen.has(least)) least++;
  return least;
}

export function walkOf(rules) {
  const known = new Map();
  const movesAt = (at) => [...movesOf({ rules, at })];
  const valueAfter = (at, move) =>
    leftBy({ rules, at }, move).reduce((sum, part) => sum ^ valueAt(part), 0);
  function valueAt(at) {
    const key = spellPlace({ rules, at });
    if (!known.has(key)) known.set(key, mexOf(movesAt(at).map((move) => valueAfter(at, move))));
    return known.get(key);
  }
  const verdicts = new Map();
  /** Whether the player to move wins these positions, side by side, in misere play. */
  function winsMisere(parts) {
    const key = String(parts.map((at) => spellPlace({ rules, at })).sort());
    if (!verdicts.has(key)) {
      const options = parts.flatMap((at, index) =>
        movesAt(at).map((move) => parts.toSpliced(index, 1, ...leftBy({ rules, at }, move))),
      );
      verdicts.set(key, options.length === 0 || !options.every(winsMisere));
    }
    return verdicts.get(key);
  }
  return { valueAt, movesAt, valueAfter, winsMisere };
}
