import { InputError } from "../../base/errors.js";
import type { OwnSolver } from "../../game/solver.js";
import { componentByValues } from "../../game/walk.js";
import type { GraphRules } from "./rules.js";

export const graphSolver: OwnSolver<GraphRules, string> = {
  sums: {
    async component(rules) {
      if (rules.graph.misere)
        throw new InputError(
          "This graph was solved for misere play, so its values do not add. Solve the sum with the option misere too.",
        );
      return componentByValues(rules, (name) => BigInt(rules.graph.valueAt(name)));
    },
  },
};
