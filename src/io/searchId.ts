// The id by which checkpoints, shards and a cluster know a search. It is a stored format.
//
// It is a hash of the plan as it was typed, and of a list's games. Where the same text once asked
// another question, a mark is hashed in too, so that the two never share an id.

import { unlessRefused } from "../base/errors.js";
import { fingerprint } from "../base/storedJson.js";
import type { Dialect } from "../formula/parser.js";
import type { SearchPlan } from "../search/plan.js";
import type { Search } from "../search/search.js";
import {
  ALWAYS_ROUNDING,
  isSameGame,
  meaningOfPlan,
  migrateGame,
  ROUNDING,
  respellPlan,
} from "./migrations.js";

/** Every field that is hashed, in its order. */
const PLAN_FIELDS = [
  "sets",
  "variant",
  "outcomes",
  "limit",
  "where",
  "sort",
  "allSeeds",
  "top",
  "groupBy",
  "versus",
  "figure",
] satisfies (keyof SearchPlan)[];
const SETS_FIELDS = [
  "kind",
  "size",
  "max",
  "symmetric",
  "sample",
  "moves",
  "ranges",
  "digits",
  "with4",
];
const SAMPLE_FIELDS = ["count", "seed"];

const AS_TYPED: Dialect = { rewrite: (term) => term };

function hashOf(plan: SearchPlan, names: readonly string[] = []): string {
  const fields = [...PLAN_FIELDS, ...SETS_FIELDS, ...SAMPLE_FIELDS];
  return fingerprint(JSON.stringify([plan, names.map(fingerprint)], fields));
}

const marked = (id: string, mark: string): string => fingerprint(`${id} ${mark}`);

/** Of a list, an id covers only an array's games. */
const namesOf = ({ list }: Search): string[] => (list?.length ? Array.from(list) : []);

function isSamePlan(first: SearchPlan, second: SearchPlan): boolean {
  return hashOf(meaningOfPlan(first)) === hashOf(meaningOfPlan(second));
}

function hasChainOrDecimal(given: SearchPlan): boolean {
  const plan = { ...given, versus: undefined };
  const typed = JSON.stringify(respellPlan(plan, AS_TYPED));
  const unchained = unlessRefused(() => respellPlan(plan, { ...AS_TYPED, comparesTruths: true }));
  return /\d\.\d/.test(typed) || typed !== JSON.stringify(unchained);
}

/** The id that version 1 of the checkpoint gave a search that was typed so. */
function idInVersion1(plan: SearchPlan, names: readonly string[]): string {
  const id = hashOf(plan, names);
  return hasChainOrDecimal(plan) ? marked(id, "exact") : id;
}

/** Whether a plan and a list of version 1 are this search. */
function standsFor(
  plan: SearchPlan,
  names: readonly string[],
  search: Search,
  dialect: Dialect,
): boolean {
  const own = namesOf(search);
  const isSame = (): boolean =>
    isSamePlan(respellPlan(plan, dialect), search.plan) &&
    names.every((name, index) => isSameGame(migrateGame(name), own[index]));
  return unlessRefused(isSame) ?? false;
}

/** The same for every shard and format of one search. */
export function idOf(search: Search): string {
  const names = namesOf(search);
  const id = idInVersion1(search.plan, names);
  return standsFor(search.plan, names, search, ROUNDING) ? id : marked(id, "fractions");
}

const unrounded = (text: string): string => text.replaceAll("//", "/").replaceAll("isqrt", "sqrt");

/** Whether a checkpoint of version 1, with this id and plan, is of the search. */
export function isOfVersion1(search: Search, id: string, plan: SearchPlan): boolean {
  const own = namesOf(search);
  return [own, own.map(unrounded)].some((names) => {
    const hash = hashOf(plan, names);
    if (id === hash) return standsFor(plan, names, search, ALWAYS_ROUNDING);
    return id === marked(hash, "exact") && standsFor(plan, names, search, ROUNDING);
  });
}

/** The id that the search had while `/` rounded down, if it was then typed with `/` for each `//`. */
export function earlierIdOf(search: Search): string | undefined {
  const plan: SearchPlan = JSON.parse(unrounded(JSON.stringify(search.plan)));
  const names = namesOf(search).map(unrounded);
  return standsFor(plan, names, search, ROUNDING) ? idInVersion1(plan, names) : undefined;
}
