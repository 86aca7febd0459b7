// The first terms of a sequence that a game gives.

import { InputError } from "../base/errors.js";
import { resolve } from "../game/jobs.js";
import type { Rules } from "../game/ruleset.js";
import { SHORT_LIMIT } from "../periods/limits.js";
import { gridOf } from "../rulesets/index.js";
import { type GameInput, isReadAsFarAsNeeded, rulesOf } from "../rulesets/parse.js";
import type { RunOptions } from "../runtime/options.js";
import { runCall } from "../runtime/runTask.js";
import { sequenceOf } from "../tables/sequences.js";
import { type FoundTerms, findTerms } from "../tables/terms.js";
import { type CountInput, parseCount, parseInteger } from "../text/numbers.js";
import { plainText } from "../text/typed.js";
import { boardTerms } from "./boardTerms.js";
import { parseFrom } from "./size.js";

/** A game on two or three heaps has `values`, `diagonal` and its rows. */
export type TermKind =
  | "values"
  | "losing"
  | "winning"
  | "first-heaps"
  | `value=${number}`
  | "diagonal"
  | `row=${string}`;

export interface TermsOptions extends RunOptions {
  /** The first heap to look at; 0 by default. */
  readonly from?: CountInput;
  /** The index of the first term. By default a value's is its heap, a first heap's its value, and other lists start at 1. */
  readonly offset?: CountInput;
  /** The heap to stop before. The manual gives the default. */
  readonly limit?: CountInput;
}

export interface Terms extends FoundTerms {
  readonly offset: number;
}

const MOST_TERMS = 2 ** 24;

const parseOffset = (offset: CountInput, count: number): number =>
  parseInteger(offset, "The first index", 2 ** 53 - count);

function onBoard(
  rules: Rules,
  kind: string,
  count: number,
  options: TermsOptions,
): () => Promise<Terms> {
  const from = parseFrom(options.from, MOST_TERMS);
  const offset = parseOffset(options.offset ?? from, count);
  const work = boardTerms(rules, kind, [from, from + count], options);
  return async () => ({ terms: await work(), complete: true, offset, limit: from + count });
}

/**
 * The first `count` terms of one of a game's sequences. It computes only as far as it must.
 * @throws {@link InputError} on a bad game, kind or count.
 * @example
 * (await terms("squares", "losing", 7)).terms; // [0, 2, 5, 7, 10, 12, 15]
 */
export function terms(
  game: GameInput,
  kind: TermKind,
  count: CountInput,
  options: TermsOptions = {},
): Promise<Terms> {
  return runCall<Terms>(options, ["from", "offset", "limit"], () => {
    const wanted = parseCount(count, "The number of terms", 0, MOST_TERMS);
    const plainKind = plainText(String(kind)).trim().toLowerCase();
    // A function or an endless iterable is read before anything is computed.
    const whole = isReadAsFarAsNeeded(game) ? undefined : rulesOf(game, Infinity);
    if (whole && (gridOf(whole)?.axes ?? 1) > 1) return onBoard(whole, plainKind, wanted, options);
    const sequence = sequenceOf(plainKind);
    const { name } = sequence;
    const given = options.limit === undefined ? undefined : parseCount(options.limit, "The limit");
    const from = parseFrom(options.from, given ?? 2 ** 53 - wanted);
    const usual = name === "values" ? from : Number(name !== "first-heaps");
    const offset = parseOffset(options.offset ?? usual, wanted);
    const to =
      name === "values"
        ? Math.min(from + wanted, given ?? Infinity)
        : (given ?? (whole ? undefined : from + SHORT_LIMIT));
    const resolved = resolve(whole ?? rulesOf(game, to), sequence.reading, options.kernel);
    const request = { game: resolved, sequence, count: wanted, from, to, isWhole: Boolean(whole) };
    return async () => {
      const { limit, ...found } = await findTerms(request, options);
      return { ...found, offset, limit };
    };
  });
}
