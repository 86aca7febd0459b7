import { InputError } from "../../base/errors.js";
import { driveTable, type Engine } from "../../engine/driver.js";
import type { Job, Reading } from "../../engine/job.js";
import { ProducedTable } from "../../engine/producer.js";
import { losingOf, type Span } from "../../engine/span.js";
import type { Values } from "../../engine/values.js";
import { outcomeSpans } from "../../engine/wholeTable.js";
import { heapSums, valuedBy, valuesFor } from "../../game/heaps/components.js";
import { leaving } from "../../game/heaps/positions.js";
import type { Component, Context, Located, OwnSolver } from "../../game/solver.js";
import type { Finding, PeriodMethod, PeriodResult } from "../../periods/finding.js";
import { findLeastPeriod } from "../../periods/leastPeriod.js";
import { LONG_LIMIT } from "../../periods/limits.js";
import { fitsMemory, type Sequence } from "../../periods/symbols.js";
import { countBelow } from "../../text/moves.js";
import { allButProducer, MOST_ALL_BUT_HEAPS, MOST_BARRED } from "./producer.js";
import type { AllBut } from "./rules.js";

function longest({ barred }: AllBut, count: number): number {
  return Math.min(
    count,
    MOST_ALL_BUT_HEAPS,
    barred[countBelow(barred, MOST_BARRED + 1)] ?? Infinity,
  );
}

function allButSpans(job: Job<AllBut>, engine: Engine): AsyncGenerator<Span> {
  const { rules, to } = job;
  return driveTable(
    job,
    engine,
    rules.barred.at(-1) ?? 0,
    (instance) => new ProducedTable(instance, allButProducer(rules, to, instance)),
  );
}

/** Every heap past the greatest barred amount can move to heap 0, and so wins. */
async function* proveOutcomes(
  rules: AllBut,
  limit: number,
  engine: Engine,
): AsyncGenerator<Finding, PeriodResult> {
  const to = (rules.barred.at(-1) ?? 0) + 1;
  if (to > limit) return {};
  if (longest(rules, to) < to)
    throw new InputError(
      `A table of this game ends at heap ${longest(rules, to)}, before its period is proven.`,
    );
  let last = 0;
  for await (const span of allButSpans(
    { rules, reading: "outcomes", from: 0, to, kernel: undefined },
    engine,
  )) {
    last = losingOf(span).at(-1) ?? last;
    yield { done: span.done };
  }
  return { proof: { preperiod: last + 1, period: 1, saltus: 0 } };
}

/**
 * A value is the mex of the max(B) before it and of all below the greatest value before those,
 * which stands in the max(B) + 1 before them. So a difference depends on the 2 max(B) before it.
 */
function allButPeriod(rules: AllBut, reading: Reading, kernel: string | undefined): PeriodMethod {
  const sequence: Sequence = {
    symbols: "differences",
    window: Math.max(2 * (rules.barred.at(-1) ?? 0), 1),
    symbolBytes: 4,
    spans: (_, engine) =>
      allButSpans({ rules, reading, from: 0, to: longest(rules, Infinity), kernel }, engine),
  };
  return {
    defaultLimit: LONG_LIMIT,
    window: { heaps: sequence.window, fits: fitsMemory(sequence) },
    async *find({ limit, resumed }, engine) {
      if (reading === "outcomes") return yield* proveOutcomes(rules, limit, engine);
      return { proof: yield* findLeastPeriod(sequence, limit, engine, resumed) };
    },
  };
}

/** The last heap of each value, and for each heap the one before it of its value: each plus 1, or 0. */
function chainsOf(values: Values): Uint32Array[] {
  const last = new Uint32Array(values.length);
  const before = new Uint32Array(values.length);
  for (let heap = 0; heap < values.length; heap++) {
    before[heap] = last[values[heap]];
    last[values[heap]] = heap + 1;
  }
  return [last, before];
}

/** Each heap of the first period stands for one heap of any value that it can rise to. */
async function component(greatest: Located<AllBut>, context: Context): Promise<Component<bigint>> {
  const { rules, proof } = greatest;
  const values = await valuesFor(greatest, context);
  const barred = new Set(rules.barred);
  let chains: Uint32Array[] | undefined;
  return {
    ...valuedBy(values, greatest),
    movesTo(heap, value) {
      chains ??= chainsOf(values);
      const [last, before] = chains;
      const heaps: bigint[] = [];
      for (let at = last[Number(value)]; at > 0; at = before[at - 1]) heaps.push(BigInt(at - 1));
      for (let index = proof?.preperiod ?? 0; proof && index < values.length; index++) {
        const rise = value - BigInt(values[index]);
        if (rise > 0n && rise % BigInt(proof.saltus) === 0n)
          heaps.push(BigInt(index) + (rise / BigInt(proof.saltus)) * BigInt(proof.period));
      }
      return heaps
        .filter((left) => left < heap && !barred.has(Number(heap - left)))
        .sort((a, b) => Number(b - a))
        .map((left) => leaving(left));
    },
  };
}

/** A heap that can move loses if every losing heap below it is a barred amount away. */
function misereSpans(job: Job<AllBut>, engine: Engine): AsyncGenerator<Span> {
  const barred = new Set(job.rules.barred);
  const losing: number[] = [];
  let leastMove = 1;
  while (barred.has(leastMove)) leastMove++;
  return outcomeSpans(job, engine, (heap) => {
    const loses = heap >= leastMove && losing.every((left) => barred.has(heap - left));
    if (loses) losing.push(heap);
    return loses;
  });
}

export const allButSolver: OwnSolver<AllBut, bigint> = {
  tables: {
    kernels: () => ["all-but"],
    spans: allButSpans,
    misereSpans,
    longestTable: (rules, _reading, count) => longest(rules, count),
  },
  estimates: {
    greatestValue: (_, count) => count,
    valuesGrow: true,
    nanoseconds: ({ barred }) => 5 + barred.length,
    optionCount: (_, heap) => heap / 2,
  },
  periods: { method: allButPeriod, periodFirstFrom: 2 ** 16 },
  // It is a subtraction game, of an infinite set.
  sums: { ...heapSums(component), followsBouton: () => true },
};
