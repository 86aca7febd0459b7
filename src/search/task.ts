// One chunk of a search. The kernel solves its small games, and `period` has the way for the rest.

import type { Engine } from "../engine/driver.js";
import { type KernelInstance, withInstance } from "../engine/instance.js";
import type { Step, Task } from "../engine/task.js";
import type { Rules } from "../game/ruleset.js";
import type { Proof } from "../periods/finding.js";
import { Collector } from "./collector.js";
import { Criteria, LETTERS } from "./criteria.js";
import type { Batch } from "./families/family.js";
import { provableRules } from "./families/formulas.js";
import { familyOf } from "./families/index.js";
import { type Findings, findingsOf } from "./figures.js";
import { answerFor, setSolverFor } from "./question.js";
import type { ChunkResult, SearchRequest } from "./search.js";

/** A result's game, and the second game if the search has one. */
function gamesAt(batch: Batch, index: number, { versus }: Criteria): Rules[] {
  if (!versus) return [batch.rules(index)];
  const { template, variant } = versus;
  const moves = batch.moves(index);
  const parameters = batch.parameters(index) ?? LETTERS.map((_, at) => moves[at] ?? Number.NaN);
  return [batch.rules(index), provableRules(template, template.amountsAt(parameters), variant)];
}

async function* run(
  { plan, chunk }: SearchRequest,
  engine: Engine,
  instance: KernelInstance,
): AsyncGenerator<Step<ChunkResult>> {
  const solver = setSolverFor(plan, instance);
  const family = familyOf(plan);
  const criteria = new Criteria(plan, family.parameterNames);
  const collector = new Collector(plan, family, solver, criteria);
  const asksMore = criteria.figures.length > 0 || criteria.namesValues;
  for (const batch of family.batches(chunk, solver)) {
    yield { done: collector.games };
    if (!batch) continue;
    let proof: Proof | undefined;
    const left = solver.leftSome ? solver.count : 0;
    for (let index = 0; index < left; index++) {
      if (solver.period(index) > 0) continue;
      proof = yield* answerFor(batch.rules(index), plan, engine);
      solver.setResult(index, proof?.preperiod ?? 0, proof?.period ?? Infinity);
    }
    const saltus = proof?.saltus ?? 0;
    const findings: (Findings | undefined)[] = [];
    for (let index = 0; asksMore && index < solver.count; index++) {
      const known = { preperiod: solver.preperiod(index), period: solver.period(index), saltus };
      if (known.period === Infinity) continue;
      const games = gamesAt(batch, index, criteria);
      findings[index] = yield* findingsOf(games, known, criteria, plan, engine);
      if (!findings[index]) solver.setResult(index, 0, Infinity);
      if (index % 64 === 63) yield { done: collector.games };
    }
    for (const _ of collector.add(batch, { saltus, findings })) yield { done: collector.games };
  }
  yield { done: chunk.count, item: collector.result(chunk.count) };
}

export const searchTask: Task<SearchRequest, ChunkResult> = {
  name: "search",
  steps: (request, engine) =>
    withInstance(engine.module, (instance) => run(request, engine, instance), true),
  total: ({ chunk }) => chunk.count,
};
