// Checks a search's data when it comes from a file or from another machine.

import * as v from "valibot";
import { InputError } from "../base/errors.js";
import { parseShape, whole } from "../base/shapes.js";
import { noValues } from "../game/ruleset.js";
import { hasValues } from "../rulesets/subtraction/rules.js";
import type { SearchChunk } from "./chunk.js";
import { type Compiled, compile } from "./compile.js";
import { MOST_CHUNK_GAMES } from "./families/family.js";
import { FIGURES } from "./figures.js";
import { MOST_MOVE, MOST_OCTAL_DIGITS, MOST_SIZE, MOST_TOP } from "./plan.js";

const NAMED = { game: v.string(), moves: v.array(whole(1)) };
const PARAMETERS = { parameters: v.optional(v.record(v.string(), v.number())) };
const ROW = {
  ...NAMED,
  preperiod: whole(),
  period: whole(1),
  ...PARAMETERS,
  ...v.entriesFromList(FIGURES, v.optional(whole())),
  score: v.optional(v.number()),
};

/** Its fields are in the order that a local search gives them. */
export const SUMMARY = v.object({
  games: whole(),
  unresolved: whole(),
  matched: whole(),
  periodSum: whole(),
  preperiodSum: whole(),
  top: v.array(v.object(ROW)),
  records: v.array(v.object({ max: whole(1), ...ROW })),
  histogram: v.array(v.object({ period: whole(1), games: whole(1) })),
  unresolvedGames: v.array(v.object({ ...NAMED, ...PARAMETERS })),
  groups: v.optional(v.array(v.object({ key: v.number(), games: whole(1) }))),
});

export const CHUNK_RESULT = v.object({
  summary: SUMMARY,
  rows: v.string(),
  points: v.array(v.number()),
});

const SEEDED_SET = v.strictObject({
  moves: NAMED.moves,
  parameters: v.optional(v.array(whole(-(2 ** 53)))),
});

function chunkOf<const Kind extends string, Own extends v.ObjectEntries>(kind: Kind, own: Own) {
  const count = whole(1, MOST_CHUNK_GAMES.lazy);
  return v.strictObject({ ...own, kind: v.literal(kind), from: whole(), count });
}

const REQUEST = v.strictObject({
  plan: v.strictObject({
    sets: v.variant("kind", [
      v.strictObject({
        kind: v.literal("sets"),
        size: whole(0, MOST_SIZE),
        max: whole(1, MOST_MOVE),
        symmetric: v.boolean(),
        sample: v.optional(v.strictObject({ count: whole(), seed: whole() })),
      }),
      v.strictObject({
        kind: v.literal("formulas"),
        moves: v.string(),
        ranges: v.array(v.string()),
      }),
      v.strictObject({
        kind: v.literal("octal"),
        digits: whole(1, MOST_OCTAL_DIGITS),
        with4: v.boolean(),
      }),
      v.strictObject({ kind: v.literal("list") }),
    ]),
    variant: v.string(),
    outcomes: v.boolean(),
    limit: v.optional(whole()),
    ...v.entriesFromList(["where", "sort", "groupBy", "versus", "figure"], v.optional(v.string())),
    allSeeds: v.optional(v.literal(true)),
    top: whole(0, MOST_TOP),
    rows: v.optional(v.picklist(["csv", "jsonl"])),
  }),
  chunk: v.variant("kind", [
    chunkOf("indexes", { floors: v.optional(v.array(whole())) }),
    chunkOf("places", { start: v.array(whole()) }),
    chunkOf("names", { games: v.array(v.string()) }),
    chunkOf("seeds", { sets: v.array(SEEDED_SET), firstSeed: whole() }),
  ]),
});

export function parseRequest(data: unknown): [Compiled, SearchChunk] {
  const { plan, chunk } = parseShape(REQUEST, data, "job");
  const search = compile(plan);
  const { variant, family } = search;
  if (variant.prefix !== plan.variant) throw new InputError("This job's variant is misspelt.");
  if (!plan.outcomes && !hasValues(variant)) throw noValues(variant.prefix);
  if (!family.holds(chunk)) throw new InputError("This job's chunk does not lie in its family.");
  return [search, chunk];
}
