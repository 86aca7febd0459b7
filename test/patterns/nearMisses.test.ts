// Guards of the least period and preperiod that hardly any real game needs, tried on made-up programs.

import { expect, test } from "vitest";
import { Threshold } from "../../src/patterns/game.js";
import { uniqueEntry } from "../../src/patterns/least.js";
import { shortestLasso } from "../../src/patterns/merge.js";
import { heapsOf } from "../../src/patterns/sums.js";
import { PatternTable } from "../../src/patterns/table.js";

const threeRounds = (heaps, old) => ({
  count: [3, 0],
  body: [{ heaps: [heaps, 0, 0], dropped: { value: 1, old } }],
});

test.each([
  ["the same loop leaves none", threeRounds(2, 0), 0n],
  ["a loop that drops another change leaves it all", threeRounds(2, 2), 6n],
  ["a loop of longer steps leaves all but the last step", threeRounds(3, 0), 4n],
])("of a prefix that is one loop, %s", (_, loop, heaps) => {
  const { prefix } = shortestLasso({ prefix: [threeRounds(2, 0)], cycle: [loop] }, new Threshold());
  expect(heapsOf(prefix)[0]).toBe(heaps);
});

test.each([
  [3, 10],
  [4, undefined],
])(
  "a state of length 5, beside %i rounds of lengths 8, 7, ..., is unique at %s",
  (rounds, entry) => {
    const lengths = { 3: 9, 4: 8, 10: 5 };
    const trace = { shapeHash: () => 0, lengths: (each) => [lengths[each], 0] };
    const steps = [
      { entry: 4, frames: [{ span: 1, firstRound: 0, count: [rounds, 0] }] },
      { entry: 10, frames: [] },
    ];
    expect(uniqueEntry(trace, steps, new Threshold())).toBe(entry);
  },
);

test("a value that thousands of runs lack is found where it comes", () => {
  const ends = BigInt64Array.from({ length: 10_000 }, (_, run) => BigInt(run + 1));
  const values = Uint8Array.from(ends, (_, run) => (run === 9000 ? 2 : run % 2));
  const table = new PatternTable({ preperiod: 0n, period: 10_000n, heaps: { ends, values } });
  expect([...table.heapsWhere(0n, 25_000n, (value) => value === 2)]).toEqual([9000n, 19_000n]);
  expect([...table.heapsWhere(0n, Infinity, (value) => value === 3)]).toEqual([]);
});
