// A plan, with its variant, its formulas and its family read once.

import { Criteria } from "./criteria.js";
import type { FamilyContext, GameFamily } from "./families/family.js";
import { formulaFamily, formulasOf } from "./families/formulas.js";
import { listFamily } from "./families/list.js";
import { octalFamily } from "./families/octal.js";
import { seededFamily } from "./families/seeds.js";
import { subsetFamily } from "./families/sets.js";
import { obstacleToGpu } from "./gpu/reach.js";
import { type SearchPlan, splitSearchVariant } from "./plan.js";

export interface Compiled extends FamilyContext {
  readonly family: GameFamily;
  /** What keeps the search from a GPU, if anything does. */
  readonly obstacleToGpu: string | undefined;
}

function withFamily(plan: SearchPlan): [FamilyContext, GameFamily] {
  const { sets } = plan;
  const [variant] = splitSearchVariant(plan.variant);
  const settingOf = (names: readonly string[]): FamilyContext => ({
    plan,
    variant,
    criteria: new Criteria(plan, variant, names),
  });
  if (sets.kind === "formulas") {
    const formulas = formulasOf(sets);
    const setting = settingOf(formulas.ranges.names);
    return [setting, formulaFamily(formulas, setting)];
  }
  const setting = settingOf([]);
  if (sets.kind === "sets") return [setting, subsetFamily(sets, setting)];
  return [setting, sets.kind === "octal" ? octalFamily(sets, setting) : listFamily(setting)];
}

/** @throws {@link InputError} if a formula of the plan is bad. */
export function compile(plan: SearchPlan): Compiled {
  const [setting, family] = withFamily(plan);
  return {
    ...setting,
    family: plan.allSeeds ? seededFamily(family) : family,
    obstacleToGpu: obstacleToGpu(setting),
  };
}
