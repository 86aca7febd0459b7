// The formulas that a search asks of each game, and the names that they may use.

import { InputError, inField } from "../base/errors.js";
import { type Formula, quotedFormula } from "../formula/formula.js";
import { type Dialect, parseTerm } from "../formula/parser.js";
import { hasPart, mentions, operatorOf, type Term } from "../formula/term.js";
import { noValues } from "../game/ruleset.js";
import { hasValues } from "../rulesets/subtraction/rules.js";
import { Template } from "./families/template.js";
import { FIGURES, type FigureName, type Findings, OF_OTHER } from "./figures.js";
import { type SearchPlan, type SearchVariant, splitSearchVariant } from "./plan.js";

export const LETTERS = [..."abcdefghijklmnopqrstuvwxyz"];
const MOVES = LETTERS.map((_, index) => `s${index + 1}`);
const BASICS = ["period", "preperiod", "size", "min", "max"];
const TRUTHS = ["expandable", "samevalues"];
const ROLES = { where: "test", sort: "number", groupBy: "number", figure: "number" } as const;

type Field = keyof typeof ROLES;
export const FORMULA_FIELDS = Object.keys(ROLES) as Field[];

const freeNames = (own: readonly string[]): readonly string[] => (own.length > 0 ? own : LETTERS);

function allNames(own: readonly string[]): string[] {
  return [...BASICS, ...freeNames(own), ...MOVES, ...FIGURES.map((name) => name.toLowerCase())];
}

/** `own` are the family's names. */
export function parseCriterion(
  field: Field,
  text: string,
  own: readonly string[],
  dialect?: Dialect,
): Term {
  const scope = { names: allNames(own), truths: TRUTHS, functions: ["g"], dialect };
  return inField(field, () => parseTerm(text, scope, ROLES[field]));
}

/** The moves are s1, s2, ..., and unless the family has names of its own, also a, b, ... */
export class Criteria {
  /** Whether there is any formula. */
  readonly applies: boolean;
  /** Whether they ask more of a set than its period, its preperiod and its greatest move. */
  readonly namesMoves: boolean;
  readonly namesGreatestMove: boolean;
  /** Whether they ask for `g(h)`. */
  readonly namesValues: boolean;
  /** Those that they name. A family's own name comes first. */
  readonly figures: FigureName[];
  readonly terms: Term[] = [];
  /** The second game, and its variant. */
  readonly versus: { readonly template: Template; readonly variant: string } | undefined;

  readonly #formulas: Partial<Record<Field, Formula>> = {};
  readonly #free: number;
  readonly #values: Float64Array;
  /** How many of the names are worth setting. */
  readonly #used: number;
  #findings: Findings | undefined;

  constructor(plan: SearchPlan, variant: SearchVariant, own: readonly string[]) {
    const free = freeNames(own);
    const names = allNames(own);
    this.#free = free.length;
    this.#values = new Float64Array(names.length);
    for (const field of FORMULA_FIELDS) {
      const text = plan[field];
      if (text !== undefined) this.#add(field, text, own);
    }
    const isUsed = (name: string): boolean => this.terms.some((term) => mentions(term, name));
    this.#used = names.findLastIndex(isUsed) + 1;
    this.versus = inField("versus", () => versusOf(plan, own));
    this.namesValues = this.terms.some((term) => hasPart(term, (part) => operatorOf(part) === "g"));
    this.figures = FIGURES.filter((name) => {
      const word = name.toLowerCase();
      return (isUsed(word) && !own.includes(word)) || (this.versus && OF_OTHER.includes(name));
    });
    this.applies = this.terms.length > 0;
    this.namesGreatestMove = isUsed("max");
    this.namesMoves =
      this.namesValues ||
      this.versus !== undefined ||
      names.some((name) => !["period", "preperiod", "max"].includes(name) && isUsed(name));
    this.#check(plan, variant);
  }

  #add(field: Field, text: string, own: readonly string[]): void {
    const term = parseCriterion(field, text, own);
    const setting = {
      names: allNames(own),
      rounding: field === "where" ? "truth" : "none",
      call: (_: string, heap: number) => this.#findings?.valueAt?.(heap) ?? Number.NaN,
    } as const;
    this.terms.push(term);
    this.#formulas[field] = quotedFormula(term, setting, text);
  }

  #check({ allSeeds }: SearchPlan, variant: SearchVariant): void {
    const wantsValues = this.namesValues || this.figures.includes("greatestValue");
    if (wantsValues && (allSeeds || !hasValues(variant)))
      throw noValues(variant.prefix || "losing:");
    const ofOther = this.figures.find((name) => OF_OTHER.includes(name));
    if (ofOther && !this.versus)
      throw new InputError(`${ofOther} is of a second game, so it needs versus.`, {
        field: "versus",
      });
  }

  /** For the game that was last asked about. Undefined if the search has no such formula. */
  evaluate(field: Field): number | undefined {
    return this.#formulas[field]?.(this.#values);
  }

  /** Whether a game meets the condition. */
  admits(
    moves: ArrayLike<number>,
    preperiod: number,
    period: number,
    parameters?: readonly number[],
    findings?: Findings,
  ): boolean {
    const values = this.#values;
    values[0] = period;
    values[1] = preperiod;
    values[2] = moves.length;
    values[3] = moves[0];
    values[4] = moves[moves.length - 1];
    const named = parameters ?? moves;
    let at = BASICS.length;
    for (let index = 0; index < this.#free && at < this.#used; index++)
      values[at++] = index < named.length ? named[index] : Number.NaN;
    for (let index = 0; index < MOVES.length && at < this.#used; index++)
      values[at++] = index < moves.length ? moves[index] : Number.NaN;
    for (let index = 0; findings && at < this.#used; index++)
      values[at++] = findings.figures[FIGURES[index]] ?? 0;
    this.#findings = findings;
    return this.evaluate("where") !== 0;
  }
}

export function versusOf(
  { versus }: SearchPlan,
  own: readonly string[],
  dialect?: Dialect,
): Criteria["versus"] {
  if (versus === undefined) return undefined;
  const [{ prefix: variant }, rest] = splitSearchVariant(versus);
  return { template: new Template(rest, { names: freeNames(own), dialect }), variant };
}
