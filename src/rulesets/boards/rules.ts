// Games on two or three heaps. A step subtracts a vector, and a ray any positive multiple of one.

import { InputError, quote, tooBig } from "../../base/errors.js";
import type { Left, Ruleset } from "../../game/ruleset.js";
import { onTuples } from "../../game/tuples.js";
import { parseCount } from "../../text/numbers.js";
import { plainText } from "../../text/typed.js";
import { checkEnding } from "./ending.js";

export type Vector = readonly number[];

export interface Vectors {
  readonly ruleset: "vectors";
  /** Both ascend, and no step is a multiple of a ray. */
  readonly steps: readonly Vector[];
  readonly rays: readonly Vector[];
}

const MOST = { steps: 1024, rays: 64, entry: 2 ** 30 };
const WYTHOFF = "k(0,1),k(1,0),k(1,1)";
const NAMED = new Map([
  ["wythoff", WYTHOFF],
  ["maharaja", `(1,2),(2,1),${WYTHOFF}`],
]);
const NAME = /^(wythoff|maharaja)(?:['’]?s)?(?:[\s_-]*(?:game|nim))?$/;
const ITEM = /[\s,;]*(?:([kn]\s*[*·]?\s*)?\(([^()]*)\)|([a-z]+))[\s,;]*/y;

export const axesOf = ({ steps, rays }: Vectors): number => (steps[0] ?? rays[0]).length;

function compare(a: Vector, b: Vector): number {
  const axis = a.findIndex((entry, index) => entry !== b[index]);
  return axis < 0 ? 0 : a[axis] - b[axis];
}

export function isMultiple(vector: Vector, of: Vector): boolean {
  const lead = of.findIndex((entry) => entry !== 0);
  const times = vector[lead] / of[lead];
  return (
    times >= 1 &&
    Number.isInteger(times) &&
    vector.every((entry, axis) => entry === times * of[axis])
  );
}

function parseEntry(text: string): number {
  const size = parseCount(text.replace(/^[-−]\s*/, ""), "An entry of a vector", 0, MOST.entry);
  return /^[-−]/.test(text) ? 0 - size : size;
}

/** Undefined unless the text is a list of bracketed vectors. One pair of brackets alone holds a set of moves. */
function parseItems(text: string): { steps: Vector[]; rays: Vector[] } | undefined {
  const steps: Vector[] = [];
  const rays: Vector[] = [];
  const items: string[][] = [];
  for (ITEM.lastIndex = 0; ITEM.lastIndex < text.length; ) {
    const item = ITEM.exec(text);
    if (!item || (item[3] !== undefined && !NAMED.has(item[3]))) return undefined;
    items.push(item);
  }
  if (
    items.length < 2 &&
    items.every(([, multiple, entries]) => !multiple && entries !== undefined)
  )
    return undefined;
  for (const [, multiple, entries, name] of items) {
    const named = name === undefined ? undefined : parseItems(NAMED.get(name) as string);
    steps.push(...(named?.steps ?? []));
    rays.push(...(named?.rays ?? []));
    if (!named)
      (multiple ? rays : steps).push(
        entries
          .trim()
          .split(/\s*[,;]\s*|\s+/)
          .map(parseEntry),
      );
  }
  return { steps, rays };
}

function parse(given: string): Vectors | undefined {
  const plain = plainText(given).toLowerCase().trim();
  const text = NAME.exec(plain)?.[1] ?? plain.replace(/^[{[](.*)[}\]]$/s, "$1").trim();
  const parsed = parseItems(text);
  if (!parsed) return undefined;
  const all = [...parsed.steps, ...parsed.rays];
  // Programs print a column of moves so.
  if (parsed.rays.length === 0 && all.every(({ length }) => length === 1)) return undefined;
  if (![2, 3].some((axes) => all.every(({ length }) => length === axes)))
    throw new InputError(
      `The vectors of a game all have two entries, or all three; got ${quote(given)}.`,
    );
  if (parsed.steps.length > MOST.steps || parsed.rays.length > MOST.rays)
    throw tooBig(`A game has at most ${MOST.steps} steps and ${MOST.rays} rays.`);
  checkEnding(all);
  const distinct = (vectors: Vector[]): Vector[] =>
    vectors
      .sort(compare)
      .filter((vector, index) => index === 0 || compare(vector, vectors[index - 1]) !== 0);
  const rays = distinct(parsed.rays).filter((ray, _, others) =>
    others.every((other) => other === ray || !isMultiple(ray, other)),
  );
  const steps = distinct(parsed.steps).filter((step) => !rays.some((ray) => isMultiple(step, ray)));
  return { ruleset: "vectors", steps, rays };
}

/** A lone step is written twice, which tells it from a set of moves. */
function spell({ steps, rays }: Vectors): string {
  const items = [...steps.map((step) => `(${step})`), ...rays.map((ray) => `k(${ray})`)];
  return rays.length === 0 && steps.length === 1 ? `${items},${items}` : items.join();
}

export const isWythoff = (rules: Vectors): boolean => spell(rules) === WYTHOFF;

function* moves({ steps, rays }: Vectors, at: bigint[]): Generator<Left<bigint>> {
  const less = (from: bigint[], vector: Vector): bigint[] =>
    from.map((heap, axis) => heap - BigInt(vector[axis]));
  const isLegal = (to: bigint[]): boolean => to.every((heap) => heap >= 0n);
  for (const step of steps) if (isLegal(less(at, step))) yield { to: less(at, step) };
  for (const [index, ray] of rays.entries()) {
    // Rays such as k(2,0) and k(3,0) meet.
    const earlier = rays.slice(0, index);
    let times = 1;
    for (let to = less(at, ray); isLegal(to); to = less(to, ray)) {
      const taken = ray.map((entry) => entry * times);
      times++;
      if (!earlier.some((other) => isMultiple(taken, other))) yield { to };
    }
  }
}

export const vectors: Ruleset<Vectors, bigint[]> = {
  ...onTuples(axesOf),
  name: "vectors",
  words: [...NAMED.keys()],
  help: [
    [
      '"(2,1),(1,3)"   "k(1,0),k(1,1)"',
      "two or three heaps: subtract a vector, or with k any multiple",
    ],
    ["wythoff   maharaja", "known games of that kind"],
  ],
  samples: [
    "wythoff@(4,7)",
    "maharaja@(5,3)",
    "(1,3),(2,-1),(0,2)@(6,5)",
    "(2,-1),(-1,2)@(4,3)",
    "(1,0,2),k(0,1,1),k(2,0,0)@(4,2,3)",
  ],
  parse,
  spell,
  describe({ steps, rays }) {
    const listed = (list: readonly Vector[]): string =>
      list.map((vector) => `(${vector})`).join(" or ");
    const ways = [listed(steps), rays.length > 0 ? `any positive multiple of ${listed(rays)}` : ""];
    return `A move subtracts from the heaps ${ways.filter(Boolean).join(", or ")}, and no heap may go below 0.`;
  },
  moves,
};
