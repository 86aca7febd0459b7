import { readFileSync, writeFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { period } from "../../src/index.js";
import { bruteVariantRepeat, subsets, variantTable } from "../reference/games.js";
import { holds } from "../support/games.js";
import { grundy, grundyJson, scratch } from "../support/programs.js";
import { searchFor } from "../support/search.js";
import { range } from "../support/sets.js";

const timeless = ({ seconds: _, ...rest }) => rest;
async function rowsOf(family) {
  const rows = [];
  await searchFor(family, { onRows: (some) => void rows.push(...some) });
  return rows;
}

function byMoves(a, b) {
  const at = a.moves.findIndex((move, index) => move !== b.moves[index]);
  return at < 0 ? a.moves.length - b.moves.length : a.moves[at] - (b.moves[at] ?? 0);
}

const SCORES = {
  preperiod: (row) => row.preperiod,
  "0-period": (row) => 0 - row.period,
  "preperiod % 3 - max": (row) => (row.preperiod % 3) - row.moves.at(-1),
  "size * min": (row) => row.moves.length * row.moves[0],
};

test("--sort gives what sorting every row does", () =>
  holds(
    [
      fc.constantFrom({ max: 11 }, { size: 3, max: 16 }, { size: 6, max: 12 }),
      fc.constantFrom(...Object.keys(SCORES)),
      fc.tuple(fc.boolean(), fc.nat(30), fc.constantFrom(undefined, "period > 9")),
    ],
    40,
    async (sets, sort, [outcomes, top, where]) => {
      const family = { ...sets, outcomes, where };
      const sorted = (await rowsOf(family))
        .map((row) => ({ ...row, score: SCORES[sort](row) }))
        .sort((a, b) => b.score - a.score || byMoves(a, b));
      const found = await searchFor(family, { sort, top });
      expect(found.top).toEqual(sorted.slice(0, top));
      expect(found.records).toEqual(
        range(1, sets.max).flatMap((max) =>
          sorted
            .filter(({ moves }) => moves.at(-1) === max)
            .slice(0, 1)
            .map((row) => ({ max, ...row })),
        ),
      );
      expect(found.histogram).toEqual((await searchFor(family)).histogram);
    },
  ));

test.each([false, true])(
  "named figures are those of the definition (outcomes: %s)",
  async (outcomes) => {
    const games = [...subsets(3, 9), [40, 91, 131], [17, 43, 60], range(1, 150)];
    const sort = "greatestValue + outcomePeriod + OutcomePreperiod + saltus";
    for (const [index, row] of (await rowsOf({ games, outcomes, sort })).entries()) {
      const repeat = bruteVariantRepeat("", games[index], true);
      expect(row).toMatchObject({
        saltus: 0,
        greatestValue: Math.max(...variantTable("", games[index], 20_000)),
        outcomePeriod: repeat.period,
        outcomePreperiod: repeat.preperiod,
      });
    }
  },
);

test("a family's own name wins over a figure's", async () => {
  const family = { family: "saltus,9", ranges: ["saltus=1..3"], where: "saltus == 2" };
  expect((await searchFor(family)).top).toEqual([
    { game: "2,9", moves: [2, 9], preperiod: 0, period: 11, parameters: { saltus: 2 } },
  ]);
});

test("a family may be of another ruleset", async () => {
  const ranges = ["a=1..3", "b=a+1..6"];
  const rows = await rowsOf({ family: "all-but:a,b,a+b", ranges });
  expect(rows.length).toBe(12);
  for (const { parameters, ...row } of rows) {
    const { a, b } = parameters;
    const { game, preperiod, period: length, saltus } = await period(`all-but:${a},${b},${a + b}`);
    expect(row).toMatchObject({ game, preperiod, period: length, saltus });
  }
  await expect(searchFor({ family: "take:a/b", ranges })).rejects.toThrow(/proven periods/);
  await expect(searchFor(["nim"], { sort: "greatestValue" })).rejects.toThrow(/grow for ever/);
});

test("all seeds are each set under every losing: game", async () => {
  const expected = [...subsets(2, 6)].flatMap((moves) =>
    range(0, 2 ** moves[1] - 1).map((seed) => {
      const seeds = range(1, 6).filter((depth) => (seed >> (depth - 1)) & 1);
      const play = seed > 0 ? `losing:${seeds.map((depth) => -depth)}:` : "";
      return { game: `${play}${moves}`, moves, ...bruteVariantRepeat(play, moves, true) };
    }),
  );
  expect(await rowsOf({ size: 2, max: 6, allSeeds: true })).toEqual(expected);
  await expect(searchFor(["1,99"], { allSeeds: true })).rejects.toThrow(/at most 40/);
});

test.each([
  "--size 3 --max 14 --sort preperiod-outcomePreperiod",
  "--family all-but:a,b --range a=1..5 --range b=a+1..9 --sort saltus",
  "--family 1,a,9 --range a=2..8 --all-seeds --sort preperiod",
])("the shards of %s merge into the whole, which resumes", (line) => {
  const [path, family] = [scratch(), ["search", ...line.split(" ")]];
  const whole = timeless(grundyJson(...family, "--out", path("whole.csv")));
  expect(whole.top[0].score).toBeGreaterThan(1);
  expect(timeless(grundyJson(...family, "--out", path("whole.csv"), "--resume"))).toEqual(whole);
  for (const shard of [1, 2]) {
    const flags = ["--shard", `${shard}/2`, "--out", path(`${shard}.csv`), "--json"];
    writeFileSync(path(`${shard}.json`), grundy(...family, ...flags).stdout);
  }
  expect(timeless(grundyJson("merge", path("1.json"), path("2.json")))).toEqual(whole);
  grundy("merge", path("1.csv"), path("2.csv"), "--out", path("all.csv"));
  expect(readFileSync(path("all.csv"), "utf8")).toBe(readFileSync(path("whole.csv"), "utf8"));
});

test("with the variant pass, each row is that game's own period", async () => {
  const rows = await rowsOf({ size: 2, max: 6, variant: "pass" });
  expect(rows.map(({ moves }) => moves)).toEqual([...subsets(2, 6)]);
  for (const { game, moves, preperiod, period: length } of rows)
    expect(await period(`pass:${moves}`)).toMatchObject({ game, preperiod, period: length });
});

test("a search that goes on from its checkpoint fits its earlier games too", () => {
  const search = ["search", "--family", "a,b,a+b", "--range", "a=1..30", "--range", "b=a+1..2a"];
  const flags = [...search, "--fit", "--checkpoint", scratch()("saved"), "--resume"];
  const first = grundyJson(...flags);
  expect(first.fit).toMatchObject({ formula: "2*a+b", games: 465 });
  expect(timeless(grundyJson(...flags))).toEqual(timeless(first));
});
