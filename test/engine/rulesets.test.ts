import { readFileSync, statSync, truncateSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  capTable,
  outcomes,
  parseGame,
  solve,
  statistics,
  stream,
  table,
  tables,
  value,
} from "../../src/index.js";
import { winningTakes } from "../../src/rulesets/takeAway/schwenk.js";
import { Workers } from "../../src/runtime/pool.js";
import { allButTable, octalTable, takeAwayRows, variantTable } from "../reference/games.js";
import {
  playedScheduler,
  runLosing,
  runSteps,
  runValues,
  workerScheduler,
} from "../support/engine.js";
import { codes, factors, holds, setsOf, variants, zerosOf } from "../support/games.js";
import { grundy, grundyJson, scratch } from "../support/programs.js";
import { expectSame, gather, range } from "../support/sets.js";

const digits = async (game, count) => (await table(game, count)).join("");

describe("variants of subtraction", () => {
  test.each(["lanes", "layers", "marks", "probes"])("sink values by %s", (kernel) =>
    holds(
      [setsOf(900, 30), fc.nat(5000), fc.integer({ min: 1, max: 3 })],
      25,
      async (moves, count, threads) => {
        const values = await runValues(`sink:${moves}`, count, kernel, {
          scheduler: playedScheduler(threads, 3000),
        });
        expectSame(values, variantTable("sink:", moves, count, false));
      },
      [
        [[2], 0, 1],
        [[2], 1, 1],
        [range(1, 300), 2000, 2],
        [[3, 70_000], 80_000, 1],
      ],
    ),
  );

  test.each(["shifts", "spread", "sieve", "probes", undefined])("outcomes by %s", (kernel) =>
    holds(
      [variants, setsOf(90, 8), fc.nat(5000)],
      40,
      async ([play], moves, count) => {
        expectSame(
          await runLosing(play + moves, count, kernel),
          zerosOf(variantTable(play, moves, count, true)),
        );
      },
      [
        [["losing:-3:"], [9], 8],
        [["sink:"], [3, 40_000], 100_000],
        [["sink:"], [1e15], 9],
      ],
    ),
  );

  test("long tables are filled from the right place", async () => {
    const [chunk] = await gather(stream("sink:2,5,7", { from: 22e9, to: 22e9 + 22 }));
    expect(chunk.values.join("")).toBe("0112213200310211220330");
    const sunk = await outcomes("sink:3,8,29", 4e7);
    expectSame(
      sunk.subarray(1),
      (await outcomes("3,8,29", 4e7 - 30)).map((heap) => heap + 30),
    );
  });
});

describe("all-but games", () => {
  test("match the definition", () =>
    holds(
      [setsOf(14, 9), fc.nat(500)],
      80,
      async (barred, count) => {
        expectSame(await table(`all-but:${barred}`, count), allButTable(barred, count));
      },
      [
        [range(1, 40), 300],
        [[2, 1e12], 50],
      ],
    ));

  test("Nim widens as it goes, and its statistics stay exact", async () => {
    expect(await table("nim", 256)).toEqual(Uint8Array.from(range(0, 255)));
    expectSame(
      await table("nim", 2 ** 21),
      Uint32Array.from({ length: 2 ** 21 }, (_, heap) => heap),
    );
    const { max, sum, zeros, histogram } = await statistics("nim", 3e6);
    expect([max, sum, zeros, histogram.length]).toEqual([3e6 - 1, 4_499_998_500_000n, 1, 65536]);
    expect(await value("nim@1e100")).toBe(10n ** 100n);
    expect(await value("all-but:2,3,5,7@3000003")).toBe(
      BigInt((await table("all-but:2,3,5,7", 3000004)).at(-1)),
    );
  });
});

describe("octal games", () => {
  test("long codes match the definition, whatever the slices", () =>
    holds(
      [fc.stringMatching(/^[04]\.[0-7]{8,70}7$/), fc.constantFrom(1, 200, 1e6)],
      25,
      async (code, heaps) =>
        expectSame(
          await runValues(code, 700, undefined, { scheduler: playedScheduler(1, heaps) }),
          octalTable(code, 700),
        ),
    ));

  test("match the definition, with any number of threads", () =>
    holds(
      [codes, fc.nat(1500), fc.integer({ min: 1, max: 4 })],
      120,
      async (code, count, threads) => {
        expectSame(
          await runValues(code, count, "octal", { scheduler: playedScheduler(threads, 200) }),
          octalTable(code, count),
        );
      },
      [
        ["grundys-game", 1500, 3],
        ["0.0", 40, 1],
        [`4.${"0".repeat(40)}6`, 900, 2],
      ],
    ));

  test.each(["0.16", "0.56", "0.106", "0.354", "4.406", "0.06"])(
    "%s, far enough to have a mask",
    async (code) => {
      const expected = octalTable(code, 7000);
      expectSame(await table(code, 7000), expected);
      expectSame(
        await runValues(code, 7000, "octal", { scheduler: playedScheduler(3, 999) }),
        expected,
      );
    },
  );

  test("a sparse space that repeats is copied, and no value changes by it", async () => {
    const copied = [];
    for (const code of [...range(0o100, 0o177), 0o356, 0o644].map(
      (digits) => `0.${digits.toString(8)}`,
    )) {
      const scheduler = playedScheduler(1 + (copied.length % 3), 300);
      const steps = await runSteps(code, 6000, undefined, { scheduler });
      if (!steps.some(({ notes }) => /copying/.test(notes))) continue;
      copied.push(code);
      expectSame(steps.at(-1).item.values, octalTable(code, 6000));
    }
    expect(copied).toEqual(expect.arrayContaining(["0.156", "0.644"]));
  });

  test("a forced kernel proves the same period without copying", () => {
    const [free, forced] = [[], ["--kernel", "octal"]].map((flags) =>
      grundy("period", "0.156", "--explain", ...flags),
    );
    expect(forced.stdout).toBe(free.stdout);
    expect([free, forced].map(({ stderr }) => stderr.includes("copying"))).toEqual([true, false]);
  });

  test("real threads give the same values", async () => {
    const workers = new Workers();
    const shared = await runValues("officers", 60_000, undefined, {
      scheduler: workerScheduler(workers, 2, 20),
    });
    await workers.close();
    expectSame(shared, await table("officers", 60_000, { threads: 1 }));
  });

  // OEIS A002186, A002187, A046695 and A002188.
  test.each([
    [
      "kayles",
      "01231432142641271432146741285472186741231472182741281472142741281472186741281472182",
    ],
    ["dawsons-chess", "0112031103322405223301130211045274"],
    ["officers", "0012012312340342132102145145120123123423423421028"],
    ["grundys-game", "00010210210213213243043043041231241241241541541541021"],
  ])("%s starts as published", async (game, start) =>
    expect(await digits(game, start.length)).toBe(start),
  );

  // Czajka's tables.
  test("the sparse spaces are as published", async () => {
    expect(await statistics("officers", 1e5)).toMatchObject({
      mask: 0x1ee,
      maskParity: false,
      rareHeaps: 1584,
      lastRareHeap: 20627,
    });
    expect(await statistics("grundys-game", 2e5)).toMatchObject({
      mask: 0xfe,
      rareHeaps: 1274,
      lastRareHeap: 82860,
    });
    expect(await statistics("0.106", 1e5)).toMatchObject({
      mask: 0xd,
      maskParity: true,
      rareHeaps: 15,
      lastRareHeap: 1103,
    });
    expect([...(await outcomes("officers", 5000))]).toEqual([
      0, 1, 4, 12, 20, 30, 46, 72, 98, 124, 150, 176, 314, 408,
    ]);
  });

  test("a proven period fills the table and reaches any heap", async () => {
    expectSame(await table("0.165", 60_000), await table("0.165", 60_000, { kernel: "octal" }));
    const [chunk] = await gather(stream("kayles", { from: 12e11, to: 12e11 + 12 }));
    expect(chunk.values.join("")).toBe("412814721827");
    expect(await value("kayles@12e100")).toBe(4n);
    await expect(value("officers@1e30", { limit: 3000 })).rejects.toThrow(/not found/);
  });

  test("values need not first appear in order", async () => {
    const values = octalTable("0.77", 100);
    expect((await statistics("kayles", 100)).firstHeaps).toEqual(
      range(0, 8).map((each) => values.indexOf(each)),
    );
    expect((await statistics("take:2", 9)).firstHeaps).toEqual([0, -1, -1, 4, 6]);
  });
});

describe("take-away games", () => {
  const rowsOf = async (game, count) =>
    (await gather(capTable(game, count))).map(({ values }) => [...values]);

  test("every position matches the definition and Schwenk's theorem", () =>
    holds(
      [factors, fc.nat(260)],
      30,
      async ([over, under], count) => {
        const capAfter = (take) => Math.floor((take * over) / under);
        const rows = takeAwayRows(capAfter, count);
        expect(await rowsOf(`take:${over}/${under}`, count)).toEqual(rows);
        const openings = rows.map((row) => row.at(-2) ?? 0);
        expectSame(await table(`take:${over}/${under}`, count), openings);
        expectSame(await outcomes(`take:${over}/${under}`, count), zerosOf(openings));
        const rules = { ruleset: "take-away", capRule: [BigInt(over), BigInt(under)] };
        for (let heap = 1; heap < count; heap++) {
          const takes = range(1, heap).filter(
            (take) => rows[heap - take][Math.min(capAfter(take), heap - take)] === 0,
          );
          expect(winningTakes(rules, BigInt(heap), BigInt(heap)).map(Number)).toEqual(takes);
        }
      },
      [
        [[1, 1], 700],
        [[1000, 1], 300],
      ],
    ));

  test("any function that never decreases will do", async () => {
    for (const capAfter of [(x) => x * x, (x) => x + 3, (x) => 2 ** Math.ceil(Math.log2(x))])
      expect(await rowsOf(capAfter, 300)).toEqual(takeAwayRows(capAfter, 300));
    await expect(table((x) => (x === 7 ? 50 : 2 * x), 20)).rejects.toThrow(
      /never decrease.*f\(7\) is 50 and f\(8\) is 16/,
    );
    await expect(table((x) => x - 1, 20)).rejects.toThrow(/at least x/);
  });

  test("the kernel and the theorem agree far out", async () => {
    expectSame(zerosOf(await table("take:7/2", 300_000)), await outcomes("take:7/2", 300_000));
  });

  test("known values", async () => {
    expect(await digits("take:1.5", 25)).toBe("0002033404555556066777777");
    expect(await statistics("take:3", 1e4)).toMatchObject({ max: 36, sum: 310531n, zeros: 29 });
    // OEIS A003411.
    expect([...(await outcomes("take:3", 150))]).toEqual([
      0, 1, 2, 3, 4, 6, 8, 11, 15, 21, 29, 40, 55, 76, 105, 145,
    ]);
    expect([
      await value("take:2@100/7"),
      await value("take:2@100/0"),
      await value("take:1@2^900"),
    ]).toEqual([5n, 0n, 0n]);
    expect((await solve(["take:1@52"])).moves[0]).toEqual({
      component: 0,
      from: 52n,
      to: [48n],
      cap: 4n,
    });
    expect(grundyJson("table", "fibonacci-nim", 4, "--caps")).toEqual({
      rows: [[0], [0, 1], [0, 0, 2], [0, 0, 0, 3]],
    });
    expect(grundyJson("outcomes", "take:1", "2^60").losing.at(-1)).toBe(String(2n ** 59n));
  });
});

const GAMES = ["sink:2,5,7", "all-but:2,3", "take:2", "officers", "kayles"];

test("every ruleset runs in the pool", async () => {
  for await (const { index, values } of tables(GAMES, 70_000, { threads: 2 }))
    expectSame(values, await table(GAMES[index], 70_000));
});

test.each(GAMES)("a cut table of %s resumes to the same bytes", (game) => {
  const path = scratch();
  for (const name of ["whole.bin", "cut.bin"]) grundy("table", game, 90_000, "--out", path(name));
  truncateSync(path("cut.bin"), Math.floor(0.6 * statSync(path("cut.bin")).size));
  expect(grundy("table", game, 90_000, "--out", path("cut.bin"), "--resume").status).toBe(0);
  expect(readFileSync(path("cut.bin")).equals(readFileSync(path("whole.bin")))).toBe(true);
});

test.each([
  ["0.77", [".77", "Kayles", " 0.770 ", "{0.77}", "0·77"]],
  ["0.137", ["Dawson's Chess"]],
  ["grundys-game", ["Grundy’s game"]],
  ["take:3/2", ["take: 1.5", "TAKE:6/4"]],
  ["all-but:2,3", ["allbut: {3, 2}"]],
  ["losing:-4,-8:1,11,12", ["losing: {-8, -4} : 12 11 1"]],
])("%s has one spelling", (name, texts) => {
  for (const text of [name, ...texts]) expect(parseGame(text).name).toBe(name);
});

test.each([
  ["table 0.1G 9", /digit/],
  ["table take:1/2 9", /at least 1/],
  ["table take:-2 9", /at least 1/],
  ["table take:3/0 9", /zero denominator/],
  ["table take:2 1e9", /goes up to 33554432/],
  ["table losing:4:1,2 9", /below 0/],
  ["table losing:-4:1,2 9", /outcomes only/],
  ["table misere:kayles 9", /outcomes only/],
  ["table kayles 9 --caps", /take-away/],
  ["value 2,5@9/3", /cap/],
])("%s is refused", (line, message) => {
  expect(grundy(...line.split(" "))).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(message),
  });
});

test("--explain spells a code out", () => {
  expect(grundy("table", ".07", 3, "--explain").stderr).toMatch(
    /may take 2, leaving no heap or one heap or two heaps\./,
  );
});
