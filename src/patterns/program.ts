// A stretch of a trace as a program: steps, and loops whose lengths are linear in their counters.

import type { Linear } from "./game.js";
import { NONE } from "./machine.js";
import type { Trace } from "./trace.js";

/** The offset, the slope in t, and the factor of each enclosing loop's counter, the outermost first. Counters start at 0. */
export type Form = readonly number[];

export interface ProgramLoop<Leaf> {
  readonly count: Form;
  readonly body: Nest<Leaf>;
}

/** Leaves that each have some heaps, and loops over them. */
export type Nest<Leaf> = readonly (Leaf | ProgramLoop<Leaf>)[];

export interface Sized {
  readonly heaps: Form;
}

export interface RunStep extends Sized {
  /** The change that leaves the window at its end: its value, and the one that it replaced. */
  readonly dropped?: { readonly value: number; readonly old: number };
  /** In the trace. A step that is cut short has none. */
  readonly entry?: number;
}

export type Program = Nest<RunStep>;

export const isLoop = <Leaf extends object>(
  item: Leaf | ProgramLoop<Leaf>,
): item is ProgramLoop<Leaf> => "body" in item;
export const linearOf = (form: Form): Linear => [form[0], form[1]];

/** A loop round an entry: its round has `span` entries, and its counter is 0 this many rounds after the entry's own. */
export interface Frame {
  readonly span: number;
  readonly firstRound: number;
  readonly count: Form;
}

/** Some number of an entry, in every round of the loops round it. It changes as it did since the round before. */
export function formOf(
  read: (entry: number) => Linear,
  entry: number,
  frames: readonly Frame[],
): Form {
  const [offset, slope] = read(entry);
  const form = [offset, slope];
  for (const { span, firstRound } of frames) {
    const rate = offset - read(entry - span)[0];
    form[0] += firstRound * rate;
    form.push(rate);
  }
  return form;
}

/** The entries after `from`, up to `to`. A leap takes in the two rounds that it was found by. `onStep` hears of each step. */
export function programOf(
  trace: Trace,
  [from, to]: readonly [number, number],
  onStep?: (entry: number, frames: readonly Frame[]) => void,
  frames: readonly Frame[] = [],
): Program {
  const { values, olds } = trace.machine.changes;
  const items: Program[number][] = [];
  for (let entry = to; entry > from; entry--) {
    const leap = trace.leaps.get(entry);
    if (!leap) {
      const change = trace.dropped(entry);
      const dropped = change === NONE ? undefined : { value: values[change], old: olds[change] };
      items.push({ heaps: formOf((each) => trace.by(each), entry, frames), dropped, entry });
      onStep?.(entry, frames);
      continue;
    }
    const { span } = leap;
    const taken = Math.min(Math.floor((entry - 1 - from) / span), 2);
    const [offset, ...rest] = formOf(
      (each) => trace.leaps.get(each)?.count as Linear,
      entry,
      frames,
    );
    const count = [offset + taken, ...rest];
    const inner = [...frames, { span, firstRound: 1 - taken, count }];
    items.push({ count, body: programOf(trace, [entry - 1 - span, entry - 1], onStep, inner) });
    entry -= taken * span;
  }
  return items.reverse();
}

export function mapForms<Leaf extends Sized>(
  items: Nest<Leaf>,
  change: (form: Form) => Form,
): Nest<Leaf> {
  return items.map((item) =>
    isLoop(item)
      ? { count: change(item.count), body: mapForms(item.body, change) }
      : { ...item, heaps: change(item.heaps) },
  );
}

/** An outermost loop's body, with so many rounds added to its counter. */
export function laterRounds<Leaf extends Sized>(body: Nest<Leaf>, rounds: Linear): Nest<Leaf> {
  return mapForms(body, ([offset, slope, rate, ...inner]) => [
    offset + rate * rounds[0],
    slope + rate * rounds[1],
    rate,
    ...inner,
  ]);
}

/** One round of an outermost loop. */
export function roundOf<Leaf extends Sized>(body: Nest<Leaf>, round: Linear): Nest<Leaf> {
  return mapForms(laterRounds(body, round), (form) => form.toSpliced(2, 1));
}

export function depthOf<Leaf extends object>(items: Nest<Leaf>): number {
  return items.reduce(
    (most, item) => (isLoop(item) ? Math.max(most, 1 + depthOf(item.body)) : most),
    0,
  );
}

/** How many leaves it has, counting those of a loop once. */
export function sizeOf<Leaf extends object>(items: Nest<Leaf>): number {
  return items.reduce((sum, item) => sum + (isLoop(item) ? sizeOf(item.body) : 1), 0);
}
