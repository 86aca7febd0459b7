// Checks a search's data when it comes from a file or from another machine.

import * as v from "valibot";
import { InputError } from "../base/errors.js";
import { Criteria } from "./criteria.js";
import { MOST_CHUNK_GAMES } from "./families/family.js";
import { familyOf } from "./families/index.js";
import { FIGURES } from "./figures.js";
import {
  MOST_MOVE,
  MOST_OCTAL_DIGITS,
  MOST_SIZE,
  MOST_TOP,
  type SearchChunk,
  type SearchPlan,
  variantOf,
} from "./plan.js";

function whole(least = 0, most = 2 ** 53): v.GenericSchema<number> {
  return v.pipe(v.number(), v.integer(), v.minValue(least), v.maxValue(most));
}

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
  chunk: v.strictObject({
    from: whole(),
    count: whole(1, MOST_CHUNK_GAMES.lazy),
    start: v.optional(v.array(whole())),
    games: v.optional(v.array(v.string())),
    sets: v.optional(
      v.array(
        v.strictObject({ moves: NAMED.moves, parameters: v.optional(v.array(whole(-(2 ** 53)))) }),
      ),
    ),
    firstSeed: v.optional(whole()),
    floors: v.optional(v.array(whole())),
  }),
});

export function parseShape<Schema extends v.GenericSchema>(
  schema: Schema,
  data: unknown,
  what: string,
): v.InferOutput<Schema> {
  const result = v.safeParse(schema, data, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  throw new InputError(
    `This ${what} is malformed at ${v.getDotPath(issue) ?? "its top"}: ${issue.message.slice(0, 200)}.`,
  );
}

export function parseRequest(data: unknown): { plan: SearchPlan; chunk: SearchChunk } {
  const { plan, chunk } = parseShape(REQUEST, data, "job");
  const { variant, outcomes } = plan;
  if (variant !== "" && variantOf({ variant }, outcomes) !== variant)
    throw new InputError("This job's variant is misspelt.");
  const family = familyOf(plan);
  new Criteria(plan, family.parameterNames);
  if (!family.holds(chunk)) throw new InputError("This job's chunk does not lie in its family.");
  return { plan, chunk };
}
