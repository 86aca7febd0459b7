// What earlier versions of the stored formats mean, in today's spelling.
//
// These versions hold formulas in which `/`, `sqrt` and `log2` round down at each step, unless the
// formula has a decimal point: `bin` 1 and 2, both certificates 1, the search checkpoint 1, and a link
// of the page with no version. They may also hold spellings that are now refused as ambiguous.

import { unlessRefused } from "../base/errors.js";
import type { Dialect } from "../formula/parser.js";
import { eachStepRounded, isWhole, lastStepRounded } from "../formula/rounding.js";
import {
  hasPart,
  isDecimal,
  isSameTerm,
  mapOperands,
  operandsOf,
  operatorOf,
  spellTerm,
  type Term,
} from "../formula/term.js";
import { gridOf, spellRules } from "../rulesets/index.js";
import { parseText } from "../rulesets/parseText.js";
import { splitSumText } from "../rulesets/position.js";
import { FORMULA_FIELDS, parseCriterion, versusOf } from "../search/criteria.js";
import { formulasOf } from "../search/families/formulas.js";
import { spellRange } from "../search/families/ranges.js";
import { planOf, type SearchPlan } from "../search/plan.js";
import { searchOf } from "../search/search.js";

/** The formulas of those versions, as they were typed. */
export const ROUNDING: Dialect = {
  rewrite: (term) => (hasPart(term, isDecimal) ? term : eachStepRounded(term)),
};

/** A game's name was never spelt with a chain of comparisons, and `a==b==0` stood for `!(a==b)`. */
const ROUNDING_NAMES: Dialect = { ...ROUNDING, comparesTruths: true };

/** A search checkpoint 1 whose id has no mark had no chains, and a decimal point changed nothing. */
export const ALWAYS_ROUNDING: Dialect = { rewrite: eachStepRounded, comparesTruths: true };

/** With one spelling for `n//2`, `floor(n/2)` and `floor(n/2.0)`. */
function plainTerm(term: Term): Term {
  if (typeof term !== "object") return isDecimal(term) && isWhole(term) ? Number(term) : term;
  const inner = mapOperands(term, plainTerm);
  if (operatorOf(inner) !== "floor") return inner;
  const [operand] = operandsOf(inner);
  const rounded = lastStepRounded(operand);
  return isSameTerm(rounded, operand) || !isWhole(rounded) ? inner : rounded;
}

/** Today's formulas, with their rounding spelt out, so that two spellings can be compared. */
const MEANING: Dialect = {
  rewrite(term, role) {
    const plain = plainTerm(term);
    return role === "test" || role === "number" ? plain : lastStepRounded(plain);
  },
};

const hasFormula = (game: string): boolean => /(rule|set|take)\s*[:(]/i.test(game);
const spellGame = (game: string, dialect?: Dialect): string =>
  spellRules(parseText(game, { dialect }));

/** Whether two of today's names differ at most in how they spell their rounding. */
export function isSameGame(first: string, second: string): boolean {
  if (first === second) return true;
  return (
    [first, second].every(hasFormula) && spellGame(first, MEANING) === spellGame(second, MEANING)
  );
}

/** Today's name of a stored game. It stays as it is where that still means the same. */
export function migrateGame(stored: string, dialect = ROUNDING_NAMES): string {
  if (!hasFormula(stored)) return stored;
  const migrated = spellGame(stored, dialect);
  const today = unlessRefused(() => spellGame(stored));
  return today !== undefined && isSameGame(today, migrated) ? today : migrated;
}

/** The plan, with each formula read in a dialect and spelt again. */
export function respellPlan(plan: SearchPlan, dialect: Dialect): SearchPlan {
  const { sets } = plan;
  const formulas = sets.kind === "formulas" ? formulasOf(sets, dialect) : undefined;
  const names = formulas?.ranges.names ?? [];
  const respelt: { -readonly [Field in keyof SearchPlan]: SearchPlan[Field] } = { ...plan };
  if (formulas) {
    const ranges = formulas.ranges.loops.map(spellRange);
    respelt.sets = { kind: "formulas", moves: formulas.template.spell(), ranges };
  }
  for (const field of FORMULA_FIELDS) {
    const text = plan[field];
    if (text !== undefined) respelt[field] = spellTerm(parseCriterion(field, text, names, dialect));
  }
  const versus = versusOf(plan, names, dialect);
  if (versus) respelt.versus = versus.variant + versus.template.spell();
  return respelt;
}

/** The plan, in a spelling that is the same for all that differ only in how they spell their rounding. */
export const meaningOfPlan = (plan: SearchPlan): SearchPlan => respellPlan(plan, MEANING);

type Fields = Readonly<Record<string, string>>;

/** What a user typed stays, unless it would now mean something else. */
function migrateTyped(game: string): string {
  const migrated = migrateGame(game, ROUNDING);
  return !hasFormula(game) || migrated === unlessRefused(() => spellGame(game)) ? game : migrated;
}

function migrateSum(sum: string): string {
  const positions = splitSumText(sum);
  const hasPasses = positions.filter((position) => /^\W*pass\s*:/i.test(position)).length > 1;
  const migrated = positions.map((position) => {
    const at = position.lastIndexOf("@");
    const game = migrateTyped(position.slice(0, at)).replace(/treblecross/i, "0.007");
    const place = position.slice(at);
    const hasOneHeap = unlessRefused(() => gridOf(parseText(game))?.axes) === 1;
    const prefix = hasPasses && /^pass\s*:/i.test(game) ? "own-" : "";
    return prefix + game + (hasOneHeap ? place.replaceAll(",", "") : place);
  });
  return migrated.join() === positions.join() ? sum : migrated.join(" + ");
}

function migrateSearch(fields: Fields, ranges: readonly string[]): Fields {
  const { kind, family, where, sort, groupBy } = fields;
  const plan = planOf({
    ...(kind === "formulas" ? { family, ranges } : { max: 1 }),
    where: where || undefined,
    sort: sort || undefined,
    groupBy: groupBy || undefined,
  });
  const fieldsOf = ({
    sets,
    variant,
    where = "",
    sort = "",
    groupBy = "",
  }: SearchPlan): Fields => ({
    ...(sets.kind === "formulas" && {
      family: variant + sets.moves,
      ranges: sets.ranges.join("; "),
    }),
    where,
    sort,
    groupBy,
  });
  const migrated = fieldsOf(respellPlan(plan, ROUNDING));
  const literal = fieldsOf(respellPlan(plan, { rewrite: (term) => term }));
  const isReadable = unlessRefused(() => searchOf(plan)) !== undefined;
  const changed = Object.entries(migrated).filter(
    ([name, text]) => !isReadable || text !== literal[name],
  );
  return Object.fromEntries(changed);
}

/** The fields of a link with no version. `ranges` are those of a search, one by one. What was refused then stays as it is. */
export function migrateLink(fields: Fields, ranges: readonly string[]): Fields {
  const changes = unlessRefused((): Fields => {
    if ("game" in fields) return { game: migrateTyped(fields.game) };
    if ("sum" in fields)
      return { sum: migrateSum(fields.sum), ...(fields.now && { now: migrateSum(fields.now) }) };
    return "family" in fields ? migrateSearch(fields, ranges) : {};
  });
  return { ...fields, ...changes };
}
