// The last heaps of a subtraction game's table, as their changes: the heaps whose value is not that of the
// heap `width` before. A heap can be a change only if one of its options is, so only those are computed.

import { type Domain, type Form, minus, need, plus, remainderOf } from "./forms.js";

export interface LinearSet {
  readonly ranges: readonly (readonly [first: Form, last: Form])[];
  readonly play: string;
  /** How far below 0 each losing heap lies. */
  readonly seeds: readonly number[];
  readonly outcomes: boolean;
}

export interface Change {
  readonly heap: Form;
  readonly value: number;
  readonly old: number;
}

/** A move. One at the start of a long range lets values into the range's inside, and one near its end lets them out. */
interface Tap {
  readonly move: Form;
  readonly lets?: "in" | "out";
}

const ABSENT = -1;
const MOST_TAPS = 1024;

function tapsOf({ ranges }: LinearSet, width: number, domain: Domain): Tap[] {
  const taps: Tap[] = [];
  function add(first: Form, count: bigint, lets?: Tap["lets"]): void {
    need(taps.length + Number(count) <= MOST_TAPS, "There are too many moves to check.");
    for (let index = 0n; index < count; index++)
      taps.push({ move: plus(first, [index]), lets: index === 0n ? lets : undefined });
  }
  const block = BigInt(width);
  for (const [first, last] of ranges) {
    const length = minus(last, first);
    need(
      domain.isAtLeast(first, 1n) && domain.isAtLeast(length, 0n),
      "A move is below 1, or a range descends.",
    );
    if (domain.isAtLeast(length, 2n * block)) {
      // Every `width` heaps of a stretch with no change have all its values, so only the ends need taps.
      add(first, block, "in");
      add(minus(last, [block - 1n]), block, "out");
    } else {
      need((length[1] ?? 0n) === 0n, "A range is short at first, and long later.");
      add(first, length[0] + 1n);
    }
  }
  return taps;
}

export interface WindowRule {
  readonly width: number;
  readonly outcomes: boolean;
  readonly taps: readonly Tap[];
  /** The tap of the greatest move. */
  readonly last: number;
}

export interface Window {
  /** The newest heap, and its place in a block. */
  heap: Form;
  place: number;
  /** The value of the heap that last left, which lay the greatest move and `width` more before the newest. */
  left: number;
  changes: Change[];
  /** For each tap, the next change to reach it. */
  next: number[];
  /** For each tap and then for the table, the latest value at each place of a block. */
  readonly blocks: number[][];
  /** How many stretches of each value lie inside the long ranges. */
  readonly inside: Map<number, number>;
}

/** Goes to the first heap at which a change reaches a tap, or to `end` if that is sooner. Returns whether one did. */
function move(
  { taps, width, last }: WindowRule,
  window: Window,
  end: Form,
  domain: Domain,
): boolean {
  const { changes, next, blocks, inside } = window;
  const dues = taps.map((tap, index) =>
    next[index] < changes.length ? plus(changes[next[index]].heap, tap.move) : undefined,
  );
  let heap = end;
  for (const due of dues) if (due && domain.isAtLeast(minus(heap, due), 0n)) heap = due;
  const rest = remainderOf(minus(heap, window.heap), width);
  need(rest !== undefined, "A step's remainder on division by the width is not settled.");
  window.heap = heap;
  window.place = (window.place + (rest as number)) % width;
  window.left = blocks[last][window.place];
  let hasReached = false;
  for (const [index, due] of dues.entries()) {
    const sign = due === heap ? 0 : due ? domain.compare(due, heap) : 1;
    need(sign === 0 || sign === 1, "The order in which changes reach the moves is not settled.");
    if (sign === 1) continue;
    const { value, old } = changes[next[index]++];
    blocks[index][window.place] = value;
    if (taps[index].lets === "in") inside.set(value, (inside.get(value) ?? 0) + 1);
    if (taps[index].lets === "out") inside.set(old, (inside.get(old) ?? 0) - 1);
    hasReached = true;
  }
  return hasReached;
}

function mexOf({ taps, outcomes }: WindowRule, { blocks, place, inside }: Window): number {
  const options = taps.map((_, tap) => blocks[tap][place]);
  let mex = 0;
  while (options.includes(mex) || inside.get(mex)) mex++;
  return outcomes ? Math.min(mex, 1) : mex;
}

function put({ heap, place, blocks, changes }: Window, value: number): void {
  const block = blocks[blocks.length - 1];
  if (block[place] !== value) changes.push({ heap, value, old: block[place] });
  block[place] = value;
}

/** Keeps only the changes that have yet to reach the greatest move. */
export function forget({ last }: WindowRule, window: Window): void {
  const gone = window.next[last];
  window.changes = window.changes.slice(gone);
  window.next = window.next.map((change) => change - gone);
}

/** As `move`, and computes that heap. */
export function step(rule: WindowRule, window: Window, end: Form, domain: Domain): boolean {
  const hasReached = move(rule, window, end, domain);
  put(window, mexOf(rule, window));
  if (2 * window.next[rule.last] > window.changes.length + 64) forget(rule, window);
  return hasReached;
}

/** The last `width` values, the oldest first. With the changes, they give the whole window. */
export function blockOf({ blocks, place }: Window): number[] {
  const block = blocks[blocks.length - 1];
  return block.map((_, index) => block[(place + 1 + index) % block.length]);
}

/** The window once the first `width` heaps that the rule decides are computed. */
export function start(set: LinearSet, width: number, domain: Domain): [WindowRule, Window] {
  const { play, seeds, outcomes } = set;
  const taps = tapsOf(set, width, domain);
  const isAtMost = (a: Tap, b: Tap): boolean => domain.isAtLeast(minus(b.move, a.move), 0n);
  const least = taps.find((tap) => taps.every((other) => isAtMost(tap, other)));
  const last = taps.findIndex((tap) => taps.every((other) => isAtMost(other, tap)));
  need(last >= 0 && least !== undefined, "The order of the moves is not settled.");
  // Up to here the heaps are given: in misere play those with no move win, and in sink play heap 0 loses.
  const lastGiven =
    play === "misere" ? minus((least as Tap).move, [1n]) : [play === "sink" ? 0n : -1n];
  const below = play === "sink" ? 0 : outcomes ? 1 : ABSENT;
  const deepest = seeds.reduce((most, depth) => Math.max(most, depth), 0);
  const losing = new Set(seeds);
  const rule = { width, outcomes, taps, last };
  const window: Window = {
    heap: minus(lastGiven, [BigInt(deepest)]),
    place: 0,
    left: below,
    changes: [],
    next: taps.map(() => 0),
    blocks: Array.from({ length: taps.length + 1 }, () => new Array<number>(width).fill(below)),
    inside: new Map([[below, width * taps.filter(({ lets }) => lets === "in").length]]),
  };
  for (let depth = deepest; depth > -width; depth--) {
    move(rule, window, plus(window.heap, [1n]), domain);
    put(window, depth > 0 ? Number(!losing.has(depth)) : mexOf(rule, window));
  }
  return [rule, window];
}
