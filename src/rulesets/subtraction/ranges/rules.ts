// Subtraction games whose sets are held as their ranges, such as 300000000-700000000.

import { quote } from "../../../base/errors.js";
import { describeTake, leaving, ONE_HEAP, PLAIN } from "../../../game/heaps/positions.js";
import type { Ruleset } from "../../../game/ruleset.js";
import { spellRanges } from "../../../text/moves.js";
import { describeSet, ENDINGS, hasValues, type Ranges, spellVariant } from "../rules.js";

export const ranges: Ruleset<Ranges, bigint> = {
  ...ONE_HEAP,
  name: "ranges",
  words: [],
  help: [["300000000-700000000", "a range of any length"]],
  samples: ["3,7-2000000@23", "sink:2,9-2000000@23"],
  // The subtraction ruleset reads both.
  parse: () => undefined,
  spell: (rules) => spellVariant(rules) + spellRanges(rules.ranges),
  describe: (rules) => describeSet(quote(spellRanges(rules.ranges)), rules),
  describeEnd: ({ play }) => ENDINGS[play],
  traits: (rules) => ({ ...PLAIN, hasValues: hasValues(rules) }),
  *moves({ ranges, play, seeds = new Float64Array() }, heap) {
    for (const [first, last] of ranges)
      for (let move = first; move <= last && move < heap; move++)
        yield leaving(heap - BigInt(move));
    const allows = (move: bigint): boolean =>
      ranges.some(([first, last]) => first <= move && move <= last);
    const overshoots = play === "sink" && heap > 0n && ranges[ranges.length - 1][1] >= heap;
    if (overshoots || allows(heap)) yield leaving();
    for (const depth of seeds) if (allows(heap + BigInt(depth))) yield { to: [-BigInt(depth)] };
  },
  describeMove({ ranges }, heap, move) {
    const [first = 0] = ranges.find(([, last]) => last >= heap) ?? [];
    return describeTake(
      heap,
      move,
      move.to.length === 0 && first > heap ? BigInt(first) : undefined,
    );
  },
};
