import fc from "fast-check";
import { expect, test } from "vitest";
import { runSearch } from "../../src/api/search.js";
import { Cores } from "../../src/runtime/cores.js";
import { processorBackEnd } from "../../src/search/backEnds/local.js";
import { planOf } from "../../src/search/plan.js";
import { searchOf } from "../../src/search/search.js";
import { SummaryBuilder } from "../../src/search/summary.js";
import { holds, variants } from "../support/games.js";
import { lacks, ROOT, run, scratch } from "../support/programs.js";
import { searchFor } from "../support/search.js";

const families = fc.oneof(
  fc.record({ max: fc.integer({ min: 1, max: 13 }) }),
  fc
    .integer({ min: 4, max: 9 })
    .chain((size) =>
      fc.record({ size: fc.constant(size), max: fc.integer({ min: size, max: 16 }) }),
    ),
  fc.integer({ min: 58, max: 62 }).map((max) => ({ size: max - 2, max })),
);
const questions = fc.record({
  limit: fc.option(fc.noBias(fc.nat(300)), { nil: undefined, freq: 2 }),
  top: fc.constantFrom(0, 1, 10, 300),
  where: fc.constantFrom(undefined, undefined, "preperiod > 0", "period % 3 != 0 && max > 5"),
});
const chunkings = fc.record({
  ofRest: fc.constantFrom(1, 3, 7),
  ofAll: fc.constantFrom(1, 5, 40),
  most: fc.constant(2 ** 18),
  mostLazy: fc.constantFrom(Infinity, 1000, 333),
});

/** Asking for rows makes a search go set by set. */
async function setBySet(family) {
  const { seconds: _, ...summary } = await searchFor(family, { threads: 1, onRows() {} });
  return summary;
}

/** Stops after a few chunks, and goes on from their summary with other chunks. */
async function stoppedOnce(shard, [first, second], chunks) {
  const processor = processorBackEnd(new Cores({ threads: 1 }));
  const cutBy = (chunking) => async () => [{ ...processor, chunking }];
  const few = {
    ...shard,
    chunks: (from, to) => [...shard.chunks(from, to, first)].slice(0, chunks),
  };
  const summary = await runSearch(few, { openBackEnds: cutBy(first) });
  return runSearch(shard, { openBackEnds: cutBy(second), openStore: () => ({ summary }) });
}

test("a lazy search equals the set-by-set one, for any chunks, shards, limit and stop", () =>
  holds(
    [
      families,
      variants,
      questions,
      fc.tuple(chunkings, chunkings),
      fc.integer({ min: 1, max: 4 }),
      fc.nat(3),
    ],
    120,
    async (sets, [variant, outcomes], question, twoChunkings, shards, chunks) => {
      const family = { ...sets, ...question, variant: variant || undefined, outcomes };
      const merged = new SummaryBuilder(question.top);
      for (let shard = 1; shard <= shards; shard++)
        merged.merge(
          await stoppedOnce(
            searchOf(planOf(family), undefined, [shard, shards]),
            twoChunkings,
            chunks,
          ),
        );
      expect(merged.summary()).toEqual(await setBySet(family));
    },
  ));

test.each([
  { size: 4, max: 62, outcomes: true, variant: "sink" },
  { size: 5, max: 44, outcomes: true, limit: 4000 },
  { size: 6, max: 30 },
  { max: 19 },
])("so it does on %j, which has long walks or great values", async (family) =>
  expect(await searchFor(family)).toMatchObject(await setBySet(family)),
);

test.skipIf(lacks(run("g++", ["--version"]).status === 0, "g++"))(
  "its sums are those of words.cpp",
  async () => {
    const words = scratch()("words");
    run("g++", ["-O2", `${ROOT}bench/baseline/words.cpp`, "-o", words]);
    for (const outcomes of [false, true])
      for (const [family, ...args] of [
        [{ max: 20 }, "max", 20],
        [{ size: 7, max: 25 }, "size", 7, 25],
        [{ size: 4, max: 62 }, "size", 4, 62],
      ]) {
        const { games, periodSum, preperiodSum } = JSON.parse(
          run(words, [...args, outcomes ? "outcome" : "grundy"]).stdout,
        );
        expect(await searchFor(family, { outcomes })).toMatchObject({
          games,
          periodSum,
          preperiodSum,
        });
      }
  },
);
