// Any game with one pass: once, either player may pass, but not where no move is left.
//
// The pass belongs to the whole position. So while it remains, the parts that a move leaves stay one position.

import {
  fieldsOf,
  gridOf,
  leftBy,
  moveInWords,
  movesOf,
  plainOf,
  rulesetOf,
  spellPlace,
  spellRules,
  traitsOf,
} from "../../game/registry.js";
import { type Left, noValues, type Rules, type Ruleset } from "../../game/ruleset.js";
import type { Subtraction } from "../subtraction/rules.js";
import { parseInner } from "../variant.js";

export interface Pass {
  readonly ruleset: "pass";
  readonly game: Rules;
  /** Whether it is spelt `own-pass:`, which says that in a sum each such position has its own. */
  readonly isOwn?: boolean;
}

export interface WithPass {
  /** Positions of the game, of which there is one once the pass has been used. */
  readonly parts: readonly unknown[];
  readonly hasPass: boolean;
}

const USED = "/passed";

/** The set of moves that the game is, if it is one in normal play. */
export function setUnder({ game }: Pass): Subtraction | undefined {
  const set = game as Subtraction;
  return set.ruleset === "subtraction" && set.play === "normal" ? set : undefined;
}

function spellPosition({ game }: Pass, { parts, hasPass }: WithPass): string {
  return parts.map((at) => spellPlace({ rules: game, at })).join("&") + (hasPass ? "" : USED);
}

/** In one order, so that a position has one spelling. */
function together(game: Rules, parts: readonly unknown[]): WithPass {
  const keyOf = (at: unknown): string => spellPlace({ rules: game, at }).padStart(9);
  return {
    parts: parts.toSorted((a, b) => Number(keyOf(a) > keyOf(b)) - Number(keyOf(a) < keyOf(b))),
    hasPass: true,
  };
}

function* moves({ game }: Pass, { parts, hasPass }: WithPass): Generator<Left> {
  let canMove = false;
  for (const [part, at] of parts.entries()) {
    if (at === parts[part - 1]) continue;
    for (const move of movesOf({ rules: game, at })) {
      canMove = true;
      yield parts.length > 1 ? { ...move, part } : move;
    }
  }
  const fields = parts.map((at) => fieldsOf({ rules: game, at }));
  if (canMove && hasPass) yield { to: fields.flatMap(({ heap }) => heap), pass: true };
}

export const pass: Ruleset<Pass, WithPass> = {
  name: "pass",
  words: ["pass:", "own-pass:"],
  help: [["pass:2,5,7   pass:nim", "once in the game, a player may pass"]],
  samples: ["own-pass:2,5,7@23", "own-pass:nim@6", "own-pass:wythoff@(3,4)"],
  parse(text, options) {
    const game = parseInner(/^(own[-_ ]?)?pass\s*:/i, text, options);
    if (game && !traitsOf(game).hasValues) throw noValues(spellRules(game));
    return game && { ruleset: "pass", game, isOwn: /^own/i.test(text) };
  },
  spell: ({ game, isOwn }) => `${isOwn ? "own-" : ""}pass:${spellRules(game)}`,
  describe: ({ game }) =>
    `${rulesetOf(game).describe(game)} Once, either player may pass instead, but not where no move is left.`,
  describeEnd: ({ game }) => rulesetOf(game).describeEnd?.(game),
  ambiguityInSum: ({ isOwn }, { hasPass }) =>
    hasPass && !isOwn
      ? 'This sum could have one pass, or one for each of its positions. For one pass, join the heaps, as in "pass:nim@1&2". For one each, write own-pass: in place of pass:.'
      : undefined,
  traits: ({ game }) => ({ ...traitsOf(game), isHeap: false }),
  parsePosition({ game }, text) {
    const hasPass = !text.trim().endsWith(USED);
    const places = (hasPass ? text : text.trim().slice(0, -USED.length)).split("&");
    const parts = places.map((place) => rulesetOf(game).parsePosition(game, place));
    return { ...together(game, parts), hasPass };
  },
  spellPosition,
  fieldsOf: (rules, at) =>
    at.hasPass && at.parts.length === 1
      ? fieldsOf({ rules: rules.game, at: at.parts[0] })
      : { heap: spellPosition(rules, at) },
  moves,
  after({ game }, { parts, hasPass }, move) {
    const { part = 0 } = move;
    const left = move.pass
      ? parts
      : parts.toSpliced(part, 1, ...leftBy({ rules: game, at: parts[part] }, move));
    if (move.pass || !hasPass) return left.map((at) => ({ parts: [at], hasPass: false }));
    return left.length > 0 ? [together(game, left)] : [];
  },
  describeMove: ({ game }, { parts }, move) =>
    move.pass ? "pass" : moveInWords({ rules: game, at: parts[move.part ?? 0] }, move),
  grid({ game }) {
    const grid = gridOf(game);
    return (
      grid && {
        axes: grid.axes,
        positionAt: (index) => ({ parts: [grid.positionAt(index)], hasPass: true }),
        indexOf: ({ parts, hasPass }) =>
          hasPass && parts.length === 1 ? grid.indexOf(parts[0]) : undefined,
      }
    );
  },
  plain: (rules) => ({ ...rules, game: plainOf(rules.game) }),
};
