// Dynamic take-away games: the first move leaves at least one, and after a move of x the next
// takes at most f(x), the cap.

import { decimal, gcd } from "../../base/arithmetic.js";
import { InputError, quote } from "../../base/errors.js";
import { formulaOf } from "../../formula/formula.js";
import { parseTerm } from "../../formula/parser.js";
import { slopeOf, spellTerm, type Term } from "../../formula/term.js";
import type { TextOptions } from "../../formula/textOptions.js";
import { ratioOf } from "../../formula/whole.js";
import { termInWords } from "../../formula/words.js";
import { describeTake, leaving, parseHeap } from "../../game/heaps/positions.js";
import type { Left, Ruleset } from "../../game/ruleset.js";
import { parseWhole } from "../../text/numbers.js";
import { plainText } from "../../text/typed.js";
import { type CapFormula, checkCap, checkedCaps, MOST_TAKE_AWAY_HEAPS } from "./caps.js";

/** A take-away game's f: the most that may be taken after a move of `taken`. */
export type CapFunction = (taken: number) => number | bigint;

export interface TakeAway {
  readonly ruleset: "take-away";
  /** a, b and c of f(x) = ax/b + c; or any other formula; or f(0), f(1), ... as far as the call needs. */
  readonly capRule: readonly [bigint, bigint, bigint?] | CapFormula | Float64Array;
}

/** A position. Without a cap it is the opening, from which all but one may be taken. */
export interface Capped {
  readonly heap: bigint;
  readonly cap?: bigint;
}

export function taking(rules: TakeAway, heap: bigint, taken: bigint): Left {
  return { ...leaving(heap - taken), cap: capAfter(rules, taken) };
}

/** A formula's first caps are checked as it is read. */
const FIRST_CAPS = 64;

export function capAfter({ capRule }: TakeAway, taken: bigint): bigint {
  if (capRule instanceof Float64Array) return BigInt(capRule[Number(taken)]);
  if ("term" in capRule) return BigInt(checkedCaps(capRule, Number(taken) + 1)(Number(taken)));
  return (taken * capRule[0]) / capRule[1] + (capRule[2] ?? 0n);
}

/** The most that may be taken from a heap, which without a cap is at its opening move. */
export function mostTaken(heap: bigint, cap = heap - 1n): bigint {
  return cap < heap ? cap : heap;
}

/** f for the moves below `count`. It is exact below 2^53, and no cap past that matters. */
export function capFunction(rules: TakeAway, count: number): (taken: number) => number {
  const { capRule } = rules;
  if (capRule instanceof Float64Array) return (taken) => capRule[taken] ?? Infinity;
  if ("term" in capRule) return checkedCaps(capRule, count);
  if (capRule[0] * BigInt(count) >= 2 ** 52)
    return (taken) => Number(capAfter(rules, BigInt(taken)));
  const [numerator, denominator, more = 0] = capRule.map(Number);
  return (taken) => Math.floor((taken * numerator) / denominator) + more;
}

/** Fills each `takes[cap]` with the least move that leaves at least that cap. */
export function fillLeastTakes(rules: TakeAway, takes: Uint32Array, from: number): void {
  const after = capFunction(rules, takes.length);
  // A later cap that fell would make this wrong, so every one is checked.
  after(Math.max(takes.length - 1, 1));
  let cap = from;
  for (let taken = from > 0 ? takes[from - 1] : 1; cap < takes.length; taken++) {
    for (const most = Math.min(after(taken), takes.length - 1); cap <= most; cap++)
      takes[cap] = taken;
  }
}

/** Calls `capOf` for each move below `heapCount`, and checks what it gives. */
export function takeAwayOf(capOf: CapFunction, heapCount: number): TakeAway {
  if (heapCount > MOST_TAKE_AWAY_HEAPS) {
    throw new InputError(
      "A game given as a function has no name, and needs a call that ends by heap 2^25.",
    );
  }
  const capRule = new Float64Array(heapCount);
  for (let taken = 1, before = 0; taken < heapCount; taken++) {
    const given = capOf(taken);
    const cap = typeof given === "number" || typeof given === "bigint" ? Number(given) : Number.NaN;
    checkCap(taken, cap, before, given);
    before = cap;
    capRule[taken] = Math.min(Math.floor(cap), 2 ** 53);
  }
  return { ruleset: "take-away", capRule };
}

function parseFactor(text: string): [bigint, bigint] {
  if (/^\s*[([{]?\d+\s*([,;–-]|\.\.|\s)\s*[1-9]/.test(text)) {
    throw new InputError(
      `After take: comes one factor, like 2, 1.5 or 3/2; got ${quote(text)}. The game "take 1, 3 or 4" is written 1,3,4.`,
    );
  }
  const [, whole, decimals = "", under = "1"] =
    /^(?=\.?\d)([^./]*)(?:\.(\d*)|\/(.+))?$/.exec(text.trim()) ?? [];
  if (whole === undefined || (decimals !== "" && /[^\d_]/.test(whole)))
    throw new InputError(`A factor is at least 1, like 2, 1.5 or 3/2; got ${quote(text)}.`);
  const numerator = parseWhole(whole + decimals, "A factor");
  const denominator = parseWhole(under, "A denominator") * 10n ** BigInt(decimals.length);
  if (denominator === 0n) throw new InputError(`The factor ${quote(text)} has a zero denominator.`);
  if (numerator < denominator) throw new InputError(`A factor is at least 1; got ${quote(text)}.`);
  const common = gcd(numerator, denominator);
  return [numerator / common, denominator / common];
}

/** a, b and c of a cap that is ax/b + c, if either b is 1 or c is 0. */
function linearCap(term: Term): TakeAway["capRule"] | undefined {
  const [above = 0, below, irrational] = ratioOf(term) ?? [];
  const slope = slopeOf(above, "x");
  if (irrational || typeof below !== "number" || !(slope >= below)) return undefined;
  const more = formulaOf(above, { names: ["x"] })([1]) - slope;
  const common = gcd(BigInt(slope), BigInt(below));
  const factor = [BigInt(slope) / common, BigInt(below) / common] as const;
  if (more === 0) return factor;
  return factor[1] === 1n ? [...factor, BigInt(Math.floor(more / below))] : undefined;
}

function parseCap(text: string, { dialect }: TextOptions): TakeAway["capRule"] {
  if (!/x/i.test(plainText(text))) return parseFactor(text);
  const rule = { term: parseTerm(text, { names: ["x"], dialect }, "most") };
  checkedCaps(rule, FIRST_CAPS)(FIRST_CAPS - 1);
  return linearCap(rule.term) ?? rule;
}

function spellFactor({ capRule }: TakeAway): string {
  if (capRule instanceof Float64Array) return "f";
  if ("term" in capRule) return spellTerm(capRule.term);
  if (capRule[2]) return `${capRule[0]}*x${capRule[2] > 0n ? "+" : ""}${capRule[2]}`;
  return capRule[1] === 1n ? String(capRule[0]) : capRule.join("/");
}

function describeCap(rules: TakeAway): string {
  const { capRule } = rules;
  const cap = "term" in capRule ? termInWords(capRule.term) : spellFactor(rules);
  return spellFactor(rules).includes("x")
    ? `${cap}, where x is the one before`
    : `${cap} times the one before, rounded down`;
}

export const takeAway: Ruleset<TakeAway, Capped> = {
  name: "take-away",
  help: [
    ["take:2   take:3/2   fibonacci-nim", "at most so many times the last move"],
    ["take:2x+1", "at most that, after a move of x"],
  ],
  samples: ["take:2@12", "take:3/2@11/3", "take:2x+1@9/0", "take:x^2@9/99"],
  traits: () => ({ mostParts: 1, isHeap: false, hasValues: true }),
  words: ["take:", "fibonacci-nim"],
  parse(text, options) {
    const factor = /^fibonacci[-_ ]nim$/i.test(text) ? "2" : /^take\s*:(.*)$/is.exec(text)?.[1];
    return factor === undefined
      ? undefined
      : { ruleset: "take-away", capRule: parseCap(factor, options) };
  },
  spell: (rules) => `take:${spellFactor(rules)}`,
  describe: (rules) =>
    `The first move takes some but not all. Each later move takes at most ${describeCap(rules)}.`,
  parsePosition(_rules, text) {
    const slash = text.indexOf("/");
    if (slash < 0) return { heap: parseHeap(text) };
    const cap = parseWhole(text.slice(slash + 1), "A cap");
    return { heap: parseHeap(text.slice(0, slash)), cap };
  },
  spellPosition: (_rules, { heap, cap }) =>
    cap === undefined ? decimal(heap) : `${decimal(heap)}/${mostTaken(heap, cap)}`,
  fieldsOf: (_rules, at) => at,
  *moves(rules, { heap, cap }) {
    const most = mostTaken(heap, cap);
    for (let taken = 1n; taken <= most; taken++) yield taking(rules, heap, taken);
  },
  after: (_rules, _at, { to, cap }) => to.map((heap) => ({ heap: BigInt(heap), cap })),
  describeMove(_rules, { heap }, move) {
    const reply = move.to.length === 0 ? "" : `; the reply may take up to ${move.cap}`;
    return describeTake(heap, move) + reply;
  },
  // A table has the openings.
  grid: () => ({
    axes: 1,
    positionAt: ([heap]) => ({ heap: BigInt(heap) }),
    indexOf: ({ heap, cap }) => (cap === undefined ? [Number(heap)] : undefined),
  }),
};
