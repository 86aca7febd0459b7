// One chunk of a search. The kernel solves its small games, and `period` has the way for the rest.

import type { Engine } from "../engine/driver.js";
import { type KernelInstance, withInstance } from "../engine/instance.js";
import type { Step, Task } from "../engine/task.js";
import type { Rules } from "../game/ruleset.js";
import type { ChunkResult, SearchRequest } from "./chunk.js";
import { Collector } from "./collector.js";
import { compile } from "./compile.js";
import { type Criteria, LETTERS } from "./criteria.js";
import type { Batch } from "./families/family.js";
import { provableRules } from "./families/formulas.js";
import { type Findings, findingsOf } from "./figures.js";
import { answerFor } from "./question.js";
import { SetSolver } from "./setSolver.js";
import { SummaryBuilder } from "./summary.js";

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
  const search = compile(plan);
  const { family, criteria } = search;
  const solver = new SetSolver(instance, search);
  const summaries = new SummaryBuilder(plan.top);
  const collector = new Collector(search, summaries);
  const asksMore = criteria.figures.length > 0 || criteria.namesValues;
  for (const batch of family.batches(chunk, solver)) {
    yield { done: collector.games };
    if (!batch) continue;
    const { results } = batch;
    const { count, hasGaps } = results;
    for (let index = 0; hasGaps && index < count; index++)
      if (results.period(index) === 0)
        results.settle(index, yield* answerFor(batch.rules(index), plan, engine));
    const findings: (Findings | undefined)[] = [];
    for (let index = 0; asksMore && index < count; index++) {
      const period = results.period(index);
      if (period === Infinity) continue;
      const proof = { preperiod: results.preperiod(index), period, saltus: results.saltus };
      findings[index] = yield* findingsOf(gamesAt(batch, index, criteria), proof, search, engine);
      if (!findings[index]) results.settle(index, undefined);
      if (index % 64 === 63) yield { done: collector.games };
    }
    for (const _ of collector.add(batch, findings)) yield { done: collector.games };
  }
  solver.countSmallPeriods(summaries);
  yield { done: chunk.count, item: collector.result(chunk.count) };
}

export const searchTask: Task<SearchRequest, ChunkResult> = {
  name: "search",
  steps: (request, engine) =>
    withInstance(engine.module, (instance) => run(request, engine, instance), true),
  total: ({ chunk }) => chunk.count,
};
