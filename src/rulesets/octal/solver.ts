import type { Job } from "../../engine/job.js";
import { ProducedTable } from "../../engine/producer.js";
import type { Span } from "../../engine/span.js";
import type { Engine } from "../../engine/spans.js";
import { driveTable } from "../../engine/spans.js";
import { fold, SHORT_LIMIT } from "../../periods/finding.js";
import { observing } from "../../periods/observe.js";
import { heapSums, valuedBy } from "../heaps/components.js";
import { leaving } from "../heaps/positions.js";
import type { Left } from "../ruleset.js";
import type { Component, Context, Located, OwnSolver } from "../solver.js";
import { proveOctal } from "./period.js";
import { MAX_OCTAL_HEAPS, OctalProducer } from "./producer.js";
import type { Octal } from "./rules.js";
import { EMPTIES, octal, SHRINKS, SPLITS } from "./rules.js";

function octalSpans(job: Job<Octal>, engine: Engine): AsyncGenerator<Span> {
  const { rules, to, kernel } = job;
  const shortcuts = { proves: !kernel, copies: !kernel };
  return driveTable(
    job,
    engine,
    to,
    (instance, scheduler) =>
      new ProducedTable(instance, new OctalProducer(rules, to, instance, scheduler, shortcuts)),
  );
}

/** With a period, the splits whose smaller part lies in the first cycle stand for all the later ones. */
async function component(greatest: Located<Octal>, context: Context): Promise<Component<bigint>> {
  const { rules, proof, values: proven } = greatest;
  const cycleStart = proof ? Math.max(proof.preperiod, 1) : Infinity;
  const cycleEnd = cycleStart + (proof?.period ?? 0);
  const values =
    proven ?? (await context.values(rules, 0, Math.min(Number(greatest.heap) + 1, 2 * cycleEnd)));
  const valueAt = (left: bigint): bigint => BigInt(values[fold(left, proof)[0]]);
  function* splitsTo(value: number, rest: bigint): Generator<Left> {
    const [near] = fold(rest, proof, cycleEnd);
    const most = (rest - BigInt(rules.unequal)) / 2n;
    const repeating: bigint[] = [];
    const last = Math.min(Number(most), cycleEnd - 1);
    for (let part = 1; part <= last; part++) {
      if ((values[part] ^ values[near - part]) !== value) continue;
      if (part >= cycleStart) repeating.push(BigInt(part));
      yield leaving(BigInt(part), rest - BigInt(part));
    }
    for (let shift = 0n; proof && repeating.length > 0; ) {
      shift += BigInt(proof.period);
      for (const part of repeating) {
        if (part + shift > most) return;
        yield leaving(part + shift, rest - part - shift);
      }
    }
  }
  return {
    ...valuedBy(values, greatest),
    *movesTo(heap, value) {
      for (const [take, digit] of rules.digits.entries()) {
        const rest = heap - BigInt(take);
        if (rest < 0n) return;
        if (digit & (rest === 0n ? EMPTIES : SHRINKS) && valueAt(rest) === value)
          yield leaving(rest);
        if (digit & SPLITS) yield* splitsTo(Number(value), rest);
      }
    },
  };
}

export const octalSolver: OwnSolver<Octal, bigint> = {
  tables: {
    kernels: () => ["octal"],
    spans: octalSpans,
    longestTable: (_rules, _reading, count) => Math.min(count, MAX_OCTAL_HEAPS),
    mayFill: ({ unequal }) => !unequal,
  },
  estimates: {
    greatestValue: () => 65535,
    nanoseconds: (_, count) => 200 + Math.min(count / 10, 5000),
    optionCount: (rules, heap) =>
      rules.digits.filter(Boolean).length * (octal.traits(rules).mostParts > 1 ? heap / 2 : 1),
  },
  periods: {
    method: (rules) =>
      rules.unequal
        ? observing(rules, octalSpans)
        : {
            defaultLimit: SHORT_LIMIT,
            find: (request, engine) => proveOctal(rules, request, engine),
          },
    valueLimit: () => SHORT_LIMIT,
  },
  sums: heapSums(component),
};
