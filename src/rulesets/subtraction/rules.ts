// Subtraction games: a move takes an amount in a set. The variants differ at the bottom of the heap.

import { InputError, quote } from "../../base/errors.js";
import { SEQUENCE_NAMES, sequence, sequenceCount, sequenceName } from "../../formula/sequences.js";
import type { TextOptions } from "../../formula/textOptions.js";
import { describeTake, leaving, ONE_HEAP, PLAIN } from "../../game/heaps/positions.js";
import type { Rules, Ruleset } from "../../game/ruleset.js";
import { splitMoves } from "../../text/list.js";
import {
  collectMoves,
  countBelow,
  type MoveRanges,
  readMoveSet,
  readMoves,
  spellMoves,
} from "../../text/moves.js";
import { unquote } from "../../text/typed.js";

export interface Variant {
  /**
   * In misere play the last mover loses. In sink play a move may overshoot, to heap 0. In `losing`
   * play it may also end on one of the `seeds`, which counts as a losing heap.
   */
  readonly play: "normal" | "misere" | "sink" | "losing";
  /** How far below 0 each seed lies, ascending. */
  readonly seeds?: Float64Array;
}

export interface Subtraction extends Variant {
  readonly ruleset: "subtraction";
  /** The ascending moves of a finite set, or the name of an infinite one. */
  readonly moves: Float64Array | string;
  /** The listed moves are only the first of a set that may be infinite. */
  readonly goesOn?: boolean;
}

/** A finite set that has too many moves to list. rulesets/ranges/ has its ruleset. */
export interface Ranges extends Variant {
  readonly ruleset: "ranges";
  readonly ranges: MoveRanges;
}

const NORMAL: Variant = { play: "normal" };
const DEEPEST_SEED = 2 ** 24;
const PREFIX =
  /^(?:(mis[eè]re)\s*:|(sink)\s*:|losing\s*:([^:]*):)?\s*(?:sub\s*:|(?:s|sub|subtraction)\s*(?:=|(?=\\?[([{])))?/i;

function parseSeeds(text: string): Float64Array {
  const items = text.match(/[^\s,;()[\]{}]+/g) ?? [];
  const bad = items.find((item) => !/^[-−]0*[1-9]\d*$/.test(item));
  if (bad !== undefined || items.length === 0) {
    throw new InputError(
      `The seeds of a losing: game are heaps below 0, as in losing:-4,-8:1,11,12; got ${quote(bad ?? text)}.`,
    );
  }
  const seeds = collectMoves(items.map((item) => item.slice(1)));
  if (seeds[seeds.length - 1] > DEEPEST_SEED) throw new InputError("A seed is at least -2^24.");
  return seeds;
}

/** The variant that a game's text starts with, and the rest of the text. */
export function splitVariant(text: string): [Variant, string] {
  const [prefix = "", misere, sink, seeds] = PREFIX.exec(text) ?? [];
  const rest = unquote(text.slice(prefix.length));
  if (seeds !== undefined) return [{ play: "losing", seeds: parseSeeds(seeds) }, rest];
  if (/^losing\s*:/i.test(rest))
    throw new InputError("A losing: game has its seeds, then its moves: losing:-4,-8:1,11,12.");
  return [{ play: misere ? "misere" : sink ? "sink" : "normal" }, rest];
}

export function spellVariant({ play, seeds = new Float64Array() }: Variant): string {
  if (play === "losing") return `losing:${Array.from(seeds, (seed) => -seed).join()}:`;
  return play === "normal" ? "" : `${play}:`;
}

export function subtractionOf(moves: Subtraction["moves"], variant = NORMAL): Subtraction {
  return { ruleset: "subtraction", moves, play: variant.play, seeds: variant.seeds };
}

/** A set in normal play has a misere form on the same kernels, which the misere variant computes by. */
export function inMiserePlay(rules: Rules): Subtraction | Ranges | undefined {
  const set = rules as Subtraction | Ranges;
  return ["subtraction", "ranges"].includes(set.ruleset) && set.play === "normal"
    ? { ...set, play: "misere" }
    : undefined;
}

export function hasValues({ play }: Pick<Variant, "play">): boolean {
  return play === "normal" || play === "sink";
}

/** The moves, ascending. */
export function eachMove({ moves }: Subtraction): Iterator<number> & Iterable<number> {
  return typeof moves === "string" ? sequence(moves) : moves.values();
}

/** The same game for the heaps below `count`, without the moves that make no difference to them. */
export function cutTo(rules: Subtraction, count: number): Subtraction {
  const { moves, play, seeds } = rules;
  if (typeof moves === "string") return rules;
  const kept = countBelow(moves, count + (seeds?.at(-1) ?? 0));
  if (kept === moves.length) return rules;
  // In sink play, every move that always overshoots is the same move. Elsewhere one that is never
  // legal stays only if the set would be empty.
  const cut = moves.slice(0, play === "sink" || kept === 0 ? kept + 1 : kept);
  if (play === "sink") cut[kept] = count;
  return subtractionOf(cut, rules);
}

/** Past this many moves, a value may need 32 bits; nothing depends on how many more there are. */
export const MOST_COUNTED = 2 ** 16;

export interface MovesInPlay {
  /** How many moves the heaps can make. For an infinite set, only enough to tell the values' width. */
  readonly moveCount: number;
  /** How many earlier heaps a heap depends on: the greatest move, or all of them. */
  readonly window: number;
}

/** What the heaps below `count` can reach. */
export function movesInPlay(rules: Subtraction, count: number, most = MOST_COUNTED): MovesInPlay {
  const { moves, play, seeds } = cutTo(rules, count);
  if (typeof moves === "string")
    return { moveCount: sequenceCount(moves, count, most), window: count };
  const moveCount =
    play === "sink" ? moves.length : countBelow(moves, count + (seeds?.at(-1) ?? 0));
  return { moveCount, window: moves[moveCount - 1] ?? 0 };
}

function parse(text: string, options: TextOptions): Subtraction | Ranges | undefined {
  const [variant, rest] = splitVariant(text);
  const name = rest.startsWith("@") ? undefined : sequenceName(rest, options);
  const isNamed = name !== undefined;
  if (!isNamed && !rest.startsWith("@") && /^\p{L}/u.test(splitMoves(rest)[0] ?? ""))
    return undefined;
  const set = isNamed || rest.startsWith("@") ? undefined : readMoveSet(rest);
  const ranges = set?.longRanges();
  if (ranges) return { ruleset: "ranges", ranges, ...variant };
  const moves = name ?? set?.finish() ?? readMoves(rest, options.load);
  if (isNamed && (variant.play === "sink" || variant.play === "losing"))
    throw new InputError(`A ${variant.play}: game needs a finite set; got ${quote(rest)}.`);
  return subtractionOf(moves, variant);
}

export function describeSet(set: string, { play }: Pick<Variant, "play">): string {
  const overshoot = " From a heap that is not empty it may overshoot, and then leaves nothing.";
  return `A move takes an amount in the set ${set}.${play === "sink" ? overshoot : ""}`;
}

export const ENDINGS = {
  normal: undefined,
  misere: "Whoever moves last loses.",
  sink: undefined,
  losing: "A move may also end on one of the named heaps below 0, and then wins.",
};

export const subtraction: Ruleset<Subtraction, bigint> = {
  ...ONE_HEAP,
  name: "subtraction",
  help: [
    ['2,5,7   "{2, 5, 7}"   1-4,9', "a set of moves"],
    ["@moves.txt   @-", "the set in a file, or on standard input"],
    [SEQUENCE_NAMES.join(" "), "infinite sets"],
    ["set:k^2+1   1,primes", "the formula at k = 1, 2, ...; a union"],
    ["sink:2,5,7", "a move may overshoot, to heap 0"],
    ["losing:-4,-8:1,11,12", "those heaps below 0 lose (outcomes only)"],
  ],
  samples: [
    "2,5,7@40",
    "16,23,40@41",
    "squares@23",
    "fibonacci@23",
    "primes@23",
    "sink:2,5,7@23",
    "sink:4,10@23",
    "set:k^2+1@23",
    "1,primes@23",
  ],
  traits: (rules) => (hasValues(rules) ? PLAIN : { ...PLAIN, hasValues: false }),
  words: [...SEQUENCE_NAMES, "set:", "sub:", "sink:", "losing:"],
  parse,
  spell: (rules) =>
    spellVariant(rules) +
    (typeof rules.moves === "string" ? rules.moves : spellMoves(rules.moves)) +
    (rules.goesOn ? ",..." : ""),
  describe: ({ moves, play }) =>
    describeSet(typeof moves === "string" ? moves : quote(spellMoves(moves)), { play }),
  describeEnd: ({ play }) => ENDINGS[play],
  *moves(rules, heap) {
    const depths = new Set(rules.seeds);
    const lowest = BigInt(-(rules.seeds?.at(-1) ?? 0));
    for (const move of eachMove(rules)) {
      const left = heap - BigInt(move);
      if (left >= 0n || (rules.play === "sink" && heap > 0n)) yield leaving(left);
      else if (depths.has(Number(-left))) yield { to: [left] };
      if (left <= lowest) return;
    }
  },
  // In sink play the move that empties a heap may take more than there is.
  describeMove(rules, heap, move) {
    for (const amount of move.to.length === 0 && rules.play === "sink" ? eachMove(rules) : [])
      if (amount >= heap) return describeTake(heap, move, BigInt(amount));
    return describeTake(heap, move);
  },
  recurrence({ moves, play, goesOn }) {
    if (typeof moves === "string" || goesOn || play === "losing") return undefined;
    const window = moves[moves.length - 1];
    return { from: window, window, modulus: 1 };
  },
};
