// What a search asks of each game: its least period. A family says which games, and knows nothing of this.

import { quote, RunError } from "../base/errors.js";
import type { Engine } from "../engine/driver.js";
import type { KernelInstance } from "../engine/instance.js";
import type { Step } from "../engine/task.js";
import { periodMethod, periodRequest } from "../game/jobs.js";
import type { Rules } from "../game/ruleset.js";
import type { PeriodRequest, PeriodResult, Proof } from "../periods/finding.js";
import { LONG_LIMIT } from "../periods/limits.js";
import { spellRules } from "../rulesets/index.js";
import { splitVariant } from "../rulesets/subtraction/rules.js";
import type { SearchPlan } from "./plan.js";
import { SetSolver } from "./setSolver.js";

function requestFor(rules: Rules, { outcomes, limit }: SearchPlan): PeriodRequest {
  return periodRequest(rules, outcomes ? "outcomes" : "values", limit);
}

/** Refuses a game of which the question cannot be asked. */
export function checkAskable(rules: Rules, plan: SearchPlan): void {
  requestFor(rules, plan);
}

/** The kernel that answers for small sets. */
export function setSolverFor(
  { variant, allSeeds, outcomes, limit = LONG_LIMIT }: SearchPlan,
  instance: KernelInstance,
): SetSolver {
  return new SetSolver(
    instance,
    allSeeds ? { play: "losing" } : splitVariant(variant)[0],
    outcomes,
    limit,
  );
}

/** The verdict on any game. It pauses every few milliseconds. */
export async function* verdictOn(
  rules: Rules,
  plan: SearchPlan,
  engine: Engine,
  more: Partial<PeriodRequest> = {},
): AsyncGenerator<Step<never>, PeriodResult> {
  const request = { ...requestFor(rules, plan), ...more };
  const findings = periodMethod(request).find(request, engine);
  try {
    for (let next = await findings.next(); ; next = await findings.next()) {
      if (next.done) return next.value;
      yield { done: 0 };
    }
  } finally {
    await findings.return({});
  }
}

export async function* answerFor(
  rules: Rules,
  plan: SearchPlan,
  engine: Engine,
): AsyncGenerator<Step<never>, Proof | undefined> {
  const { proof, pattern } = yield* verdictOn(rules, plan, engine);
  if (proof || !pattern) return proof;
  throw new RunError(
    `${quote(spellRules(rules))} has preperiod ${pattern.preperiod} and period ${pattern.period}, and a search's figures end at 2^53. Ask for its period alone, or give a limit.`,
    { code: "too-big" },
  );
}
