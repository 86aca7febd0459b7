// The sequences that a game on one heap gives, and how each is read from a table, a cycle or a pattern.

import { InputError, quote } from "../base/errors.js";
import type { Work } from "../base/work.js";
import type { Cycle, Reading } from "../engine/job.js";
import type { Pattern } from "../patterns/pattern.js";
import { PatternTable } from "../patterns/table.js";
import { narrowed, parseCount } from "../text/numbers.js";
import type { ScanItem } from "./scan.js";

export interface Sequence {
  readonly name: "values" | "losing" | "winning" | "first-heaps" | "value";
  readonly reading: Reading;
  /** That of its heaps, if they all have one. */
  readonly value?: number;
}

/** `name` is in small letters. */
export function sequenceOf(name: string): Sequence {
  if (name === "values") return { name, reading: "values" };
  if (name === "losing") return { name, reading: "outcomes", value: 0 };
  if (name === "winning") return { name, reading: "outcomes" };
  if (/^first[-_ ]?heaps$/.test(name)) return { name: "first-heaps", reading: "values" };
  const [, text] = /^value\s*=(.*)$/.exec(name) ?? [];
  if (text === undefined)
    throw new InputError(
      `A kind of term is values, losing, winning, value=V or first-heaps; got ${quote(name)}.`,
    );
  return { name: "value", reading: "values", value: parseCount(text, "A value", 0, 2 ** 32 - 1) };
}

/** Takes the next heaps, and adds any terms that they give to the list. It may add too many. */
type Picker = (item: ScanItem, terms: number[], count: number) => void;

function firstHeaps(): Picker {
  const early = new Map<number, number>();
  return ({ from, values = [] }, terms, count) => {
    for (let index = 0; index < values.length; index++) {
      const value = values[index];
      if (value < terms.length || value >= count || early.has(value)) continue;
      early.set(value, from + index);
      for (let heap = early.get(terms.length); heap !== undefined; heap = early.get(terms.length)) {
        early.delete(terms.length);
        terms.push(heap);
      }
    }
  };
}

function heapsOfValue(value: number): Picker {
  return ({ from, values }, terms, count) => {
    if (!values) return;
    for (
      let at = values.indexOf(value);
      at >= 0 && terms.length < count;
      at = values.indexOf(value, at + 1)
    )
      terms.push(from + at);
  };
}

const listed: Picker = ({ values, losing }, terms, count) => {
  for (const term of (values ?? losing)?.subarray(0, count - terms.length) ?? []) terms.push(term);
};

const winning: Picker = ({ from, to = from, losing = [] }, terms, count) => {
  for (let heap = from, next = 0; heap < to && terms.length < count; heap++) {
    if (losing[next] === heap) next++;
    else terms.push(heap);
  }
};

/** For one pass over a table. */
export function pickerOf({ name, value = 0 }: Sequence): Picker {
  if (name === "first-heaps") return firstHeaps();
  if (name === "value") return heapsOfValue(value);
  return name === "winning" ? winning : listed;
}

/** The heap from which a game with this cycle has no more terms. */
export function endOfTerms(
  { name, value }: Sequence,
  { preperiod, period, saltus, values }: Cycle,
): number {
  const repeated = values.subarray(preperiod);
  if (value !== undefined && saltus > 0)
    return preperiod + period * Math.ceil((value + 1) / saltus);
  if (value !== undefined) return repeated.includes(value) ? Infinity : preperiod;
  const goesOn = saltus > 0 || (name === "winning" && repeated.some((each) => each > 0));
  return goesOn ? Infinity : preperiod + period;
}

/** It has fewer than `count` only if the sequence ends. */
export function* termsOfPattern(
  pattern: Pattern,
  { name, value }: Sequence,
  from: number,
  count: number,
): Work<(number | bigint)[]> {
  const table = new PatternTable(pattern);
  const heapsOf = (wanted: number | undefined): Iterator<bigint, undefined> =>
    table.heapsWhere(BigInt(from), Infinity, (each) =>
      wanted === undefined ? each > 0 : each === wanted,
    );
  const heaps = heapsOf(value);
  const terms: (number | bigint)[] = [];
  while (terms.length < count) {
    const heap = (name === "first-heaps" ? heapsOf(terms.length) : heaps).next().value;
    if (heap === undefined) break;
    terms.push(narrowed(heap));
    if (name === "first-heaps" || terms.length % 1024 === 0) yield;
  }
  return terms;
}
