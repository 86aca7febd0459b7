// The period of an octal game, by Guy and Smith's theorem, which its producer looks out for.

import { ProducedTable } from "../../engine/producer.js";
import type { Engine } from "../../engine/spans.js";
import { driveTable } from "../../engine/spans.js";
import { copyValues } from "../../engine/values.js";
import { RunError } from "../../errors.js";
import type { Finding, PeriodRequest, PeriodState, Verdict } from "../../periods/finding.js";
import { repeatOfOutcomes } from "../../periods/leastRepeat.js";
import { MAX_OCTAL_HEAPS, OctalProducer } from "./producer.js";
import type { Octal } from "./rules.js";

export async function* proveOctal(
  rules: Octal,
  { reading, limit, kernel, resumed, wantsValues }: PeriodRequest,
  engine: Engine,
): AsyncGenerator<Finding, Verdict> {
  const to = Math.min(limit, MAX_OCTAL_HEAPS);
  const earlier = resumed?.ahead?.before.subarray(0, to);
  let producer!: OctalProducer;
  const state = (): PeriodState => {
    const before = copyValues(producer.values());
    return { ahead: { heap: before.length, before } };
  };
  const job = { rules, reading, from: to, to, kernel };
  const table = driveTable(
    job,
    { ...engine, stored: earlier && [earlier] },
    to,
    (instance, scheduler) => {
      producer = new OctalProducer(rules, to, instance, scheduler, {
        proves: true,
        copies: !kernel,
      });
      return new ProducedTable(instance, producer);
    },
  );
  for await (const { done, notes } of table) {
    const { repeat } = producer;
    // A state is never less than the one that was resumed.
    yield { done, notes, state: done < (earlier?.length ?? 0) ? undefined : state };
    if (!repeat) continue;
    const values = producer.values();
    const proof = {
      ...(reading === "values" ? repeat : repeatOfOutcomes(values, repeat)),
      saltus: 0,
    };
    return wantsValues ? { proof, values: copyValues(values) } : { proof };
  }
  if (to < limit)
    throw new RunError("A period was not found up to 2^28 heaps, and no more fit in memory.");
  return {};
}
