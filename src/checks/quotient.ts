// Checks a misere quotient by Plambeck and Siegel's two conditions, in plain code:
//
//   1. No move joins two sums that lose.
//   2. Every other sum that has a move has one to a sum that loses.
//
// With both, every outcome is right, by induction. A set of elements is a bigint, a bit for each.

import type { Work } from "../base/work.js";
import { movesOf, rulesetOf } from "../game/registry.js";
import type { Rules } from "../game/ruleset.js";
import type { Check } from "./period.js";

/** Elements are numbered as a breadth-first search from the identity, 0, meets them. */
export interface QuotientClaim {
  /** Each is the element of this heap, and of no smaller one. */
  readonly generators: number[];
  /** For each element, its product with each generator. */
  readonly products: number[][];
  readonly losing: number[];
  readonly pretending: number[];
  /** Null for the quotient of only the heaps in `pretending`. */
  readonly preperiod: number | null;
  readonly period: number | null;
}

const ascends = (list: number[]): boolean =>
  list.every((item, at) => at === 0 || item > list[at - 1]);

function faultOfShape({
  generators,
  products,
  losing,
  pretending,
}: QuotientClaim): string | undefined {
  const order = products.length;
  if ([...products.flat(), ...losing, ...pretending].some((element) => element >= order))
    return `It names an element past the ${order} that it has.`;
  if (pretending[0] !== 0) return "Heap 0 is not the identity.";
  if (!ascends(losing) || !ascends(generators)) return "Its lists do not ascend.";
  let met = 1;
  for (const [element, row] of products.entries()) {
    if (row.length !== generators.length)
      return `Element ${element} lacks a product, or has too many.`;
    if (element >= met) return `The generators do not make element ${element}.`;
    for (const product of row) {
      if (product > met) return "Its elements are not numbered in the order that they are met.";
      if (product === met) met++;
    }
  }
  if (generators.some((heap, index) => pretending.indexOf(products[0][index]) !== heap))
    return "A generator is not first met at its heap.";
  const commutes = (row: number[]): boolean =>
    row.every((first, a) => row.every((second, b) => products[first][b] === products[second][a]));
  return products.every(commutes) ? undefined : "Its products depend on the order of the factors.";
}

/** Generators that commute, and make every element, fix every product. */
function tableOf({ products }: QuotientClaim): Uint16Array[] {
  const table = [Uint16Array.from(products.keys())];
  for (const [element, row] of products.entries())
    for (const [generator, product] of row.entries())
      table[product] ??= table[element].map((other) => products[other][generator]);
  return table;
}

function setOf(order: number, test: (element: number) => boolean): bigint {
  let bits = "";
  for (let element = order - 1; element >= 0; element--) bits += test(element) ? "1" : "0";
  return BigInt(`0b${bits}`);
}

/** Some heaps. It is `open` beside each element that it does not lose with, and that no move in it loses with. */
interface OpenSum {
  readonly heaps: number[];
  readonly element: number;
  readonly open: bigint;
}

/** A sum breaks condition 2 if it is open beside the identity. One that is open beside less than another of its element adds nothing. */
function* findOpenSum(singles: OpenSum[], table: Uint16Array[]): Work<OpenSum | undefined> {
  const order = table.length;
  const bitsOf = (set: bigint): string[] => [...set.toString(2)].reverse();
  const widest: bigint[][] = table.map(() => [0n]);
  const sums: OpenSum[] = [];
  function add(sum: OpenSum): void {
    if (widest[sum.element].some((other) => (sum.open & ~other) === 0n)) return;
    widest[sum.element].push(sum.open);
    sums.push(sum);
  }
  for (const single of singles) {
    const known = sums.length;
    add(single);
    if (sums.length === known) continue;
    const singleBits = bitsOf(single.open);
    for (const sum of sums) {
      if (sum.open & 1n) return sum;
      const sumBits = bitsOf(sum.open);
      const isOpen = (other: number): boolean =>
        sumBits[table[single.element][other]] === "1" &&
        singleBits[table[sum.element][other]] === "1";
      const element = table[sum.element][single.element];
      add({ heaps: [...sum.heaps, ...single.heaps], element, open: setOf(order, isOpen) });
      yield;
    }
  }
  return undefined;
}

/** How many heaps prove the repeat, by the theorems of docs/misere.md. */
function heapsNeeded(rules: Rules, preperiod: number, period: number): number {
  const ruleset = rulesetOf(rules);
  const recurrence = ruleset.recurrence?.(rules);
  if (!recurrence)
    return 2 * Math.max(preperiod, 1) + 2 * period + (ruleset.mostTaken?.(rules) ?? Infinity);
  let multiple = period;
  while (multiple % recurrence.modulus !== 0) multiple += period;
  return Math.max(preperiod, recurrence.from) + multiple + Math.max(recurrence.window, period);
}

function faultOfPeriod(rules: Rules, claim: QuotientClaim): string | undefined {
  const { pretending, preperiod, period } = claim;
  if (preperiod === null && period === null) return undefined;
  if (preperiod === null || !period) return "It has half of a period.";
  if (pretending.length < heapsNeeded(rules, preperiod, period))
    return "Its heaps do not prove a period of this game.";
  const repeats = (from: number, step: number): boolean =>
    pretending.every((element, heap) => heap < from + step || element === pretending[heap - step]);
  if (!repeats(preperiod, period)) return "The pretending function does not have that period.";
  if (preperiod > 0 && repeats(preperiod - 1, period)) return "The preperiod is not the least.";
  for (let shorter = 1; shorter < period; shorter++)
    if (period % shorter === 0 && repeats(preperiod, shorter))
      return `The least period is ${shorter}.`;
  return undefined;
}

export function* checkQuotient(rules: Rules, claim: QuotientClaim): Check {
  const fault = faultOfShape(claim) ?? faultOfPeriod(rules, claim);
  if (fault) return fault;
  const { pretending } = claim;
  const total = pretending.length;
  const table = tableOf(claim);
  const order = table.length;
  const losing = new Set(claim.losing);
  if (losing.has(0)) return "The identity loses, but whoever cannot move has won.";
  const losesWith: bigint[] = [];
  for (const row of table) {
    losesWith.push(setOf(order, (other) => losing.has(row[other])));
    yield { done: 0, total };
  }
  if (new Set(losesWith).size < order) return "Two of its elements are alike.";
  const singles: OpenSum[] = [];
  for (const [heap, element] of pretending.entries()) {
    const options = new Set<number>();
    for (const { to } of movesOf({ rules, at: BigInt(heap) }))
      options.add(
        to.reduce<number>((product, part) => table[product][pretending[Number(part)]], 0),
      );
    const won = [...options].reduce((set, option) => set | losesWith[option], 0n);
    if (won & losesWith[element]) return `A move in heap ${heap} joins two sums that lose.`;
    const open = BigInt.asUintN(order, ~(won | losesWith[element]));
    if (options.size > 0) singles.push({ heaps: [heap], element, open });
    else if (element !== 0) return `Heap ${heap} has no move, and is not the identity.`;
    yield { done: heap, total };
  }
  const sum = yield* findOpenSum(singles, table);
  return sum && `The sum ${sum.heaps.join(" + ")} does not lose, and has no winning move.`;
}
