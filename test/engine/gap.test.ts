// Octal tables that forget their middle, at a reach small enough to compare with whole ones.

import { expect, test } from "vitest";
import { askedOf } from "../../src/api/size.js";
import { valuesOf } from "../../src/engine/span.js";
import { table } from "../../src/index.js";
import { readCheckpoint, writeCheckpoint } from "../../src/io/periodCheckpoint.js";
import { findLeastPeriod } from "../../src/periods/leastPeriod.js";
import { windowOf } from "../../src/rulesets/octal/gap.js";
import { sequenceOf } from "../../src/rulesets/octal/period.js";
import { octalSpans } from "../../src/rulesets/octal/spans.js";
import { rulesOf } from "../../src/rulesets/parse.js";
import { kernelsModule } from "../../src/runtime/module.js";
import { playedScheduler } from "../support/engine.js";

const module = kernelsModule();

async function withGap(game, count, reach, engine = {}, changes = {}) {
  const job = { ...askedOf(game, "values", count), unfilled: true, ...changes };
  const values = new Uint16Array(count - job.from);
  for await (const span of octalSpans(job, { module, ...engine }, reach))
    if (span.from < span.to) values.set(valuesOf(span), span.heap - job.from);
  return values;
}

const whole = async (game, count) => Uint16Array.from(await table(game, count));
const isSame = (a, b) =>
  Buffer.from(a.buffer, a.byteOffset, a.byteLength).equals(
    Buffer.from(b.buffer, b.byteOffset, b.byteLength),
  );

test.each([
  ["0.106", 2 ** 14],
  ["0.454", 2 ** 14],
  ["0.56", 2 ** 14],
  ["0.16", 2 ** 15],
])("%s has the same values with a gap", async (game, reach) => {
  const count = 9 * reach + 1;
  const expected = await whole(game, count);
  expect(isSame(await withGap(game, count, reach), expected)).toBe(true);
  const scheduler = playedScheduler(3, 5000);
  const stored = [expected.subarray(0, 5 * reach + 7)];
  expect(isSame(await withGap(game, count, reach, { scheduler, stored }), expected)).toBe(true);
  for (const heap of [windowOf(reach), 2 * reach - 1, 7 * reach, 7 * reach + 1]) {
    const start = { heap, before: expected.subarray(heap - windowOf(reach), heap) };
    const to = heap + 3000;
    const later = await withGap(game, to, reach, {}, { start, from: heap });
    expect(isSame(later, expected.subarray(heap, to))).toBe(true);
  }
});

test("a heap that needs the gap stops the table, and is never guessed", async () => {
  // The last rare heap of 0.16 is 13,935.
  await expect(withGap("0.16", 1e5, 2 ** 13)).rejects.toThrow(
    /Heap \d+ needs splits|neither was found/,
  );
  await expect(withGap("0.007", 1e5, 2 ** 12)).rejects.toThrow(/neither was found/);
});

test("a window that comes again proves the published period, also from a checkpoint", async () => {
  const request = { rules: rulesOf("0.56"), reading: "values" };
  async function prove(resumed) {
    const findings = findLeastPeriod(sequenceOf(request.rules, 2 ** 15), 1e7, { module }, resumed);
    const states = [];
    let next = await findings.next();
    for (let step = 0; !next.done; next = await findings.next(), step++)
      if (next.value.state && step % 8 === 0) states.push(next.value.state());
    expect(next.value).toEqual({ preperiod: 326_640, period: 144, saltus: 0 });
    return states;
  }
  const states = await prove();
  for (const state of [
    states.findLast(({ late }) => late),
    states.findLast(({ behind }) => behind),
  ])
    await prove(readCheckpoint(request, writeCheckpoint(request, state)));
});
