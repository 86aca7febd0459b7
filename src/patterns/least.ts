// Shows that a cycle is gone round only once: one of its states is like no other in it.

import { compare, type Linear, type Threshold } from "./game.js";
import { type Form, type Frame, formOf, linearOf } from "./program.js";
import type { Trace } from "./trace.js";

/** A step of a cycle, and the loops round it. */
export interface Placed {
  readonly entry: number;
  readonly frames: readonly Frame[];
}

const MOST_TRIED = 64;

/** The least that a form is in any round. */
function lowest(given: Form, frames: readonly Frame[]): Linear {
  const form = [...given];
  for (const { count } of frames.toReversed()) {
    const rate = Math.min(form.pop() as number, 0);
    for (const [index, number] of count.entries())
      form[index] += rate * (index === 0 ? number - 1 : number);
  }
  return linearOf(form);
}

/** A number that is positive only if the rival's state is not the one with these lengths, in any round. */
function gapTo(
  trace: Trace,
  own: readonly number[],
  { entry, frames }: Placed,
): Linear | undefined {
  const entries = [entry, ...frames.map(({ span }) => entry - span)];
  const lengths = new Map(entries.map((each) => [each, trace.lengths(each)]));
  if (lengths.get(entry)?.length !== own.length) return [1, 0];
  for (let index = 0; index < own.length; index += 2) {
    for (const sign of [1, -1]) {
      const read = (each: number): Linear => {
        const other = lengths.get(each) as number[];
        return [sign * (other[index] - own[index]), sign * (other[index + 1] - own[index + 1])];
      };
      const gap = lowest(formOf(read, entry, frames), frames);
      if (compare(gap, [0, 0]) > 0) return gap;
    }
  }
  return undefined;
}

/** The entry of such a state, outside every loop. */
export function uniqueEntry(
  trace: Trace,
  steps: readonly Placed[],
  threshold: Threshold,
): number | undefined {
  const byShape = new Map<number, Placed[]>();
  for (const step of steps) {
    const shape = trace.shapeHash(step.entry);
    if (!byShape.get(shape)?.push(step)) byShape.set(shape, [step]);
  }
  const alikeOf = ({ entry }: Placed): Placed[] => byShape.get(trace.shapeHash(entry)) as Placed[];
  const outside = steps.filter(({ frames }) => frames.length === 0);
  const alone = outside.find((step) => alikeOf(step).length === 1);
  if (alone) return alone.entry;
  for (const step of outside
    .sort((a, b) => alikeOf(a).length - alikeOf(b).length)
    .slice(0, MOST_TRIED)) {
    const own = trace.lengths(step.entry);
    const gaps = alikeOf(step).map((rival) =>
      rival === step ? ([1, 0] as const) : gapTo(trace, own, rival),
    );
    if (gaps.includes(undefined)) continue;
    for (const gap of gaps as Linear[]) threshold.keepPositive(...gap);
    return step.entry;
  }
  return undefined;
}
