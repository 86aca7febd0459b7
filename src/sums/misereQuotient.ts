// Misere play of a sum of heaps, by the joint quotient of their games.

import { greatestOf } from "../game/heaps/components.js";
import { resolve } from "../game/jobs.js";
import type { Rules } from "../game/ruleset.js";
import { heapGameOf } from "../misere/heapGame.js";
import { MOST_HEAPS, USUAL_SECONDS } from "../misere/limits.js";
import { Presentation } from "../misere/presentation.js";
import { PartialQuotient, Pretending } from "../misere/quotient.js";
import { fold, type Proof } from "../periods/finding.js";
import { type Position, solverOf, traitsOf } from "../rulesets/index.js";
import type { Algebra } from "./algebra.js";
import { byGame } from "./components.js";
import { MOST_SUMS } from "./misereSearch.js";

/** A sum of so few tokens is soon searched, if the quotient is slow. */
const FEW_TOKENS = 48n;

function secondsFor(heaps: readonly bigint[]): number {
  if (greatestOf(heaps) > MOST_SUMS) return USUAL_SECONDS;
  return heaps.reduce((tokens, heap) => tokens + heap) <= FEW_TOKENS ? 0.1 : 5;
}

function proofOf({ repeat }: Pretending): Proof | undefined {
  return repeat && { ...repeat, saltus: 0 };
}

export const byQuotient: Algebra = async (sum, context) => {
  const games = new Map<Rules, Pretending>();
  for (const [rules, heaps] of byGame(sum)) {
    if (!traitsOf(rules).isHeap) return undefined;
    const game = new Pretending(
      heapGameOf(resolve(rules, "values").rules),
      Number(greatestOf(heaps as bigint[])),
    );
    if (game.last > MOST_HEAPS && !game.game.heapsToProve) return undefined;
    games.set(rules, game);
  }
  const heaps = sum.map(({ at }) => at as bigint);
  const quotient = new PartialQuotient([...games.values()]);
  if (await context.runWork(quotient.solve(secondsFor(heaps)))) return undefined;

  const { monoid } = quotient;
  const gameOf = ({ rules }: Position): Pretending => games.get(rules) as Pretending;
  const elements = sum.map((position, index) => {
    const game = gameOf(position);
    return game.elementAt(fold(heaps[index], proofOf(game))[0]);
  });
  // The product of the components before each, and of those from each on.
  const before = [0];
  for (const element of elements) before.push(monoid.times(before[before.length - 1], element));
  const after = [0];
  for (const element of elements.toReversed())
    after.push(monoid.times(after[after.length - 1], element));
  after.reverse();
  const loses = monoid.loses(after[0]);
  return {
    loses,
    winningMoves(index) {
      const game = gameOf(sum[index]);
      const { rules } = resolve(sum[index].rules, "values");
      const others = monoid.times(before[index], after[index + 1]);
      const wins = (...parts: number[]): boolean =>
        monoid.loses(monoid.product([others, ...parts.map((part) => game.elementAt(part))]));
      return solverOf(rules).sums.movesWhere(rules, heaps[index], proofOf(game), wins);
    },
    reason: `In misere play this sum is an element of a quotient of order ${monoid.order}, and that element ${loses ? "loses" : "does not lose"}.`,
    working() {
      const names = new Presentation(
        monoid,
        quotient.games.flatMap((game) => game.elements),
      );
      const nameOf = (element: number): string => names.nameOf(element);
      const losing = names.elements.filter((element) => monoid.loses(element));
      return [
        ...elements.map((element, index) => `Component ${index} plays as ${nameOf(element)}.`),
        `The relations are: ${names.relations().join(", ") || "none"}.`,
        `So the product is ${elements.map(nameOf).join(" * ")} = ${nameOf(after[0])}.`,
        `The elements that lose are: ${losing.map(nameOf).join(", ") || "none"}.`,
      ];
    },
  };
};
