// The misere quotient of a game on one heap, as it is shown.

import { type Step, stepsOf, type Task } from "../engine/task.js";
import { plainOf, spellRules } from "../game/registry.js";
import type { Rules } from "../game/ruleset.js";
import { heapGameOf } from "./heapGame.js";
import { MOST_HEAPS } from "./limits.js";
import { Presentation } from "./presentation.js";
import { Pretending, Quotient } from "./quotient.js";

/** Elements are named by words in the generators, such as `ab^2`. The identity is `1`. */
interface Presented {
  readonly game: string;
  readonly order: number;
  readonly elements: string[];
  /** The player to move loses a sum just if the product of its heaps' elements is one of these. */
  readonly losing: string[];
  readonly generators: string[];
  /** The least heap that pretends to be each. */
  readonly generatorHeaps: number[];
  readonly relations: string[];
  /** For each element, its product with each generator, as a place in `elements`. */
  readonly products: number[][];
  /** The element of each heap, from heap 0. */
  readonly pretending: string[];
  /** Each heap at which the quotient grew, with its order then and how many of its elements lost. */
  readonly growth: { heap: number; order: number; losing: number }[];
  /** Why it stopped short, if a limit stopped it. */
  readonly reason: string | null;
}

/** If it is proven, it is the quotient of all heaps, and the figures are those of its pretending function. If not, it is that of the heaps in `pretending`. */
export type FoundQuotient = Presented &
  (
    | { readonly proven: true; readonly preperiod: number; readonly period: number }
    | { readonly proven: false; readonly preperiod: null; readonly period: null }
  );

interface QuotientRequest {
  readonly rules: Rules;
  readonly to: number | undefined;
  readonly seconds: number;
}

const USUAL_LAST_HEAP = 20;

function describe(rules: Rules, quotient: Quotient, stop: string | undefined): FoundQuotient {
  const { monoid, growth, games } = quotient;
  const [heaps] = games;
  const { repeat, last } = heaps;
  const count = repeat && last < Infinity ? last + 1 : heaps.elements.length;
  const names = new Presentation(monoid, heaps.elements);
  const { elements, generators } = names;
  const places = new Map(elements.map((element, place) => [element, place]));
  const nameOf = (element: number): string => names.nameOf(element);
  return {
    game: spellRules(rules),
    order: monoid.order,
    elements: elements.map(nameOf),
    losing: elements.filter((element) => monoid.loses(element)).map(nameOf),
    generators: generators.map(nameOf),
    generatorHeaps: generators.map((generator) => heaps.elements.indexOf(generator)),
    relations: names.relations(),
    products: elements.map((element) =>
      generators.map((generator) => places.get(monoid.times(element, generator)) as number),
    ),
    pretending: Array.from({ length: count }, (_, heap) => nameOf(heaps.elementAt(heap))),
    ...(repeat ? { proven: true, ...repeat } : { proven: false, preperiod: null, period: null }),
    growth,
    reason: stop ? `It stopped after heap ${count - 1}: ${stop}.` : null,
  };
}

function heapsOf({ rules, to }: QuotientRequest): Pretending {
  const game = heapGameOf(plainOf(rules));
  return new Pretending(game, to ?? (game.heapsToProve ? Infinity : USUAL_LAST_HEAP));
}

export const quotientTask: Task<QuotientRequest, FoundQuotient> = {
  name: "quotient",
  async *steps(request): AsyncGenerator<Step<FoundQuotient>> {
    const quotient = new Quotient([heapsOf(request)]);
    const stop = yield* stepsOf(quotient.solve(request.seconds));
    yield { done: 0, item: describe(request.rules, quotient, stop) };
  },
  total: (request) => Math.min(heapsOf(request).last, MOST_HEAPS),
};
