// A search as plain data, which is what workers, checkpoints and other machines are given.

import { InputError, inField, quote } from "../base/errors.js";
import { noValues } from "../game/ruleset.js";
import type { GameInput } from "../rulesets/parse.js";
import {
  hasValues,
  spellVariant,
  splitVariant,
  type Variant,
} from "../rulesets/subtraction/rules.js";
import { type CountInput, parseCount } from "../text/numbers.js";

/** The games of a search. Give `max`, `family`, `octal` or `games`. */
export interface Family {
  /** With `size`, every set of that many moves from 1 to this. Alone, every set whose greatest move it is. */
  readonly max?: CountInput;
  readonly size?: CountInput;
  /** Only the sets in which n - s is a move whenever s is, for greatest move n and s < n. */
  readonly symmetric?: boolean;
  /** Instead of them all, this many independent draws, which `seed` decides. */
  readonly sample?: CountInput;
  readonly seed?: CountInput;
  /** Moves as formulas, such as `a,b,a+b` or `1..k,c`, maybe after a ruleset, as in `all-but:a,b`. */
  readonly family?: string;
  /** A range for each of its names, such as `b=a+1..200` or `c=[8,12,16]`. A range may use the names before it. */
  readonly ranges?: readonly string[];
  /** Every octal code with this many digits after `0.`. */
  readonly octal?: CountInput;
  /** With `octal`, the codes that start with `4.` as well. */
  readonly with4?: boolean;
  readonly games?: Iterable<GameInput>;
  /** `sink`, `misere`, `pass` or `losing:-4,-8`, for every set. */
  readonly variant?: string;
  /** Each set under every seed of `losing:`, of which there are 2^max. */
  readonly allSeeds?: boolean;
}

export interface Question {
  /** The periods of who wins, and not of the values. */
  readonly outcomes?: boolean;
  /** The heaps that a game's proof may take: by default, as in `period`. */
  readonly limit?: CountInput;
  /** Keeps only the games that meet this condition, such as `(a+b) % period != 0`. */
  readonly where?: string;
  /** Lists the games for which this formula is greatest, and not those of the longest periods. */
  readonly sort?: string;
  /** How many of the longest periods to list; 10 by default. */
  readonly top?: CountInput;
  /** Counts the kept games by this formula. */
  readonly groupBy?: string;
  /** A second game in the same names, for `otherPeriod`, `otherPreperiod` and `sameValues`. */
  readonly versus?: string;
  /** Seeks a formula in the family's parameters for the period, or for this figure. */
  readonly fit?: boolean | string;
  /** Also gives each kept game's parameters and figure: that of `fit`, or else of `sort`, or else its period. */
  readonly points?: boolean;
}

export type Sets =
  | {
      readonly kind: "sets";
      /** 0 for any size. */
      readonly size: number;
      readonly max: number;
      readonly symmetric: boolean;
      readonly sample?: { readonly count: number; readonly seed: number };
    }
  | { readonly kind: "formulas"; readonly moves: string; readonly ranges: readonly string[] }
  | { readonly kind: "octal"; readonly digits: number; readonly with4: boolean }
  | { readonly kind: "list" };

export type RowFormat = "csv" | "jsonl";

export interface SearchPlan {
  readonly sets: Sets;
  /** A game's prefix, such as `sink:`. */
  readonly variant: string;
  readonly outcomes: boolean;
  /** Without it, each game has its ruleset's default. */
  readonly limit?: number;
  readonly where?: string;
  readonly sort?: string;
  readonly allSeeds?: true;
  readonly top: number;
  readonly rows?: RowFormat | "objects";
  readonly groupBy?: string;
  /** With its own variant. */
  readonly versus?: string;
  /** The formula whose value is kept for each game, as a point. */
  readonly figure?: string;
}

export const MOST_SIZE = 4096;
export const MOST_MOVE = 2 ** 53 - 1;
export const MOST_TOP = 100_000;
export const MOST_OCTAL_DIGITS = 16;

/** A call takes these in its options. */
export const QUESTION_FIELDS = [
  "outcomes",
  "limit",
  "where",
  "sort",
  "allSeeds",
  "top",
  "groupBy",
  "versus",
  "fit",
  "points",
] as const;
export const FAMILY_FIELDS = [
  "max",
  "size",
  "symmetric",
  "sample",
  "seed",
  "family",
  "ranges",
  "octal",
  "with4",
  "games",
  "variant",
  "allSeeds",
];
/** Each of these says something only beside the other. */
const NEEDS = {
  size: "max",
  symmetric: "max",
  sample: "max",
  seed: "sample",
  ranges: "family",
  with4: "octal",
} as const;

function textOf(given: unknown, what: string): string {
  if (typeof given !== "string") throw new InputError(`${what} is text; got ${quote(given)}.`);
  return given;
}

function optionalText(given: unknown, what: string): string | undefined {
  return given === undefined ? undefined : textOf(given, what);
}

export interface SearchVariant extends Variant {
  /** Its one spelling, such as `sink:`. */
  readonly prefix: string;
  readonly hasPass: boolean;
}

/** The variant that a family's text starts with, and the rest of the text. */
export function splitSearchVariant(text: string): [SearchVariant, string] {
  const [pass] = /^\s*pass\s*:/i.exec(text) ?? [];
  if (pass)
    return [{ play: "normal", prefix: "pass:", hasPass: true }, text.slice(pass.length).trim()];
  const [variant, rest] = splitVariant(text.trim());
  return [{ ...variant, prefix: spellVariant(variant), hasPass: false }, rest];
}

function setsOf(family: Family): Sets {
  const has = (key: keyof Family): boolean => family[key] !== undefined && family[key] !== false;
  const countIn = (key: keyof Family, what: string, least?: number, most?: number): number =>
    inField(key, () => parseCount(family[key] ?? 0, what, least, most));
  for (const [key, needed] of Object.entries(NEEDS))
    if (has(key as keyof Family) && !has(needed)) throw new InputError(`${key} needs ${needed}.`);
  if ((["max", "family", "octal", "games"] as const).filter(has).length !== 1)
    throw new InputError(
      "A search takes exactly one of max (with or without size), family, octal and games.",
    );
  if (has("games")) return { kind: "list" };
  if (has("family")) {
    const ranges = [family.ranges ?? []].flat().map((range) => textOf(range, "A range"));
    return {
      kind: "formulas",
      moves: splitSearchVariant(textOf(family.family, "A family"))[1],
      ranges,
    };
  }
  if (has("octal")) {
    const digits = countIn("octal", "The number of digits", 1, MOST_OCTAL_DIGITS);
    return { kind: "octal", digits, with4: has("with4") };
  }
  const max = countIn("max", "The greatest move", 1, has("size") ? MOST_MOVE : MOST_SIZE);
  const size = has("size") ? countIn("size", "The size of a set", 1, Math.min(max, MOST_SIZE)) : 0;
  const sample = has("sample")
    ? {
        count: countIn("sample", "The size of a sample"),
        seed: countIn("seed", "A seed"),
      }
    : undefined;
  return { kind: "sets", size, max, symmetric: has("symmetric"), sample };
}

function variantOf({ variant, family = "" }: Family): SearchVariant {
  const [ofFamily] = splitSearchVariant(family);
  if (variant === undefined) return ofFamily;
  const [given, rest] = splitSearchVariant(textOf(variant, "A variant").trim().replace(/:?$/, ":"));
  if (rest === "" && ofFamily.prefix === "") return given;
  throw new InputError(
    `A search has one variant: sink, misere, pass or losing:-4,-8; got ${quote(variant)}.`,
    { field: "variant" },
  );
}

/** A variant that is given for every set is the second game's too, unless that has its own. */
function versusOf({ versus, variant }: Family & Question, prefix: string): string | undefined {
  if (versus === undefined) return undefined;
  const [own, rest] = splitSearchVariant(textOf(versus, "A second game"));
  return (own.prefix || (variant === undefined ? "" : prefix)) + rest;
}

function figureOf({ fit, points, sort }: Question): string | undefined {
  if (fit) return fit === true ? "period" : textOf(fit, "A figure to fit");
  return points ? (sort ?? "period") : undefined;
}

export function planOf(family: Family & Question, rows?: SearchPlan["rows"]): SearchPlan {
  const { limit, allSeeds, top } = family;
  const sets = setsOf(family);
  const parsed = variantOf(family);
  const variant = parsed.prefix;
  const outcomes = Boolean(family.outcomes ?? (allSeeds || !hasValues(parsed)));
  if (!outcomes && !hasValues(parsed)) throw noValues(variant);
  if (allSeeds && variant) throw new InputError("All seeds are a variant, so they take no other.");
  if (allSeeds && !outcomes) throw noValues("losing:");
  if (variant && family.octal !== undefined)
    throw new InputError("Only a set of moves has a variant.");
  return {
    sets,
    variant,
    outcomes,
    limit: limit === undefined ? undefined : inField("limit", () => parseCount(limit, "The limit")),
    where: optionalText(family.where, "A condition"),
    sort: optionalText(family.sort, "A formula to sort by"),
    allSeeds: allSeeds ? true : undefined,
    top: inField("top", () => parseCount(top ?? 10, "The length of the top list", 0, MOST_TOP)),
    rows,
    groupBy: optionalText(family.groupBy, "A formula to group by"),
    versus: versusOf(family, variant),
    figure: figureOf(family),
  };
}
