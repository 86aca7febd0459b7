// Checks the witness of a least period and preperiod, for one game or for a family's class.
//
// A witness is two programs. The first leads from heap 0 to some window, and the second from that window to
// itself. An item of a program is some heaps to compute, or a loop. A loop is checked by induction: from
// its first window aged by i rounds, the body must lead to that window aged by i + 1, for every i at once.

import type { Work } from "../base/work.js";
import {
  Domain,
  differences,
  type Form,
  minus,
  need,
  plus,
  remainderOf,
  valueAt,
} from "./forms.js";
import {
  blockOf,
  forget,
  type LinearSet,
  start,
  step,
  type Window,
  type WindowRule,
} from "./window.js";

export type Item =
  { readonly heaps: Form } | { readonly count: Form; readonly body: readonly Item[] };

export interface Witness {
  readonly width: number;
  readonly prefix: readonly Item[];
  readonly cycle: readonly Item[];
  /** After so many items of the cycle, the next window at which a change reaches a move is like no other. */
  readonly mark: number;
}

/** Polynomials in t, of at most this degree. */
export interface WitnessedPeriod {
  readonly degree: number;
  preperiod(t: bigint): bigint;
  period(t: bigint): bigint;
}

function copyOf(rule: WindowRule, window: Window): Window {
  forget(rule, window);
  const { changes, next, blocks, inside } = window;
  return {
    ...window,
    changes: [...changes],
    next: [...next],
    blocks: blocks.map((block) => [...block]),
    inside: new Map(inside),
  };
}

/** A copy in which each change is older by its rate times the rounds. */
function aged(rule: WindowRule, window: Window, rates: readonly bigint[], rounds: Form): Window {
  const copy = copyOf(rule, window);
  copy.changes = copy.changes.map((change, index) => ({
    ...change,
    heap: plus(change.heap, rounds, -rates[index]),
  }));
  return copy;
}

/** If two windows have the same values between the same taps: how much older each change is in the second. */
function ageing({ last }: WindowRule, first: Window, second: Window): Form[] | undefined {
  const pending = (window: Window, tap: number): number => window.changes.length - window.next[tap];
  if (first.next.some((_, tap) => pending(first, tap) !== pending(second, tap))) return undefined;
  const [early, late] = [first, second].map(({ changes, next }) => changes.slice(next[last]));
  const hasSameValues = early.every(
    ({ value, old }, index) => value === late[index].value && old === late[index].old,
  );
  if (!hasSameValues || blockOf(first).join() !== blockOf(second).join()) return undefined;
  const passed = minus(second.heap, first.heap);
  return early.map(({ heap }, index) => minus(passed, minus(late[index].heap, heap)));
}

function areSame(rule: WindowRule, first: Window, second: Window, domain: Domain): boolean {
  return ageing(rule, first, second)?.every((age) => domain.compare(age, []) === 0) ?? false;
}

function surelyDiffer(rule: WindowRule, first: Window, second: Window, domain: Domain): boolean {
  return (
    ageing(rule, first, second)?.some(
      (age) => remainderOf(age, rule.width) || domain.compare(age, []),
    ) ?? true
  );
}

/** `onReach` sees each window at which a change has reached a move. */
function* run(
  rule: WindowRule,
  from: Window,
  items: readonly Item[],
  domain: Domain,
  onReach?: (window: Window, domain: Domain) => void,
): Work<Window> {
  let window = from;
  for (const item of items) {
    const size = "heaps" in item ? item.heaps : item.count;
    need(size.length <= domain.counts.length + 2, "A length names a counter that no loop has.");
    need(domain.isAtLeast(size, 1n), "A count or a length is not always positive.");
    if ("heaps" in item) {
      for (const end = plus(window.heap, item.heaps); domain.compare(end, window.heap) !== 0; yield)
        if (step(rule, window, end, domain)) onReach?.(window, domain);
      continue;
    }
    // The first round only suggests the rates. The induction checks them.
    const first = yield* run(rule, copyOf(rule, window), item.body, domain.inside([1n]));
    const rates = ageing(rule, window, first)?.map(([rate]) => rate);
    need(
      rates?.every((rate) => rate % BigInt(rule.width) === 0n) ?? false,
      "A loop's round changes more than lengths.",
    );
    const after = (rounds: Form): Window => aged(rule, window, rates as bigint[], rounds);
    const counter = [...new Array<bigint>(domain.counts.length + 2).fill(0n), 1n];
    const inner = domain.inside(item.count);
    const ended = yield* run(rule, after(counter), item.body, inner, onReach);
    need(
      areSame(rule, after(plus(counter, [1n])), ended, inner),
      "A loop's round does not lead to the next.",
    );
    window = { ...after(item.count), left: ended.left };
  }
  return window;
}

const depthOf = (items: readonly Item[]): number =>
  items.reduce((most, item) => ("body" in item ? Math.max(most, 1 + depthOf(item.body)) : most), 0);

/** `point` is t and the counters. A round's heaps are a polynomial in its counter, and the sum of C(i, k) below n is C(n, k + 1). */
function heapsOf(items: readonly Item[], point: readonly bigint[]): bigint {
  let sum = 0n;
  for (const item of items) {
    if ("heaps" in item) {
      sum += valueAt(item.heaps, point);
      continue;
    }
    const count = valueAt(item.count, point);
    const rounds = Array.from({ length: depthOf(item.body) + 2 }, (_, round) =>
      heapsOf(item.body, [...point, BigInt(round)]),
    );
    let binomial = 1n;
    for (const [order, difference] of differences(rounds).entries()) {
      binomial = (binomial * (count - BigInt(order))) / BigInt(order + 1);
      sum += binomial * difference;
    }
  }
  return sum;
}

/** Goes round the cycle from `first`, and shows that it has no shorter period. Returns the window at its end. */
function* goRound(
  rule: WindowRule,
  first: Window,
  { cycle, mark }: Witness,
  domain: Domain,
): Work<Window> {
  const marked = yield* run(rule, copyOf(rule, first), cycle.slice(0, mark), domain);
  const item = cycle[mark];
  if (first.changes.length === 0) {
    const block = blockOf(first);
    const least =
      1 +
      block.findIndex((_, by) =>
        block.every((value, at) => value === block[(at + by + 1) % block.length]),
      );
    need(
      cycle.length === 1 &&
        "heaps" in cycle[0] &&
        domain.compare(cycle[0].heaps, [BigInt(least)]) === 0,
      `The least period is ${least}.`,
    );
    return yield* run(rule, copyOf(rule, first), cycle, domain);
  }
  const isReached =
    item && "heaps" in item && step(rule, marked, plus(marked.heap, item.heaps), domain);
  need(isReached, "The marked item of the cycle has no window to compare.");
  let alike = 0;
  const last = yield* run(rule, copyOf(rule, first), cycle, domain, (window, where) => {
    if (!surelyDiffer(rule, marked, window, where)) alike++;
  });
  need(
    alike === 1,
    "The period is not shown to be the least: the marked window may stand twice in it.",
  );
  return last;
}

/** For every t from `from` on. It pauses at each step. @throws {@link Fault} */
export function* checkWitness(
  set: LinearSet,
  witness: Witness,
  figures: WitnessedPeriod,
  from: bigint,
): Work {
  const { width, prefix, cycle } = witness;
  const domain = new Domain(from);
  const [rule, initial] = start(set, width, domain);
  // The window's oldest heap.
  const origin = minus(initial.heap, plus(rule.taps[rule.last].move, [BigInt(width - 1)]));
  const first = copyOf(rule, yield* run(rule, initial, prefix, domain));
  const last = yield* goRound(rule, first, witness, domain);
  need(areSame(rule, first, last, domain), "The cycle does not lead back to its first window.");
  const degree = Math.max(figures.degree, depthOf([...prefix, ...cycle]) + 1);
  const points = Array.from({ length: degree + 1 }, (_, index) => from + BigInt(index));
  const wrong = points.find((t) => figures.period(t) !== heapsOf(cycle, [t]));
  need(
    wrong === undefined,
    `The least period is ${heapsOf(cycle, [wrong ?? from])}, and not ${figures.period(wrong ?? from)}.`,
  );
  const starts = points.map((t) => valueAt(origin, [t]) + heapsOf(prefix, [t]));
  // A polynomial whose differences at a point are none of them negative is not negative from there on.
  const isNever = (sign: bigint): boolean =>
    differences(starts).every((difference) => sign * difference <= 0n);
  if (isNever(1n) && points.every((t) => figures.preperiod(t) === 0n)) return;
  const other = points.findIndex((t, index) => figures.preperiod(t) !== starts[index]);
  need(
    other < 0,
    `The repeat starts at heap ${starts[other]}, and not at ${figures.preperiod(points[other] ?? from)}.`,
  );
  need(isNever(-1n), "The preperiod is not shown to be 0 or more.");
  need(
    prefix.length > 0 && first.left !== last.left,
    "The preperiod is not the least: the repeat starts sooner.",
  );
}
