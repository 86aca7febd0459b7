// One row of a game on two or three heaps, as a game whose table has the last heap alone: row:3:wythoff.

import { InputError, quote } from "../../../base/errors.js";
import { parseHeap } from "../../../game/heaps/positions.js";
import { gridOf, plainOf, rulesetOf, spellRules, traitsOf } from "../../../game/registry.js";
import type { Grid, Rules, Ruleset } from "../../../game/ruleset.js";
import { parseCount } from "../../../text/numbers.js";
import { parseText } from "../../parseText.js";
import { AS_INNER } from "../../variant.js";

export interface Row {
  readonly ruleset: "row";
  readonly game: Rules;
  /** All the heaps but the last. */
  readonly heaps: readonly number[];
}

/** `text` has the heaps, as in `3` or `1,2`. */
export function rowOf(game: Rules, text: string): Row {
  const axes = gridOf(game)?.axes ?? 0;
  const heaps = text.replace(/[()[\]]/g, "").split(",");
  if (axes < 2)
    throw new InputError(
      `Only a game on two or three heaps has rows, and ${quote(spellRules(game))} is not one.`,
      { field: "row" },
    );
  if (heaps.length !== axes - 1)
    throw new InputError(
      `A row of this game is named by ${axes === 2 ? "its first heap" : "its first two heaps, as in 1,2"}; got ${quote(text)}.`,
      { field: "row" },
    );
  return { ruleset: "row", game, heaps: heaps.map((heap) => parseCount(heap, "A row's heap")) };
}

function grid({ game, heaps }: Row): Grid<unknown> {
  const whole = gridOf(game) as Grid<unknown>;
  return {
    axes: 1,
    positionAt: ([last]) => whole.positionAt([...heaps, last]),
    indexOf(at) {
      const place = whole.indexOf(at);
      return heaps.every((heap, axis) => heap === place?.[axis]) ? place?.slice(-1) : undefined;
    },
  };
}

export const row: Ruleset<Row> = {
  ...AS_INNER,
  name: "row",
  words: ["row:"],
  help: [],
  samples: ["row:2:wythoff@5", "row:3:(1,2),(2,-1),(0,3)@7"],
  parse(text, options) {
    const [start, heaps] = /^row\s*:([^:]*):(?!\s*row\s*:)/i.exec(text) ?? [];
    if (/^row\s*:[^:]*$/i.test(text))
      throw new InputError(
        `A row is followed by its game, as in row:3:wythoff; got ${quote(text)}.`,
      );
    return start === undefined
      ? undefined
      : rowOf(parseText(text.slice(start.length), options), heaps);
  },
  spell: ({ game, heaps }) => `row:${heaps}:${spellRules(game)}`,
  describeEnd: ({ game }) => rulesetOf(game).describeEnd?.(game),
  traits: ({ game }) => traitsOf(game),
  parsePosition(rules, text) {
    const { game, heaps } = rules;
    return rulesetOf(game).parsePosition(
      game,
      /[,(]/.test(text) ? text : `${heaps},${parseHeap(text)}`,
    );
  },
  grid,
  plain: (rules) => ({ ...rules, game: plainOf(rules.game) }),
};
