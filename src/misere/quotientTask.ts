// The misere quotient of a game on one heap, as it is shown.

import type { Work } from "../base/work.js";
import { taskOf } from "../engine/task.js";
import type { Rules } from "../game/ruleset.js";
import { heapGameOf } from "./heapGame.js";
import { MOST_HEAPS } from "./limits.js";
import { Presentation } from "./presentation.js";
import { PartialQuotient, Pretending } from "./quotient.js";

/** Elements are named by words in the generators, such as `ab^2`. The identity is `1`. */
interface Presented {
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

function describe(quotient: PartialQuotient, stop: string | undefined): FoundQuotient {
  const { monoid, growth, games } = quotient;
  const [heaps] = games;
  const { repeat, last } = heaps;
  const count = repeat && last < Infinity ? last + 1 : heaps.elements.length;
  const names = new Presentation(monoid, heaps.elements);
  const { elements, generators } = names;
  const places = new Map(elements.map((element, place) => [element, place]));
  const nameOf = (element: number): string => names.nameOf(element);
  return {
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
  const game = heapGameOf(rules);
  return new Pretending(game, to ?? (game.heapsToProve ? Infinity : USUAL_LAST_HEAP));
}

function* findQuotient(request: QuotientRequest): Work<FoundQuotient> {
  const quotient = new PartialQuotient([heapsOf(request)]);
  return describe(quotient, yield* quotient.solve(request.seconds));
}

export const quotientTask = taskOf<QuotientRequest, FoundQuotient>(
  { name: "quotient", total: (request) => Math.min(heapsOf(request).last, MOST_HEAPS) },
  findQuotient,
);
