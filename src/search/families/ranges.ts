// The nested ranges of a family's parameters, such as a=1..50 and then b=a+1..200.

import { InputError, quote, tooBig } from "../../base/errors.js";
import { type Loop, parseSource, spellSource } from "../../formula/loops.js";
import type { Dialect } from "../../formula/parser.js";
import { type Run, runOf } from "../../formula/sources.js";
import { splitList } from "../../formula/term.js";
import { Tokens } from "../../formula/tokens.js";

/** Counting a family walks all but its last range. */
const MOST_OUTER = 5_000_000;

/** The games that differ only in their last parameter. Its arrays are reused. */
interface Stretch {
  /** The earlier parameters, and the place of each in its range. */
  readonly values: number[];
  readonly places: number[];
  readonly last: Run;
}

function parseRange(range: string, names: readonly string[], dialect: Dialect | undefined): Loop {
  const [head, word] = /^\s*([a-z]\w*)(?:\s*=|\s+in\b)/i.exec(range) ?? [];
  if (head === undefined)
    throw new InputError(`A range is like a=1..50 or b=a+1..200; got ${quote(range)}.`);
  const name = word.toLowerCase();
  if (/^(period|preperiod|size|min|max)$/.test(name) || names.includes(name))
    throw new InputError(`The name ${quote(word)} is taken.`);
  // With numbers alone, 1-50 is a range, as it is in a set of moves.
  const rest = range.slice(head.length).replace(/^(\s*\d+\s*)-(\s*\d+\s*)$/, "$1..$2");
  const isBareList = /^[\d\s,]+$/.test(rest) && splitList(rest).length > 1;
  if (isBareList && /\d,\d{3}(?!\d)/.test(rest))
    throw new InputError(
      `${quote(range)} could be one number or several. Put a list in brackets, or leave out the thousands separator.`,
    );
  const tokens = new Tokens(head + (isBareList ? `[${rest}]` : rest), head.length);
  const source = parseSource(tokens, { names, dialect }, true);
  while (tokens.take(",") || tokens.take(";"));
  if (tokens.peek().kind !== "end") throw tokens.unexpected("The range should end there.");
  const [first, last] = source.terms;
  if (source.set) throw new InputError(`A range is finite, and the ${source.set} are not.`);
  if (source.source === "range" && Number(first) > Number(last))
    throw new InputError(`The range ${quote(range)} descends.`);
  return { name, ...source };
}

function tooMany(): InputError {
  return tooBig(
    `All but the last range may have ${MOST_OUTER} combinations. Put the longest range last.`,
  );
}

export const spellRange = (loop: Loop): string => `${loop.name}=${spellSource(loop)}`;

export class ParameterRanges {
  readonly names: string[] = [];
  readonly loops: Loop[] = [];

  readonly #runs: ((values: number[]) => Run)[];

  constructor(texts: readonly string[], dialect?: Dialect) {
    if (texts.length === 0)
      throw new InputError("A family needs a range for each name, such as a=1..50.");
    for (const text of texts) {
      const loop = parseRange(text, [...this.names], dialect);
      this.loops.push(loop);
      this.names.push(loop.name);
    }
    this.#runs = this.loops.map((loop) => runOf(loop, this.names));
  }

  /** The values that a parameter takes, given the earlier ones. */
  runAfter(earlier: number[]): Run {
    return this.#runs[earlier.length](earlier);
  }

  /** From the one at these places on. */
  *stretches(
    start: readonly number[] = [],
    values: number[] = [],
    places: number[] = [],
    depth = 0,
  ): Generator<Stretch> {
    const run = this.#runs[depth](values);
    if (depth === this.names.length - 1) return yield { values, places, last: run };
    if (run.length > MOST_OUTER) throw tooMany();
    for (let place = start[depth] ?? 0; place < run.length; place++) {
      places[depth] = place;
      values[depth] = run.at(place) as number;
      yield* this.stretches(place === start[depth] ? start : [], values, places, depth + 1);
    }
  }

  count(): number {
    let games = 0;
    let stretches = 0;
    for (const { last } of this.stretches()) {
      if (++stretches > MOST_OUTER) throw tooMany();
      games += last.length;
    }
    if (games >= 2 ** 53) throw tooBig("This family has 2^53 games or more.");
    return games;
  }

  /** The parameters of each game, from the one at these places on. */
  *tuples(start: readonly number[] = []): Generator<number[]> {
    let first = start.at(-1) ?? 0;
    for (const { values, last } of this.stretches(start)) {
      for (let place = first; place < last.length; place++)
        yield [...values, last.at(place) as number];
      first = 0;
    }
  }
}
