// A family of games whose amounts are formulas over nested ranges.

import { InputError, inField } from "../../base/errors.js";
import type { Dialect } from "../../formula/parser.js";
import { periodMethod, resolve } from "../../game/jobs.js";
import type { Rules } from "../../game/ruleset.js";
import type { SearchChunk } from "../chunk.js";
import type { Sets } from "../plan.js";
import { chunkSize, type Entry, type FamilyContext, type GameFamily } from "./family.js";
import { ParameterRanges } from "./ranges.js";
import { batchesOf } from "./setBySet.js";
import { Template } from "./template.js";

export type FormulaSets = Omit<Extract<Sets, { kind: "formulas" }>, "kind">;

export interface Formulas {
  readonly ranges: ParameterRanges;
  readonly template: Template;
}

export function formulasOf(sets: FormulaSets, dialect?: Dialect): Formulas {
  const ranges = inField("ranges", () => new ParameterRanges(sets.ranges, dialect));
  const scope = { names: ranges.names, dialect };
  return { ranges, template: inField("family", () => new Template(sets.moves, scope)) };
}

/** A game of a template, which must be one whose period can be proven. */
export function provableRules(template: Template, amounts: number[], variant: string): Rules {
  if (template.word && variant && variant !== "pass:")
    throw new InputError(
      `In a search, only a plain set of moves takes the variant ${variant.slice(0, -1)}, and this family's games are ${template.word} games.`,
      { field: "variant" },
    );
  const rules = template.rulesWith(amounts, variant);
  const { obstacle } = periodMethod(resolve(rules, "outcomes"));
  if (obstacle === undefined) return rules;
  throw new InputError(
    `A search finds proven periods, and ${template.word} games have none. ${obstacle}`,
    { field: "family" },
  );
}

export function formulaFamily(
  { ranges, template }: Formulas,
  { plan, variant }: FamilyContext,
): GameFamily {
  const { names } = ranges;
  const hasWord = template.word !== "";
  if (hasWord) provableRules(template, [2], plan.variant);
  function* entries(tuples: Iterator<number[]>, count: number): Generator<Entry> {
    for (let left = count; left > 0; left--) {
      const parameters: number[] | undefined = tuples.next().value;
      if (!parameters) throw new InputError("This chunk runs past the end of its family.");
      const moves = template.amountsAt(parameters);
      const rules = hasWord ? provableRules(template, moves, plan.variant) : undefined;
      yield { moves, parameters, rules };
    }
  }
  return {
    parameterNames: names,
    listsSaltus: hasWord,
    entries: () => entries(ranges.tuples(), ranges.count()),
    count: () => ranges.count(),
    *chunks({ from, to, total }, chunking) {
      let first = from;
      let begin = 0;
      for (const { places, last } of ranges.stretches()) {
        while (first < Math.min(begin + last.length, to)) {
          const count = chunkSize(to - first, total, chunking, plan.rows && template.size);
          yield { kind: "places", from: first, count, start: [...places, first - begin] };
          first += count;
        }
        if (first === to) return;
        begin += last.length;
      }
    },
    // Counting the family takes too long for each chunk; its games run out if it is too short.
    holds: (chunk) => chunk.kind === "places" && chunk.start.length === names.length,
    batches(chunk: SearchChunk<"places" | "tuples">, solver) {
      const tuples = chunk.kind === "tuples" ? chunk.tuples.values() : ranges.tuples(chunk.start);
      return batchesOf(entries(tuples, chunk.count), variant, solver);
    },
  };
}
