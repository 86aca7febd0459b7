// What a search asks of each game: its least period. A family says which games, and knows nothing of this.

import { quote, RunError } from "../base/errors.js";
import type { Engine } from "../engine/driver.js";
import type { Step } from "../engine/task.js";
import { periodRequest, resolve } from "../game/jobs.js";
import type { Rules } from "../game/ruleset.js";
import type { PeriodRequest, PeriodResult, Proof } from "../periods/finding.js";
import { spellRules } from "../rulesets/index.js";
import { periodTask } from "../tables/period.js";
import type { SearchPlan } from "./plan.js";

/** It refuses a game of which the question cannot be asked. */
export function requestFor(rules: Rules, { outcomes, limit }: SearchPlan): PeriodRequest {
  return periodRequest(resolve(rules, outcomes ? "outcomes" : "values"), limit);
}

/** It pauses every few milliseconds. */
export async function* seekPeriod(
  request: PeriodRequest,
  engine: Engine,
): AsyncGenerator<Step<never>, PeriodResult> {
  let result: PeriodResult = {};
  for await (const { item } of periodTask.steps(request, engine)) {
    if (item?.result) result = item.result;
    else yield { done: 0 };
  }
  return result;
}

export async function* answerFor(
  rules: Rules,
  plan: SearchPlan,
  engine: Engine,
): AsyncGenerator<Step<never>, Proof | undefined> {
  const { proof, pattern } = yield* seekPeriod(requestFor(rules, plan), engine);
  if (proof || !pattern) return proof;
  throw new RunError(
    `${quote(spellRules(rules))} has preperiod ${pattern.preperiod} and period ${pattern.period}, and a search's figures end at 2^53. Ask for its period alone, or give a limit.`,
    { code: "too-big" },
  );
}
