// The misere quotient of a game on one heap.

import { InputError, inField, quote } from "../errors.js";
import { type CountInput, parseCount } from "../language/numbers.js";
import { MOST_HEAPS, USUAL_SECONDS, upToLimits } from "../miserePlay/limits.js";
import { Presentation } from "../miserePlay/presentation.js";
import { Pretending, Quotient } from "../miserePlay/quotient.js";
import { checkKeys } from "../optionKeys.js";
import { plainOf, spellRules, traitsOf } from "../rulesets/index.js";
import { heapGameOf } from "../rulesets/misere/heapGame.js";
import { withoutMisere } from "../rulesets/misere/rules.js";
import { type GameInput, rulesOf } from "../rulesets/parse.js";
import type { Rules } from "../rulesets/ruleset.js";
import { inTurn, secondsSince } from "../run/execute.js";
import type { RunOptions } from "../run/options.js";
import { progressReporter, runWork, type Work } from "../work.js";

export interface TimedOptions extends RunOptions {
  /** How long to go on for at most; 60 by default. */
  readonly seconds?: CountInput;
}

export interface MisereOptions extends TimedOptions {
  /** The last heap. Without it, an octal or subtraction game goes on to its period, and any other to heap 20. */
  readonly to?: CountInput;
}

/** Elements are named by words in the generators, such as `ab^2`. The identity is `1`. */
export interface MisereQuotient {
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
  /** If so, this is the quotient of all heaps. If not, it is that of the heaps in `pretending`. */
  readonly proven: boolean;
  /** Of the pretending function. Null unless proven. */
  readonly preperiod: number | null;
  readonly period: number | null;
  /** Each heap at which the quotient grew, with its order then and how many of its elements lost. */
  readonly growth: { heap: number; order: number; losing: number }[];
  /** Why it stopped short, if a limit stopped it. */
  readonly reason: string | null;
  readonly seconds: number;
}

const USUAL_LAST_HEAP = 20;

export function secondsOf({ seconds = USUAL_SECONDS }: TimedOptions): number {
  return inField("seconds", () => parseCount(seconds, "The number of seconds", 1));
}

/** The rules of a game whose sums of heaps can be played either way. A `misere:` before it is dropped. */
export function heapRulesOf(game: GameInput, count: number): Rules {
  const rules = withoutMisere(rulesOf(game, count));
  const { isHeap, hasValues } = traitsOf(rules);
  if (isHeap && hasValues) return rules;
  const why = isHeap ? "has an ending of its own" : "has more to a position than one heap";
  throw new InputError(
    `The game ${quote(spellRules(rules))} ${why}, so it has no genus or quotient here.`,
    { field: "game" },
  );
}

function describe(
  rules: Rules,
  quotient: Quotient,
  stop: string | undefined,
): Omit<MisereQuotient, "seconds"> {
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
    proven: repeat !== undefined,
    preperiod: repeat?.preperiod ?? null,
    period: repeat?.period ?? null,
    growth,
    reason: stop ? `It stopped after heap ${count - 1}: ${stop}.` : null,
  };
}

/**
 * The misere quotient of a game's heaps. At a limit it gives that of the heaps that were finished.
 * @throws {@link InputError} on a bad game, or one that is not on one heap.
 * @example
 * const { order, period } = await misere("0.123"); // 20, 5
 */
export function misere(game: GameInput, options: MisereOptions = {}): Promise<MisereQuotient> {
  return inTurn(options, () => {
    checkKeys(options, "to", "seconds");
    const to =
      options.to === undefined
        ? undefined
        : inField("to", () => parseCount(options.to, "The last heap", 0, MOST_HEAPS));
    const seconds = secondsOf(options);
    const rules = heapRulesOf(game, (to ?? MOST_HEAPS) + 1);
    const heapGame = heapGameOf(plainOf(rules));
    const heaps = new Pretending(
      heapGame,
      to ?? (heapGame.heapsToProve ? Infinity : USUAL_LAST_HEAP),
    );
    const quotient = new Quotient([heaps]);
    const total = Math.min(heaps.last, MOST_HEAPS);
    const report = progressReporter(options, total);
    function* reporting(): Work {
      for (const pause of quotient.grow()) {
        report(heaps.elements.length - 1);
        yield pause;
      }
    }
    return async () => {
      const started = performance.now();
      options.signal?.throwIfAborted();
      const stop = await runWork(upToLimits(reporting(), seconds), { signal: options.signal });
      report(total);
      options.signal?.throwIfAborted();
      return { ...describe(rules, quotient, stop), seconds: secondsSince(started) };
    };
  });
}
