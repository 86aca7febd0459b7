// Every ruleset is listed here, once. Code outside the rulesets imports this, and not registry.ts.

import { withDefaults } from "../game/defaults.js";
import { REGISTRY } from "../game/registry.js";
import type { Rules, Ruleset } from "../game/ruleset.js";
import type { OwnSolver } from "../game/solver.js";
import { allBut } from "./allBut/rules.js";
import { allButSolver } from "./allBut/solver.js";
import { row } from "./boards/row/rules.js";
import { rowSolver } from "./boards/row/solver.js";
import { vectors } from "./boards/rules.js";
import { vectorsSolver } from "./boards/solver.js";
import { breaking } from "./breaking/rules.js";
import { breakingSolver } from "./breaking/solver.js";
import { coins } from "./coins/rules.js";
import { coinsSolver } from "./coins/solver.js";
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
import { rule, tupleRule } from "./rule/rules.js";
import { ruleSolver, tupleRuleSolver } from "./rule/solver.js";
import { ranges } from "./subtraction/ranges/rules.js";
import { rangesSolver } from "./subtraction/ranges/solver.js";
import { subtraction } from "./subtraction/rules.js";
import { subtractionSolver } from "./subtraction/solver.js";
import { takeAway } from "./takeAway/rules.js";
import { takeAwaySolver } from "./takeAway/solver.js";

export * from "../game/registry.js";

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
