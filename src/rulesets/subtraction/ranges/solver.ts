// A set of long ranges is solved by its pattern. Where few enough of its moves matter, it is also a listed set.

import { heapSums } from "../../../game/heaps/components.js";
import type { OwnSolver } from "../../../game/solver.js";
import { BY_PATTERN } from "../../../periods/finding.js";
import { LONG_LIMIT } from "../../../periods/limits.js";
import { countMoves } from "../../../text/moves.js";
import { subtractionComponent } from "../component.js";
import { longestSubtraction } from "../limits.js";
import { patternComponent } from "../patternComponent.js";
import { linearGameOf, race, spansByPattern } from "../race.js";
import { type Ranges, type Subtraction, subtractionOf } from "../rules.js";
import { subtractionSpans } from "../tables.js";

/** With more moves, a value could be too great for a table. */
const MOST_LISTED = 2 ** 21 - 1;

/** The ranges that the heaps below `count` need. In sink play one move that overshoots stands for all. */
function rangesFor({ ranges, seeds, play }: Ranges, count: number): Ranges["ranges"] {
  const end = count + (seeds?.at(-1) ?? 0);
  const kept = ranges
    .filter(([first]) => first <= end)
    .map(([first, last]) => [first, Math.min(last, end)] as const);
  const [next] = ranges[kept.length] ?? [];
  return next !== undefined && (play === "sink" || kept.length === 0)
    ? [...kept, [next, next]]
    : kept;
}

function listed(rules: Ranges, count: number): Subtraction | undefined {
  const ranges = rangesFor(rules, count);
  if (countMoves(ranges) > MOST_LISTED) return undefined;
  const moves = new Float64Array(countMoves(ranges));
  let index = 0;
  for (const [first, last] of ranges)
    for (let move = 0; move <= last - first; move++) moves[index++] = first + move;
  return subtractionOf(moves, rules);
}

/** The most heaps that need no more moves than can be listed. */
function listedHeaps({ ranges, seeds }: Ranges): number {
  let room = MOST_LISTED - 1;
  for (const [first, last] of ranges) {
    if (last - first + 1 > room) return Math.max(first + room - 1 - (seeds?.at(-1) ?? 0), 0);
    room -= last - first + 1;
  }
  return Infinity;
}

export const rangesSolver: OwnSolver<Ranges, bigint> = {
  tables: {
    kernels: () => [BY_PATTERN],
    spans(job, engine) {
      const rules = job.kernel === undefined ? listed(job.rules, job.to) : undefined;
      if (rules) return subtractionSpans({ ...job, rules }, engine);
      return spansByPattern(linearGameOf(job.rules.ranges, job.rules, job.reading), job, engine);
    },
    longestTable(rules, reading, count, kernel) {
      if (kernel !== undefined) return count;
      const heaps = Math.min(count, listedHeaps(rules));
      return longestSubtraction(listed(rules, heaps) as Subtraction, reading, heaps);
    },
    mayGoFurther: () => true,
  },
  estimates: {
    greatestValue: (rules, count) => Math.min(countMoves(rangesFor(rules, count)), MOST_LISTED),
    nanoseconds: ({ ranges }) => 10 * ranges.length,
    optionCount: (rules, heap) => countMoves(rangesFor(rules, heap)),
  },
  periods: {
    method: (rules, reading) => ({
      defaultLimit: LONG_LIMIT,
      window: { heaps: rules.ranges[rules.ranges.length - 1][1], fits: false },
      seeksPattern: true,
      find: (request, engine) => race(linearGameOf(rules.ranges, rules, reading), request, engine),
    }),
  },
  sums: {
    ...heapSums<Ranges>(async ({ rules, heap, pattern }, context, heaps) =>
      pattern
        ? patternComponent(pattern, rules.ranges, rules)
        : subtractionComponent(
            { rules: listed(rules, Number(heap) + 1) as Subtraction, heap },
            context,
            heaps,
          ),
    ),
    followsBouton: ({ play }) => play === "normal",
  },
};
