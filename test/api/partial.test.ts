// The calls that give a table in parts, or all of one that no memory could hold.

import { expect, test } from "vitest";
import { describeGame, genus, outcomes, table, wholeTable } from "../../src/index.js";

test.each(["2,5,7", "4,10,14", "30,61,91", "sink:3,17", "20-50"])(
  "the whole table of %s is its table",
  async (game) => {
    const [whole, values] = [await wholeTable(game), await table(game, 9000)];
    expect(Array.from(values, (_, heap) => whole.valueAt(heap))).toEqual([...values]);
    const histogram = [];
    for (const value of values.subarray(1234, 8765))
      histogram[value] = (histogram[value] ?? 0n) + 1n;
    expect(whole.histogram(1234, 8765)).toEqual(histogram);
    expect(() => whole.histogram(9, 8)).toThrow("past the end");
  },
);

test("a whole table is of outcomes where there are no values, and only of a finite set", async () => {
  const whole = await wholeTable("misere:2,5,7");
  const losing = [...Array(99).keys()].filter((heap) => whole.valueAt(heap) === 0);
  expect(losing).toEqual([...(await outcomes("misere:2,5,7", 99))]);
  await expect(wholeTable("squares")).rejects.toThrow("Only a finite set");
});

test.each([
  ["2,5,7", 3e6],
  ["take:2", 500],
  ["misere:kayles", 40],
  ["wythoff", 90],
])("onLosing gets every losing position of %s, in order", async (game, count) => {
  const given = [];
  let before = 0;
  function onLosing(losing, known) {
    expect(losing.every((heap) => heap >= before && heap < known)).toBe(true);
    for (const heap of losing) given.push(heap);
    before = known;
  }
  const losing = await outcomes(game, count, { onLosing });
  expect(given.join()).toBe(losing.join());
  expect(before).toBe(game === "wythoff" ? count ** 2 : count);
});

test("onGenus gets every heap's genus", async () => {
  const given = [];
  const found = await genus("kayles", 12, { onGenus: (next) => given.push(...next) });
  expect([given, given.length]).toEqual([found.genus, 12]);
});

test("the rules of misere play keep the overshoot, and a rule needs its prefix", () => {
  expect(describeGame("misere:sink:2,3")).toMatch(/overshoot.*moves last loses/);
  expect(() => describeGame("n-d for d in divisors(n)")).toThrow("A rule starts with rule:");
  expect(() => describeGame("k^2 for k in 1..5")).toThrow("Unknown game");
});
