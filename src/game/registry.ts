// The rulesets by name, and what may be asked of any game. index.ts fills it.

import { InputError } from "../base/errors.js";
import type { Grid, Left, Place, Rules, Ruleset, Traits } from "./ruleset.js";
import type { Solver } from "./solver.js";

export interface Registered {
  readonly ruleset: Ruleset;
  readonly solver: Solver;
}

/** In the order of `--help`. A text is tried on the last first, since subtraction takes any list. */
export const REGISTRY = new Map<string, Registered>();

export const allRulesets = (): Ruleset[] => Array.from(REGISTRY.values(), ({ ruleset }) => ruleset);

const entryOf = (rules: Rules): Registered => REGISTRY.get(rules.ruleset) as Registered;

export const rulesetOf = (rules: Rules): Ruleset => entryOf(rules).ruleset;
export const spellRules = (rules: Rules): string => rulesetOf(rules).spell(rules);
export const traitsOf = (rules: Rules): Traits => rulesetOf(rules).traits(rules);
export const gridOf = (rules: Rules): Grid<unknown> | undefined => rulesetOf(rules).grid?.(rules);

export function describeRules(rules: Rules, isMisere = false): string {
  const ruleset = rulesetOf(rules);
  const end = isMisere ? "Whoever moves last loses." : ruleset.describeEnd?.(rules);
  return `${ruleset.describe(rules)} ${end ?? "Whoever cannot move loses."}`;
}

const plainRules = new WeakMap<Rules, Rules>();

/** The game that is computed in this one's place. */
export function plainOf(rules: Rules): Rules {
  const ruleset = rulesetOf(rules);
  if (!ruleset.plain) return rules;
  const plain = plainRules.get(rules) ?? ruleset.plain(rules) ?? rules;
  plainRules.set(rules, plain);
  return plain;
}

/** Of the plain game, which is also what its members must be given. */
export const solverOf = (plain: Rules): Solver => entryOf(plain).solver;

/** A game, and one of its ruleset's positions. */
export interface Position {
  readonly rules: Rules;
  readonly at: unknown;
}

export const movesOf = ({ rules, at }: Position): Iterable<Left> =>
  rulesetOf(rules).moves(rules, at);
export const spellPlace = ({ rules, at }: Position): string =>
  rulesetOf(rules).spellPosition(rules, at);

export function fieldsOf({ rules, at }: Position): { readonly heap: Place; readonly cap?: bigint } {
  return rulesetOf(rules).fieldsOf?.(rules, at) ?? { heap: at as Place };
}

export function leftBy({ rules, at }: Position, move: Left): readonly unknown[] {
  return rulesetOf(rules).after?.(rules, at, move) ?? move.to;
}

export function positionsAfter(position: Position, move: Left): Position[] {
  return leftBy(position, move).map((at) => ({ rules: position.rules, at }));
}

export function moveInWords({ rules, at }: Position, move: Left): string {
  return rulesetOf(rules).describeMove(rules, at, move);
}

/** Refuses a sum that has two meanings. */
export function checkSum(sum: readonly Position[]): void {
  const [, second] = sum.flatMap(
    ({ rules, at }) => rulesetOf(rules).ambiguityInSum?.(rules, at) ?? [],
  );
  if (second) throw new InputError(second, { field: "position" });
}
