// The figures of a game beside its period, which are computed only if a formula names them.

import { InputError, quote } from "../base/errors.js";
import { checkedAs, checkerOf } from "../checks/index.js";
import type { Engine } from "../engine/driver.js";
import type { Cycle, Reading } from "../engine/job.js";
import { type Step, stepsOf } from "../engine/task.js";
import type { ValuesView } from "../engine/values.js";
import { jobFor, periodMethod, resolve, setOf } from "../game/jobs.js";
import type { Rules } from "../game/ruleset.js";
import { PatternTable } from "../patterns/table.js";
import { expansionOf } from "../periods/expansion.js";
import { fold, type Proof } from "../periods/finding.js";
import { repeatOfOutcomes } from "../periods/leastRepeat.js";
import { LONG_LIMIT } from "../periods/limits.js";
import { solverOf, spellRules } from "../rulesets/index.js";
import { collect } from "../tables/collect.js";
import type { FamilyContext } from "./families/family.js";
import type { SearchPlan } from "./plan.js";
import { answerFor, requestFor, seekPeriod } from "./question.js";

export const FIGURES = [
  "saltus",
  "greatestValue",
  "outcomePeriod",
  "outcomePreperiod",
  "zeros",
  "expandable",
  "otherPeriod",
  "otherPreperiod",
  "sameValues",
] as const;
export type FigureName = (typeof FIGURES)[number];
/** What is true is 1, and what is false 0. */
export type Figures = Partial<Record<FigureName, number>>;

export const OF_OTHER: readonly FigureName[] = ["otherPeriod", "otherPreperiod", "sameValues"];

export interface Findings {
  readonly figures: Figures;
  readonly valueAt?: (heap: number) => number;
}

type Steps<Result> = AsyncGenerator<Step<never>, Result>;

/** Plain code gets through so many options before the engine has set up a table. */
const FEW_OPTIONS = 20_000;
/** With a longer table, the outcomes' period is sought on its own. */
const MOST_HELD_HEAPS = 2 ** 24;

/** For outcomes, 0 loses and 1 wins. */
async function* firstHeaps(
  game: Rules,
  reading: Reading,
  count: number,
  engine: Engine,
): Steps<ValuesView> {
  const rules = checkedAs(game);
  if (count * solverOf(rules).estimates.optionCount(rules, count) < FEW_OPTIONS) {
    const definition = checkerOf(rules).define(rules, { count });
    const values = new Uint32Array(count);
    for (let heap = 0; heap < count; heap++) {
      values[heap] = definition.expected(heap);
      definition.enter(heap, values[heap]);
    }
    return reading === "values" ? values : values.map((value) => Math.min(value, 1));
  }
  let values: ValuesView = new Uint8Array();
  const job = jobFor(resolve(rules, reading), { to: count });
  for await (const { item } of collect([{ index: 0, job }], engine)) {
    values = item?.values ?? values;
    yield { done: 0 };
  }
  return values;
}

/** One game's proofs and first cycles, each found at most once. */
class Study {
  readonly rules: Rules;
  /** That of the search's own question. */
  readonly reading: Reading;

  readonly #plan: SearchPlan;
  readonly #engine: Engine;
  readonly #proofs: Partial<Record<Reading, Proof>> = {};
  readonly #cycles: Partial<Record<Reading, Cycle>> = {};

  constructor(rules: Rules, plan: SearchPlan, engine: Engine, known?: Proof) {
    this.rules = rules;
    this.reading = plan.outcomes ? "outcomes" : "values";
    this.#plan = plan;
    this.#engine = engine;
    this.#proofs[this.reading] = known;
  }

  /** Undefined if the limit allows none. */
  async *proof(reading = this.reading): Steps<Proof | undefined> {
    const { values } = this.#proofs;
    const isShort = values?.saltus === 0 && values.preperiod + values.period < MOST_HELD_HEAPS;
    const cycle = isShort && !this.#proofs[reading] ? yield* this.cycle("values") : undefined;
    if (cycle) this.#proofs.outcomes = { ...repeatOfOutcomes(cycle.values, cycle), saltus: 0 };
    const plan = { ...this.#plan, outcomes: reading === "outcomes" };
    this.#proofs[reading] ??= yield* answerFor(this.rules, plan, this.#engine);
    return this.#proofs[reading];
  }

  /** Of a game whose first cycle is long, if it has one. */
  async *table(reading = this.reading): Steps<PatternTable | undefined> {
    const proof = yield* this.proof(reading);
    if (!proof || proof.preperiod + proof.period <= MOST_HELD_HEAPS) return undefined;
    const request = requestFor(this.rules, { ...this.#plan, outcomes: reading === "outcomes" });
    if (!periodMethod(request).seeksPattern) return undefined;
    const whole = { ...request, wantsOfPattern: "heaps", patternMs: Infinity } as const;
    const { pattern } = yield* seekPeriod(whole, this.#engine);
    return pattern && new PatternTable(pattern);
  }

  async *cycle(reading = this.reading): Steps<Cycle | undefined> {
    const proof = this.#proofs[reading] ?? (yield* this.proof(reading));
    if (!proof) return undefined;
    const cycleEnd = proof.preperiod + proof.period;
    if (cycleEnd > LONG_LIMIT) return undefined;
    this.#cycles[reading] ??= {
      ...proof,
      values: yield* firstHeaps(this.rules, reading, cycleEnd, this.#engine),
    };
    return this.#cycles[reading];
  }
}

function greatestValue({ values, saltus }: Cycle, rules: Rules): number {
  if (saltus > 0)
    throw new InputError(
      `The values of ${quote(spellRules(rules))} grow for ever, so it has no greatestValue.`,
    );
  let greatest = 0;
  for (let heap = 0; heap < values.length; heap++) greatest = Math.max(greatest, values[heap]);
  return greatest;
}

function zeros({ values, preperiod, saltus }: Cycle): number {
  return saltus > 0 ? 0 : values.subarray(preperiod).filter((value) => value === 0).length;
}

async function* isExpandable(cycle: Cycle, { rules, reading }: Study): Steps<boolean> {
  const set = setOf(resolve(rules, reading));
  if (set?.variant !== "")
    throw new InputError(
      `Only a finite set of moves in normal play is expandable, and ${quote(spellRules(rules))} is not one.`,
    );
  const { expansion } = yield* stepsOf(expansionOf(cycle, set.moves, reading === "outcomes"));
  const isNew = (amount: number): boolean =>
    amount < cycle.values.length && !set.moves.includes(amount);
  return expansion.some(isNew);
}

async function* haveSameValues(first: Study, second: Study): Steps<number | undefined> {
  const own = yield* first.proof();
  const other = yield* second.proof();
  const fields = ["preperiod", "period", "saltus"] as const;
  if (fields.some((field) => own?.[field] !== other?.[field])) return 0;
  const ownCycle = yield* first.cycle();
  const otherCycle = yield* second.cycle();
  return (
    ownCycle && Number(ownCycle.values.every((value, heap) => value === otherCycle?.values[heap]))
  );
}

async function* figureOf(name: FigureName, study: Study, other: Study): Steps<number | undefined> {
  if (name === "saltus") return (yield* study.proof())?.saltus;
  if (name === "outcomePeriod") return (yield* study.proof("outcomes"))?.period;
  if (name === "outcomePreperiod") return (yield* study.proof("outcomes"))?.preperiod;
  if (name === "otherPeriod") return (yield* other.proof())?.period;
  if (name === "otherPreperiod") return (yield* other.proof())?.preperiod;
  if (name === "sameValues") return yield* haveSameValues(study, other);
  const reading = name === "greatestValue" ? "values" : study.reading;
  const table = name === "expandable" ? undefined : yield* study.table(reading);
  if (table) {
    const { preperiod, period } = (yield* study.proof(reading)) as Proof;
    const tally = table.tally(BigInt(name === "zeros" ? preperiod : 0), BigInt(preperiod + period));
    return name === "zeros" ? Number(tally[0]) : tally.length - 1;
  }
  const cycle = yield* study.cycle(reading);
  if (!cycle) return undefined;
  if (name === "greatestValue") return greatestValue(cycle, study.rules);
  return name === "zeros" ? zeros(cycle) : Number(yield* isExpandable(cycle, study));
}

function valueIn(source: Cycle | PatternTable, heap: number): number {
  if (heap < 0) throw new InputError(`is of heap ${heap}, and needs 0 or more`);
  if (source instanceof PatternTable) return source.valueAt(BigInt(heap));
  const [near, lift] = fold(BigInt(heap), source);
  return source.values[near] + Number(lift);
}

/** `proof` is the game's answer to the search's own question. Undefined if a figure needs one that the limit does not allow. */
export async function* findingsOf(
  [rules, versus = rules]: readonly Rules[],
  proof: Proof,
  { plan, criteria }: FamilyContext,
  engine: Engine,
): Steps<Findings | undefined> {
  const study = new Study(rules, plan, engine, proof);
  const other = new Study(versus, plan, engine);
  const figures: Figures = {};
  for (const name of criteria.figures) {
    figures[name] = yield* figureOf(name, study, other);
    if (figures[name] === undefined) return undefined;
  }
  if (!criteria.namesValues) return { figures };
  const source = (yield* study.table("values")) ?? (yield* study.cycle("values"));
  return source && { figures, valueAt: (heap) => valueIn(source, heap) };
}
