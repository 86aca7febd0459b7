// Every ruleset is listed here, once. Code outside the rulesets imports this, and not registry.ts.

import { allBut } from "./allBut/rules.js";
import { allButSolver } from "./allBut/solver.js";
import { breaking } from "./breaking/rules.js";
import { breakingSolver } from "./breaking/solver.js";
import { coins } from "./coins/rules.js";
import { coinsSolver } from "./coins/solver.js";
import { withDefaults } from "./defaults.js";
import { given } from "./given/rules.js";
import { givenSolver } from "./given/solver.js";
import { graph } from "./graph/rules.js";
import { graphSolver } from "./graph/solver.js";
import { misere } from "./misere/rules.js";
import { misereSolver } from "./misere/solver.js";
import { octal } from "./octal/rules.js";
import { octalSolver } from "./octal/solver.js";
import { pass } from "./pass/rules.js";
import { passSolver } from "./pass/solver.js";
import { ranges } from "./ranges/rules.js";
import { rangesSolver } from "./ranges/solver.js";
import { REGISTRY } from "./registry.js";
import { row } from "./row/rules.js";
import { rowSolver } from "./row/solver.js";
import { rule, tupleRule } from "./rule/rules.js";
import { ruleSolver, tupleRuleSolver } from "./rule/solver.js";
import type { Rules, Ruleset } from "./ruleset.js";
import type { OwnSolver } from "./solver.js";
import { subtraction } from "./subtraction/rules.js";
import { subtractionSolver } from "./subtraction/solver.js";
import { takeAway } from "./takeAway/rules.js";
import { takeAwaySolver } from "./takeAway/solver.js";
import { vectors } from "./vectors/rules.js";
import { vectorsSolver } from "./vectors/solver.js";

export * from "./registry.js";

export function register<R extends Rules, P>(
  ruleset: Ruleset<R, P>,
  solver: OwnSolver<R, P> = {},
): void {
  REGISTRY.set(ruleset.name, { ruleset, solver: withDefaults(solver) } as never);
}

register(subtraction, subtractionSolver);
register(ranges, rangesSolver);
register(allBut, allButSolver);
register(takeAway, takeAwaySolver);
register(octal, octalSolver);
register(breaking, breakingSolver);
register(rule, ruleSolver);
register(vectors, vectorsSolver);
register(tupleRule, tupleRuleSolver);
register(given, givenSolver);
register(coins, coinsSolver);
register(graph, graphSolver);
register(misere, misereSolver);
register(pass, passSolver);
register(row, rowSolver);
